import { randomUUID } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { ensureAdminToken } from '../../services/accounts/tokens.ts';
import { buildApp } from '../../services/app/app.ts';
import { hexSignature } from '../../services/connections/systems/forges/events.ts';
import { addRun } from '../../services/grades/batches/regrades.ts';
import { bulkTurn, checkoutsEach } from '../../services/queue/turns.ts';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { saveBytes } from '../../services/storage/artefacts.ts';
import type { Step } from '../../services/storage/generated/enums.ts';
import { openStore, type Store } from '../../services/storage/open-store.ts';
import { waitingReportJobs } from '../../services/submissions/runs/report-jobs.ts';
import {
  beginStep,
  failRun,
  finishBuild,
  finishCheckout,
  finishExamination,
} from '../../services/submissions/runs/runs.ts';
import { connectedCourse, lmsEnv, postTo } from '../lms/campus.ts';
import { startStandIn } from '../lms/stand-ins/stand-in.ts';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { preparedEvidence } from '../support/prepared-grader.ts';
import { inHours, testCourse } from '../support/test-course.ts';
import { createTestStorage, storageKinds, type TestStorage } from '../support/test-storage.ts';
import { adminToken } from '../support/whole-service.ts';

const log = createLog('silent');
const repoUrl = 'http://127.0.0.1/ec4.git';

// No worker runs: each test takes the steps itself, so that it decides what happens first, and nothing is fetched.
describe.each(storageKinds)('on %s storage', (kind) => {
  let storage: TestStorage;
  let store: Store;
  let api: ApiClient;
  let closeApi: () => Promise<unknown>;

  async function openApi(env: NodeJS.ProcessEnv = {}) {
    const config = loadConfig({ ...storage.env, ...lmsEnv, WARPGRADE_GIT_HOSTS: '127.0.0.1', ...env });
    const app = await buildApp({ config, store, log, condition: () => ({ grader: 'external', draining: false }) });
    return { client: apiClient(await app.listen({ host: '127.0.0.1', port: 0 })), close: () => app.close() };
  }
  async function anotherApi(env?: NodeJS.ProcessEnv): Promise<ApiClient> {
    const { client, close } = await openApi(env);
    onTestFinished(close);
    return client;
  }

  beforeAll(async () => {
    storage = await createTestStorage(kind);
    store = await openStore(loadConfig({ ...storage.env, ...lmsEnv }).storage, log);
    await ensureAdminToken(store.db, adminToken);
    ({ client: api, close: closeApi } = await openApi());
  });

  afterAll(async () => {
    await closeApi();
    await store.close();
    await storage.close();
  });

  beforeEach(async () => {
    await store.db.run.updateMany({ where: { status: { in: ['queued', 'running'] } }, data: { status: 'failed' } });
  });

  const runOf = (submissionId: string) =>
    store.db.run.findFirstOrThrow({ where: { submissionId }, orderBy: { number: 'desc' } });
  async function begin(id: string, step: Step) {
    const run = await beginStep(store.db, (await runOf(id)).id, step);
    if (!run) throw new Error(`The ${step} did not begin`);
    return run;
  }
  const artefact = () => saveBytes(store.db, Buffer.from('files'));
  async function pin(id: string) {
    const source = { commit: id, sourceId: await artefact(), skipped: [], codeDigest: id, pdfDigest: null };
    return finishCheckout(store.db, await begin(id, 'checkout'), source);
  }
  async function grade(id: string): Promise<void> {
    await finishBuild(store.db, await begin(id, 'build'), {
      buildId: await artefact(),
      lane: 'gpu',
      architecture: 'sm',
    });
    await finishExamination(store.db, await begin(id, 'examine'), preparedEvidence('add'));
  }
  const statuses = (...ids: string[]) => Promise.all(ids.map(async (id) => (await api.poll(id)).status));
  const upload = (id: string) =>
    api.post(`/api/v1/submissions/${id}/report`).attach('report', Buffer.from(`%PDF-${randomUUID()}`), 'informe.pdf');

  async function openCourse(rules?: Parameters<typeof testCourse>[1]) {
    const course = await testCourse(api, rules);
    const send = (student: string, by = api) =>
      by.post('/api/v1/submissions', { assignment: course.slug, student, repoUrl });
    const submit = async (student: string): Promise<string> => (await send(student).expect(202)).body.id;
    async function pinned(student: string): Promise<string> {
      const id = await submit(student);
      await pin(id);
      return id;
    }
    return { ...course, send, submit, pinned };
  }

  describe('superseding', () => {
    it("waits for the newer commit, hands it the older one's place, and spends no attempt", async () => {
      const course = await openCourse({ code: { attempts: 2 } });
      const ana = await course.enrol('ana');
      const older = await course.pinned('ana');
      const classmate = await course.pinned('luis');
      const newer = await course.submit('ana');
      const place = await runOf(older);
      const { seed } = await runOf(newer);
      expect(await statuses(older)).toEqual(['queued']);

      await pin(newer);
      expect(await runOf(newer)).toMatchObject({ id: place.id, turn: 1, number: 1, seed });
      expect([await api.poll(newer), await api.poll(classmate)]).toMatchObject([
        { queuePosition: 1 },
        { queuePosition: 2 },
      ]);
      const { body, headers } = await api.get(`/api/v1/submissions/${older}?lang=es`);
      expect(body).toMatchObject({
        status: 'superseded',
        commit: older,
        queuePosition: null,
        grade: null,
        error: null,
      });
      expect([body.notices, headers['retry-after']]).toEqual([
        [expect.stringMatching(/no gasta un intento/)],
        undefined,
      ]);
      expect(await beginStep(store.db, (await runOf(older)).id, 'build')).toBeNull();

      await grade(newer);
      expect(await course.student(ana)).toMatchObject({
        code: { open: true, standing: { attemptsUsed: 1, pending: false, counted: { submission: newer } } },
        submissions: [{ status: 'graded' }, { status: 'superseded' }],
      });
      expect((await api.get(`${course.path}/audit`)).body.events).toContainEqual(
        expect.objectContaining({ kind: 'superseded', submission: older, detail: { replacedBy: newer } }),
      );

      await api.post(`/api/v1/submissions/${older}/regrade`).expect(202);
      await grade(older);
      expect(await api.poll(older)).toMatchObject({ status: 'graded', commit: older });
      expect((await course.student(ana)).code.standing.counted?.submission).toBe(newer);
    });

    it('takes a run that has begun too, and brings the previous one back when the newer fails', async () => {
      const course = await openCourse();
      const building = await course.pinned('ana');
      await begin(building, 'build');
      const first = await course.pinned('ana');
      const second = await course.pinned('ana');
      const third = await course.pinned('ana');
      expect(await statuses(building, first, second)).toEqual(['superseded', 'superseded', 'superseded']);

      const { seed } = await runOf(second);
      await failRun(store.db, await begin(third, 'build'), { code: 'grader-fault', detail: 'No engine' });
      expect(await statuses(first, second)).toEqual(['superseded', 'queued']);
      expect(await runOf(second)).toMatchObject({ number: 1, step: 'build', seed });
      await grade(second);
    });

    it('is undone by a change of rule, and by a report unless that would pass the limit', async () => {
      const course = await openCourse({ code: { attempts: 2 } });
      const ids = [await course.pinned('ana'), await course.pinned('ana'), await course.pinned('ana')] as const;
      await upload(ids[0]).expect(202);
      await upload(ids[1]).expect(409, /"superseded"/);
      expect(await statuses(...ids)).toEqual(['queued', 'superseded', 'queued']);
      await course.setRules({ code: { counts: 'best' } });
      expect(await statuses(...ids)).toEqual(['queued', 'queued', 'queued']);
    });

    it.runIf(kind === 'servers')(
      'tells the forge of a push that is superseded, and of one that comes back',
      async () => {
        const said = new Map<string, string>();
        const forge = await startStandIn(async ({ url, body }) => {
          said.set(url.pathname.slice(-1), JSON.parse(body).description);
          return { status: 201, json: {} };
        });
        onTestFinished(forge.close);
        const course = await connectedCourse(api, { kind: 'github', baseUrl: forge.origin, token: 'forge-token' });
        const repository = { full_name: 'c/own', clone_url: `${forge.origin}/c/own.git`, default_branch: 'main' };
        await course.enrol('ana', { repoUrl: repository.clone_url });
        await course.link();
        const { hookUrl, hookSecret } = await course.setUp();
        for (const step of [1, 2]) {
          const before = String(step - 1).repeat(40);
          const after = String(step).repeat(40);
          const body = JSON.stringify({ ref: 'refs/heads/main', before, after, sender: { login: 'ana' }, repository });
          const signature = `sha256=${hexSignature(hookSecret ?? '', body)}`;
          await postTo(hookUrl, body, { 'x-github-event': 'push', 'x-hub-signature-256': signature });
          await pin((await eventually(() => store.db.submission.findFirstOrThrow({ where: { ref: after } }))).id);
        }
        await eventually(() => expect(said.get('1')).toMatch(/^Superseded/));
        await course.setRules({ code: { counts: 'chosen' } });
        await eventually(() => expect([...said.values()]).toEqual(Array(2).fill('Submission received; being graded')));
      },
    );

    it('spares what still counts for a former teammate', async () => {
      const course = await openCourse({ teams: true });
      for (const login of ['eva', 'ivo']) await course.enrol(login, { team: 'A' });
      const first = await course.pinned('eva');
      const second = await course.pinned('ivo');
      await course.enrol('eva', { team: 'B' });
      const alone = await course.pinned('eva');
      expect(await statuses(first, second, alone)).toEqual(['superseded', 'queued', 'queued']);
      await course.pinned('ivo');
      expect(await statuses(second)).toEqual(['superseded']);
    });
  });

  describe('taking turns', () => {
    it("keeps one student's checkouts from filling a worker", async () => {
      const course = await openCourse();
      const burst: string[] = [];
      for (let count = 0; count <= checkoutsEach; count++) burst.push(await course.submit('loop'));
      const { id: held } = await runOf(burst.at(-1) ?? '');
      expect(await beginStep(store.db, held, 'checkout')).toBeNull();
      await pin(await course.submit('ana'));
      expect(await pin(burst[1] ?? '')).toContainEqual(expect.objectContaining({ id: held, step: 'checkout' }));
      expect(await beginStep(store.db, held, 'checkout')).not.toBeNull();
    });

    it('builds for a bulk regrade only when no student waits, and reads reports by student', async () => {
      const course = await openCourse({ code: { counts: 'best' } });
      const ids: string[] = [];
      for (const student of ['loop', 'loop', 'ana']) {
        ids.push(await course.pinned(student));
        await grade(ids.at(-1) ?? '');
      }
      const [first = '', second = '', regraded = ''] = ids;
      await addRun(store.db, regraded, { inBulk: true });
      const waiting = await course.pinned('luis');
      expect(await runOf(regraded)).toMatchObject({ turn: bulkTurn, lane: 'gpu' });
      expect(await beginStep(store.db, (await runOf(regraded)).id, 'build')).toBeNull();
      await begin(waiting, 'build');
      await grade(regraded);

      for (const id of [first, second, first, regraded]) await upload(id).expect(202);
      const turns = (await waitingReportJobs(store.db)).filter(({ submissionId }) => ids.includes(submissionId ?? ''));
      expect(turns.map(({ turn }) => turn)).toEqual([1, 2, 3, 1]);
    });
  });

  it('never shows a kept grade that another process has withdrawn or replaced', async () => {
    const course = await openCourse();
    const other = await anotherApi();
    const { id, statusUrl } = (await course.send('ana').expect(202)).body;
    await pin(id);
    await grade(id);
    const poll = (etag = '') => other.anonymous.get(new URL(statusUrl).pathname).set('if-none-match', etag);
    const { body: shown, headers } = await poll().expect(200);
    await poll(headers.etag).expect(304);

    await course.setRules({ code: { release: 'held' } });
    expect((await poll(headers.etag).expect(200)).body.grade.rubrics).toMatchObject([{ id: 'profiling' }]);
    await course.setRules({ code: { release: 'held' }, profiling: { release: 'held' } });
    expect((await other.poll(id)).grade).toEqual(shown.grade);
    expect((await poll().expect(200)).body.grade).toBeNull();

    await course.setRules({});
    const override = { rubric: 'code', criterion: 'quality', level: 1, reason: 'Copied' };
    await api.post(`/api/v1/submissions/${id}/overrides`, override).expect(200);
    expect((await poll(headers.etag).expect(200)).body.grade.ec4.points).toBeLessThan(shown.grade.ec4.points);
  });

  describe.runIf(kind === 'servers')('under load', () => {
    it('says when to send a submission again, but takes a webhook and whatever is nearly due', async () => {
      const small = await anotherApi({ WARPGRADE_STUDENT_BACKLOG: '1', WARPGRADE_BACKLOG: '2' });
      const course = await openCourse();
      const ana = await course.enrol('ana');
      await course.send('ana', small).expect(202);
      await course
        .send('ana', small)
        .expect(429, /too-many-waiting.*again in 60 s/)
        .expect('retry-after', '60');
      await course.send('luis', small).expect(202);
      await course
        .send('eva', small)
        .query({ lang: 'es' })
        .expect(503, /queue-full.*en 60 s/)
        .expect('retry-after', '60');
      expect((await course.student(ana)).submissions).toHaveLength(1);

      const data = { assignment: course.slug, student: 'ana', repoUrl };
      const event = JSON.stringify({ type: 'submission.created', data });
      const at = new Date();
      const signed = {
        'webhook-id': 'event',
        'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
        'webhook-signature': new Webhook(lmsEnv.WARPGRADE_WEBHOOK_SECRET).sign('event', at, event),
      };
      await small.anonymous.post('/webhooks/generic').type('json').set(signed).send(event).expect(200);
      await course.setRules({ code: { dueAt: inHours(0.5) } });
      for (const student of ['ana', 'eva']) await course.send(student, small).expect(202);

      const { paths } = (await small.anonymous.get('/openapi.json')).body;
      expect(Object.keys(paths['/api/v1/submissions'].post.responses)).toEqual(expect.arrayContaining(['429', '503']));
    });

    it('tells those further back in the queue to ask less often', async () => {
      const course = await openCourse();
      const done = await course.pinned('ana');
      await grade(done);
      await store.db.run.updateMany({
        where: { status: 'graded' },
        data: { startedAt: new Date(0), finishedAt: new Date(100_000) },
      });
      await store.db.worker.create({
        data: { id: randomUUID(), host: 'test', lane: 'gpu', slots: 1, seenAt: new Date() },
      });
      onTestFinished(async () => {
        await store.db.worker.deleteMany();
      });
      for (const [student, seconds] of [
        ['eva', '20'],
        ['ivo', '30'],
      ] as const) {
        await api.get(`/api/v1/submissions/${await course.submit(student)}`).expect('retry-after', seconds);
      }
    });

    it('lets a class share an address, and believes only a listed proxy about addresses', async () => {
      const direct = await anotherApi({ WARPGRADE_RATE_LIMIT: '1' });
      const proxied = await anotherApi({ WARPGRADE_RATE_LIMIT: '1', WARPGRADE_TRUSTED_PROXIES: '127.0.0.1' });
      const guess = ({ anonymous }: ApiClient, from: string) =>
        anonymous.get('/api/v1/status/guess').set('x-forwarded-for', from);
      for (const status of [404, 429]) await guess(proxied, '192.0.2.1').expect(status);
      await guess(proxied, '192.0.2.2').expect(404);
      await guess(direct, '192.0.2.1').expect(404);
      await guess(direct, '192.0.2.2')
        .expect(429, /rate-limited.*again in \d+ s/)
        .expect('retry-after', /^\d+$/);

      const { anonymous } = direct;
      const { statusUrl } = (await (await openCourse()).send('ana')).body;
      await anonymous.get(new URL(statusUrl).pathname).expect(200);
      for (const login of ['ana', 'luis']) {
        await anonymous.get('/').expect(200);
        await anonymous.get('/assets/absent.js').expect(404);
        await anonymous.get('/api/v1/me').expect(401);
        await anonymous.post('/api/v1/session').send({ login, password: 'a wrong password' }).expect(401);
        await anonymous.get('/lti/hook/login').expect(404);
        await anonymous.post('/webhooks/github/hook').expect(404);
        await anonymous.post('/webhooks/generic').expect(401);
      }
    });
  });
});
