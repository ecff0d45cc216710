import { createRequire } from 'node:module';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it, onTestFinished } from 'vitest';
import { matchPeople } from '../../services/connections/common/match-people.ts';
import { scaled } from '../../services/connections/common/remote.ts';
import { newHookSecret } from '../../services/connections/common/secrets.ts';
import { urlsInHtml } from '../../services/connections/common/urls-in-html.ts';
import { standardSignature } from '../../services/connections/common/webhook-signature.ts';
import { checkAddress, checkPublic } from '../../services/connections/outbound/address-rule.ts';
import { bearer, guardedHttp } from '../../services/connections/outbound/http.ts';
import { backOffMs } from '../../services/connections/outbox/dispatch.ts';
import { localId } from '../../services/connections/systems/canvas/events.ts';
import { hexSignature, readPush, triggers } from '../../services/connections/systems/forges/events.ts';
import { apiRoot } from '../../services/connections/systems/forges/forge-api.ts';
import type { Push } from '../../services/connections/systems/forges/push.ts';
import { roleOf } from '../../services/connections/systems/lti/launch-token.ts';
import { isExpected, speaksFor } from '../../services/connections/systems/lti/registration.ts';
import { startStandIn } from './stand-ins/stand-in.ts';

describe('signatures', () => {
  it('match the known vectors', () => {
    expect(hexSignature('s3cret', '{"a":"ñ"}')).toBe(
      '9e03734bab1e12e292e8115fb73d8fc269c7a235b616bf75b07830f7eb2903cf',
    );
    expect(
      standardSignature('whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=', 'msg_1', 1_700_000_000, '{"a":"ñ"}'),
    ).toBe('v1,d1vzGOBl+yV4J22lSqcr8zzEEGgPUL4d564F18+kDQ8=');
  });

  it('agree with the standardwebhooks package on a secret of ours, which needs no escaping', () => {
    const secret = newHookSecret();
    expect(secret).toMatch(/^whsec_[A-Za-z0-9]{64}$/);
    expect(standardSignature(secret, 'id', 1_700_000_000, 'ñ')).toBe(
      new Webhook(secret).sign('id', new Date(1_700_000_000_000), 'ñ'),
    );
  });
});

describe("GitHub's example payloads", () => {
  type Example = {
    ref: string;
    after: string;
    deleted: boolean;
    head_commit: { id: string } | null;
    repository: { clone_url: string };
  };
  const events: { name: string; examples: Example[] }[] = createRequire(import.meta.url)('@octokit/webhooks-examples');
  const read = (event: string, body: string, type = 'application/json', secret = 's3cret') => {
    const headers = {
      'content-type': type,
      'x-github-event': event,
      'x-hub-signature-256': `sha256=${hexSignature(secret, body)}`,
    };
    return readPush('github', { headers, body: Buffer.from(body) }, 's3cret');
  };

  it('give the pushed commit as JSON and as a form, and nothing for a deletion', () => {
    const pushes = events.find(({ name }) => name === 'push')?.examples ?? [];
    expect(new Set(pushes.map(({ deleted }) => deleted))).toEqual(new Set([true, false]));
    for (const example of pushes) {
      const payload = JSON.stringify(example);
      const expected = example.deleted
        ? null
        : expect.objectContaining({
            commit: example.head_commit?.id ?? example.after,
            cloneUrl: example.repository.clone_url,
          });
      expect(read('push', payload)).toEqual(expected);
      expect(read('push', String(new URLSearchParams({ payload })), 'application/x-www-form-urlencoded')).toEqual(
        expected,
      );
      expect(() => read('push', payload, undefined, 'another')).toThrow(/does not match/);
    }
  });

  it('give nothing for any other event, a ping included', () => {
    const others = events.filter(({ name }) => name !== 'push');
    expect(others.map(({ name }) => name)).toContain('ping');
    expect(
      others.filter(({ name, examples }) => examples.some((example) => read(name, JSON.stringify(example)))),
    ).toEqual([]);
    expect(() => read('push', '{"ref":"refs/heads/main"}')).toThrow(/before/);
  });
});

it('takes the pushes that a trigger names', () => {
  const taken = (trigger: string | null) =>
    ['refs/heads/main', 'refs/heads/entrega', 'refs/tags/entrega-1', 'refs/tags/main'].filter((ref) =>
      triggers(trigger, { ref, defaultBranch: 'main' } as Push),
    );
  expect([null, 'entrega', 'tag:entrega'].map(taken)).toEqual([
    ['refs/heads/main'],
    ['refs/heads/entrega'],
    ['refs/tags/entrega-1'],
  ]);
  expect([apiRoot('github', 'https://github.com'), apiRoot('github', 'https://git.example.edu')]).toEqual([
    'https://api.github.com',
    'https://git.example.edu/api/v3',
  ]);
});

describe('the address rule', () => {
  it.each([
    ['https://10.0.0.5/', [], 'private-host'],
    ['https://0x7f.1/', [], 'private-host'],
    ['https://[::ffff:192.168.0.1]/', [], 'private-host'],
    ['https://lms.localhost/', [], 'private-host'],
    ['http://lms.example.edu/', [], 'plain-http'],
    ['https://lms.example.edu/', ['other.example.edu'], 'host-not-listed'],
    ['https://lms.example.edu/', ['lms.example.edu:8443'], 'host-not-listed'],
    ['https://user:secret@lms.example.edu/', [], 'bad-address'],
    ['ftp://lms.example.edu/', [], 'bad-address'],
  ])('refuses %s with the list %j', (url, hosts, code) => expect(() => checkAddress(url, hosts)).toThrow(code));

  it('admits a public HTTPS host and whatever is listed, and no name with a private address', () => {
    expect(checkAddress('https://lms.example.edu/aula/', [])).toMatchObject({
      url: 'https://lms.example.edu/aula',
      listed: false,
    });
    expect(checkAddress('http://10.0.0.5:8080', ['10.0.0.5']).listed).toBe(true);
    expect(() => checkPublic('lms.example.edu', ['93.184.215.14', '10.0.0.5'])).toThrow('private-host');
  });

  it('applies to redirects, and keeps a credential at its origin', async () => {
    const other = await startStandIn(() => ({ body: 'file' }));
    const own = await startStandIn(({ url }) =>
      url.pathname === '/echo'
        ? { status: 400, body: url.search }
        : { status: 302, headers: { location: url.pathname === '/loop' ? '/loop' : other.origin } },
    );
    onTestFinished(async () => {
      await Promise.all([own.close(), other.close()]);
    });
    const credential = { ...bearer(own.origin, 'the-token'), query: { token: 'the-token' } };
    await expect(guardedHttp([new URL(own.origin).host])({ url: own.origin, credential })).rejects.toThrow(
      'private-host',
    );
    const http = guardedHttp(['127.0.0.1']);
    await expect(http({ url: own.origin, method: 'POST', body: 'the-token' })).rejects.toThrow('redirected');
    await expect(http({ url: other.origin, credential })).rejects.toThrow('foreign-origin');
    expect(other.asked).toEqual([]);
    expect(String((await http({ url: own.origin, credential })).body)).toBe('file');
    expect(other.asked.map(({ url, headers }) => [url.search, headers.authorization])).toEqual([['', undefined]]);
    await expect(http({ url: `${own.origin}/loop` })).rejects.toThrow('redirected');
    await expect(http({ url: `${own.origin}/echo`, credential })).rejects.toThrow('HTTP 400 ?token=…');
    await expect(http({ url: other.origin, mostBytes: 3 })).rejects.toThrow('too-large');
  });

  it('lets a platform register only from the address that the instructor named', () => {
    expect(
      ['https://aula.edu/conf', 'https://sso.canvaslms.com/conf', 'https://aula.edu.example/conf'].map((url) =>
        isExpected(url, 'https://aula.edu'),
      ),
    ).toEqual([true, true, false]);
    expect(
      ['https://aula.edu/a', 'https://aula.edu/ab', 'https://other.edu'].map((issuer) =>
        speaksFor('https://aula.edu/a/conf', issuer),
      ),
    ).toEqual([true, false, false]);
  });
});

it.each([
  ['<p><a href="https://g.edu/a/p1">https://g.edu/A/p1.git</a>&nbsp;</p>', 1, 'https://g.edu/A/p1.git'],
  ['<p>Repo (https://g.edu/a/p1).</p><p>Gracias</p>', 1, 'https://g.edu/a/p1'],
  ['https://g.edu/<span>a</span>/p&#49;\u200b<br>fin', 1, 'https://g.edu/a/p1'],
  ['<a href="https://g.edu/a/p1">https://g.edu/b/p1</a>', 2, 'https://g.edu/a/p1'],
  ['<a href="mailto:a@g.edu">mañana</a>', 0, undefined],
])('finds the repositories in %s', (html, count, first) => {
  expect([urlsInHtml(html).length, urlsInHtml(html)[0]]).toEqual([count, first]);
});

it('matches a person only where everything points one way', () => {
  const members = [
    { personId: 1, login: '2026001', email: 'one@example.edu', lmsId: null },
    { personId: 2, login: 'two', email: 'two@example.edu', lmsId: '58' },
  ];
  const match = (...given: object[]) =>
    matchPeople(
      given.map((more) => ({ id: '9', name: null, email: null, username: null, idNumber: null, ...more })),
      members,
    );
  expect(match({ email: 'ONE@example.edu' }, { id: '58' }, { name: 'two' })).toEqual([1, 2, 'stranger']);
  expect(match({ email: 'two@example.edu', idNumber: '2026001' })).toEqual(['doubt']);
  expect(match({ email: 'new@example.edu', idNumber: '2026001' })).toEqual(['doubt']);
  expect(match({ username: 'two' }, { email: 'two@example.edu' })).toEqual(['doubt', 'doubt']);
});

it('reads only the roles in the course', () => {
  const role = (...names: string[]) => roleOf(names.map((name) => `http://purl.imsglobal.org/vocab/lis/v2/${name}`));
  expect(role('membership#Learner', 'institution/person#Instructor')).toBe('student');
  expect(role('membership#Instructor', 'membership/Instructor#TeachingAssistant')).toBe('assistant');
  expect([role('membership#Instructor'), role('system/person#Administrator'), role()]).toEqual([
    'instructor',
    null,
    null,
  ]);
});

it('scales points, shortens global ids and backs off', () => {
  expect([
    scaled({ points: 62, outOf: 70 }, 20),
    scaled({ points: 50.25, outOf: 100 }, 10),
    scaled({ points: 0, outOf: 100 }, 20),
  ]).toEqual([17.71, 5.03, 0]);
  expect(localId('12340000000000057')).toBe('57');
  expect([backOffMs(1, 60_000, 1), backOffMs(3, 60_000, 0), backOffMs(5000, 60_000, 1)]).toEqual([2000, 4000, 60_000]);
});
