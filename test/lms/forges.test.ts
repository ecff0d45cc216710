import { existsSync } from 'node:fs';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hexSignature } from '../../services/connections/systems/forges/events.ts';
import { eventually } from '../support/api-client.ts';
import { connectedCourse, openCampus, postTo } from './campus.ts';
import { giteaProgram, startGitea } from './gitea-server.ts';
import { startStandIn } from './stand-ins/stand-in.ts';

const campus = openCampus();

it.skipIf(!existsSync(giteaProgram))(
  'grades a push to a private repository on a real Gitea, and sets a status that shows no grade',
  async () => {
    const gitea = await startGitea();
    onTestFinished(gitea.close);
    const { sha1: token } = await gitea.api(`/users/${gitea.login}/tokens`, {
      name: 'grader',
      scopes: ['write:repository', 'read:user'],
    });
    const { clone_url: cloneUrl } = await gitea.api('/user/repos', {
      name: 'ec4-g1',
      private: true,
      default_branch: 'main',
    });
    expect((await fetch(`${cloneUrl}/info/refs?service=git-upload-pack`)).status).toBe(401);

    const repoPattern = `${gitea.origin}/${gitea.login}/ec4-{student}`;
    const course = await connectedCourse(
      campus.admin,
      { kind: 'gitea', baseUrl: gitea.origin, token },
      { repoPattern },
    );
    await course.enrol('g1');
    expect(await course.test()).toEqual({ reached: gitea.login, fault: null });
    await course.link();
    const { hookUrl: url, hookSecret: secret } = await course.setUp(`?repository=${cloneUrl}`);
    const path = `/repos/${gitea.login}/ec4-g1`;
    // Two hooks, so that every push comes twice and under both ways of signing.
    for (const content_type of ['json', 'form']) {
      await gitea.api(`${path}/hooks`, {
        type: 'gitea',
        active: true,
        events: ['push'],
        config: { url, secret, content_type },
      });
    }

    const repository = await campus.git.repository();
    const commit = await repository.commit({ 'add.cu': 'model' });
    await repository.git('push', gitea.pushUrl('ec4-g1'), 'main');
    const status = await eventually(async () => {
      const { statuses } = await gitea.api(`${path}/commits/${commit}/status`);
      expect(statuses).toMatchObject([{ status: 'success', context: `warpgrade/${course.slug}` }]);
      return statuses[0];
    });
    const view = await campus.admin.poll(status.target_url.split('/').at(-1));
    expect([view.commit, view.grade?.rubrics[0]?.points]).toEqual([commit, 100]);
    expect(status.description).not.toMatch(/\d/);
    expect(status.target_url).toBe(`${campus.service.url}/assignments/${course.slug}/submissions/${view.id}`);
    const answers = () =>
      campus.service.logLines.map((line) => JSON.parse(line)).filter(({ route }) => route === '/webhooks/:kind/:hook');
    await eventually(() => expect(answers().length).toBeGreaterThanOrEqual(2));
    expect(answers().filter((answer) => answer.status !== 200)).toEqual([]);
    expect(await course.submissions()).toBe(1);
  },
);

describe.each(['github', 'gitlab', 'forgejo'] as const)('a stand-in for %s', (kind) => {
  it('has each new push graded once, and the late, the foreign and the declined kept apart', async () => {
    const repository = await campus.git.repository();
    const commits = ['0'.repeat(40)];
    for (const version of [1, 2, 3, 4]) commits.push(await repository.commit({ 'add.cu': `model ${version}` }));
    const statuses = new Map<string, string>();
    const forge = await startStandIn(async ({ method, url, headers, body }) => {
      const git = /^\/course\/own(?:\.git)?(\/.*)/.exec(url.pathname)?.[1];
      if (git) {
        const relayed = await fetch(repository.url + git + url.search, {
          method,
          body: body || undefined,
          headers: { 'content-type': headers['content-type'] ?? '', 'git-protocol': String(headers['git-protocol']) },
        });
        return {
          body: Buffer.from(await relayed.arrayBuffer()),
          headers: { 'content-type': relayed.headers.get('content-type') ?? '' },
        };
      }
      if ((kind === 'gitlab' ? `Bearer ${headers['private-token']}` : headers.authorization) !== 'Bearer forge-token') {
        return { status: 401 };
      }
      const root = {
        github: '/api/v3/repos/course/own',
        gitlab: '/api/v4/projects/course%2Fown',
        forgejo: '/api/v1/repos/course/own',
      }[kind];
      if (url.pathname === `${root}${kind === 'gitlab' ? '/repository' : ''}/branches/main`) {
        return { json: { commit: { [kind === 'github' ? 'sha' : 'id']: commits[3] } } };
      }
      if (!url.pathname.startsWith(`${root}/statuses/`) || JSON.parse(body).description.length > 140) {
        return { status: 404 };
      }
      statuses.set(url.pathname.slice(-40), JSON.parse(body).state);
      return { status: 201, json: {} };
    });
    onTestFinished(forge.close);
    const course = await connectedCourse(
      campus.admin,
      { kind, baseUrl: forge.origin, token: 'forge-token' },
      { code: { attempts: 2, counts: 'best' } },
    );
    await course.enrol(`${kind}-student`, { repoUrl: `${forge.origin}/course/own` });
    await course.enrol(`${kind}-assistant`, { role: 'assistant', gitUser: 'staff' });
    await course.link();
    const general = await course.setUp();

    async function push(
      step: number,
      { name = 'course/own', ref = 'refs/heads/main', user = 'student', hook = general } = {},
    ) {
      const moved = { ref, before: commits[step - 1], after: commits[step] };
      const url = `${forge.origin}/${name}.git`;
      const secret = hook.hookSecret ?? '';
      const body = JSON.stringify(
        kind === 'gitlab'
          ? {
              ...moved,
              user_username: user,
              project: { path_with_namespace: name, git_http_url: url, default_branch: 'main' },
            }
          : {
              ...moved,
              sender: { login: user },
              repository: { full_name: name, clone_url: url, default_branch: 'main' },
            },
      );
      const now = new Date();
      const signed = {
        'webhook-id': 'id',
        'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
        'webhook-signature': new Webhook(secret).sign('id', now, body),
      };
      const headers = {
        github: { 'x-github-event': 'push', 'x-hub-signature-256': `sha256=${hexSignature(secret, body)}` },
        gitlab: { 'x-gitlab-event': 'Push Hook', ...(step === 1 ? { 'x-gitlab-token': secret } : signed) },
        forgejo: { 'x-forgejo-event': 'push', 'x-forgejo-signature': hexSignature(secret, body) },
      }[kind];
      const response = await postTo(hook.hookUrl, body, headers);
      return (await response.json()).outcome ?? response.status;
    }

    const classmates = await course.setUp(`?repository=${forge.origin}/course/other`);
    expect([
      await push(1, { hook: classmates }),
      await push(1, { hook: { ...general, hookSecret: classmates.hookSecret } }),
    ]).toEqual([401, 401]);
    expect([await push(1), await push(1), await push(2, { ref: 'refs/heads/draft' })]).toEqual([
      'received',
      'repeated',
      'ignored',
    ]);
    await push(3);
    await push(2);
    await push(4);
    await push(1, { name: 'course/other', hook: classmates });
    commits.push('f'.repeat(40));
    await push(5, { user: 'staff' });

    await eventually(async () =>
      expect((await course.inbox()).map(({ reason }) => reason)).toEqual([
        'outdated',
        'declined',
        'unknown-repository',
        'pushed-by-staff',
      ]),
    );
    await eventually(() =>
      expect(commits.slice(1, 5).map((commit) => statuses.get(commit))).toEqual([
        'success',
        undefined,
        'success',
        kind === 'gitlab' ? 'canceled' : 'error',
      ]),
    );
    expect(await course.submissions()).toBe(2);

    await course.setRules({});
    await campus.admin.post(`${course.root}/inbox/${(await course.inbox())[1]?.id}`, {}).expect(200);
    await eventually(() => expect(statuses.get(commits[4] ?? '')).toBe('success'));

    // A push to a course in the bin is kept for when the course is restored.
    await campus.admin.post(`${course.root}/state`, { action: 'delete' }).expect(200);
    commits.push('e'.repeat(40));
    expect(await push(6)).toBe('received');
    await campus.admin.post(`${course.root}/state`, { action: 'restore' }).expect(200);
    await eventually(async () => expect((await course.inbox()).length + (await course.submissions())).toBe(7));
  });
});
