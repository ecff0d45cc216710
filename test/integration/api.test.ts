import { randomBytes, randomUUID } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import type { Grade } from '../../core/grade/grade.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { gate } from '../support/gate.ts';
import { type GitServer, listenOnLoopback, startGitServer } from '../support/git-server.ts';
import { type GraderHooks, preparedEvidence, preparedGrader } from '../support/prepared-grader.ts';
import { createTestStorage, storageKinds, type TestStorage } from '../support/test-storage.ts';
import { adminToken, startWholeService, type WholeService } from '../support/whole-service.ts';

const webhookSecret = `whsec_${randomBytes(32).toString('base64')}`;
const override = { rubric: 'code', criterion: 'quality', level: 1, reason: 'Copied Makefile' };
const kernelOf = (view: { grade: Grade | null }) => view.grade?.tasks.find((task) => task.id === 'vector-add')?.kernel;

describe.each(storageKinds)('the API on %s storage', (kind) => {
  const hooks: GraderHooks = {};
  let storage: TestStorage;
  let git: GitServer;
  let service: WholeService;
  let api: ApiClient;

  beforeAll(async () => {
    [storage, git] = await Promise.all([createTestStorage(kind), startGitServer()]);
    const jobs = { WARPGRADE_BUILD_JOBS: '1', WARPGRADE_GPU_JOBS: '1' };
    const env = { ...storage.env, ...jobs, WARPGRADE_WEBHOOK_SECRET: webhookSecret };
    service = await startWholeService(env, preparedGrader(hooks));
    api = apiClient(service.url);
  });

  afterAll(async () => {
    await service.close();
    await Promise.all([storage.close(), git.close()]);
  });

  beforeEach(() => {
    delete hooks.build;
    delete hooks.examine;
  });

  async function repositoryWith(text: string) {
    const repository = await git.repository();
    return { ...repository, head: await repository.commit({ 'add.cu': text }) };
  }

  async function graded(text: string, more: object = {}) {
    const { id } = await api.submit((await repositoryWith(text)).url, more);
    return api.settled(id);
  }

  describe('submitting and polling', () => {
    it('turns a Git URL into the grade that its evidence scores, in either language', async () => {
      const repository = await repositoryWith('add');
      const { id } = await api.submit(repository.url);
      const gradeIn = (lang: 'es' | 'en') => score(preparedEvidence('add'), defaultRubric, [], lang);

      const view = await api.settled(id);
      expect(view).toMatchObject({ id, status: 'graded', commit: repository.head, queuePosition: null, error: null });
      expect(view.grade).toEqual(gradeIn('en'));
      expect((await api.get(`/api/v1/submissions/${id}`)).body.grade).toEqual(gradeIn('es'));
    });

    it('lets a status URL open its own submission and nothing else', async () => {
      const { url } = await repositoryWith('add');
      const mine = await api.submit(url);
      const theirs = await api.submit(url, { student: 'luis' });
      const view = await api.settled(mine.id);
      await api.settled(theirs.id);
      const path = new URL(mine.statusUrl).pathname;

      expect(await (await fetch(`${mine.statusUrl}?lang=en`)).json()).toEqual(view);
      await api.anonymous.get(path.replace(mine.id, theirs.id)).expect(404);
      await api.anonymous.get(path.slice(0, -1)).expect(404);
      await api.anonymous.get(`/api/v1/status/${mine.id}`).expect(404);
      await apiClient(service.url, path.split('/').at(-1)).get(`/api/v1/submissions/${mine.id}`).expect(401);
    });

    it('pins commits while the build queue is busy, and says where each one stands', async () => {
      const builds = gate();
      hooks.build = builds.wait;
      const repository = await repositoryWith('before');
      const first = await api.submit(repository.url);
      await eventually(async () =>
        expect(await api.poll(first.id)).toMatchObject({ status: 'running', stage: 'build' }),
      );

      const waiting = [await api.submit(repository.url, { student: 'luis' }), await api.submit(repository.url)];
      for (const [index, { id }] of waiting.entries()) {
        const expected = { status: 'queued', commit: repository.head, queuePosition: index + 1, grade: null };
        await eventually(async () => expect(await api.poll(id)).toMatchObject(expected));
      }
      await repository.commit({ 'add.cu': 'after' });
      builds.open();
      for (const { id } of waiting) expect(kernelOf(await api.settled(id))).toBe('before');
    });

    it('uses the GPU for one submission while another is building', async () => {
      const examination = gate();
      const slowBuild = gate();
      hooks.examine = examination.wait;
      hooks.build = (text) => text === 'slow' && slowBuild.wait();
      const quick = await api.submit((await repositoryWith('quick')).url);
      await eventually(async () => expect((await api.poll(quick.id)).stage).toBe('validate'));
      const slow = await api.submit((await repositoryWith('slow')).url, { student: 'luis' });
      await eventually(async () => expect((await api.poll(slow.id)).stage).toBe('build'));

      examination.open();
      expect((await api.settled(quick.id)).status).toBe('graded');
      slowBuild.open();
      await api.settled(slow.id);
    });

    it('carries large and executable files through the store unchanged', async () => {
      const data = randomBytes(3 * 2 ** 20 + 1);
      const name = `${'long folder ñ/'.repeat(12)}data`;
      const repository = await repositoryWith('add');
      await repository.git('update-index', '--chmod=+x', 'add.cu');
      await repository.commit({ [name]: data });
      let seen: unknown;
      hooks.examine = async (_, built) => {
        seen = [data.equals(await readFile(join(built, name))), (await stat(join(built, 'add.cu'))).mode & 0o111];
      };
      await api.settled((await api.submit(repository.url)).id);
      expect(seen).toEqual([true, 0o111]);
    });

    it('stores text with NUL and bytes that are not UTF-8', async () => {
      const repository = await git.repository();
      await repository.commit({
        'add.cu': Buffer.from('__global__ a\0\xf1b', 'latin1'),
        enlace: { linkTo: 'nowhere' },
      });
      const view = await api.settled((await api.submit(repository.url)).id);
      expect(kernelOf(view)).toBe('__global__ a\ufffd\ufffdb');
      expect(view.notices).toEqual([expect.stringContaining('symbolic link enlace')]);
      await api.post(`/api/v1/submissions/${view.id}/overrides`, { ...override, reason: 'a\0\ud800' }).expect(200);
    });
  });

  describe('bad input', () => {
    it.each([
      [{ repoUrl: '--upload-pack=true' }, 400, 'git-option', /guion/],
      [{ repoUrl: '/home/ana/ec4' }, 400, 'local-path', /ruta local/],
      [{ repoUrl: 'not a URL' }, 400, 'malformed-url', /no es la URL/],
      [{ ref: '--all' }, 400, 'malformed-ref', /referencia/],
      [{ assignment: 'ec9' }, 404, 'unknown-assignment', /ec9/],
      [{ student: 'a\0' }, 400, 'invalid-request', /student.*control characters/],
      [{ student: undefined }, 400, 'invalid-request', /student/],
      [{ padding: 'x'.repeat(70_000) }, 413, 'invalid-request', /too large/],
    ])('refuses body %# at once, naming the cause', async (change, status, errorCode, message) => {
      const body = { assignment: 'ec4', student: 'ana', repoUrl: `${git.origin}/a.git`, ...change };
      const response = await api.post('/api/v1/submissions', body).expect(status);
      expect(response.body).toEqual({ errorCode, error: expect.stringMatching(message) });
    });

    it('words the faults of fields in Spanish when asked to', async () => {
      const { body } = await api
        .post('/api/v1/submissions?lang=es', { repoUrl: 1, assignment: 'ec4', student: 'a\0' })
        .expect(400);
      expect(body.error).toMatch(/^student: no puede tener caracteres de control; repoUrl: .*se esperaba texto/);
    });

    it('fails a run with the cause in either language, and lets a regrade fetch it once fixed', async () => {
      const repository = await repositoryWith('add');
      const { id } = await api.submit(repository.url, { ref: 'entrega' });
      expect(await api.settled(id)).toMatchObject({
        status: 'failed',
        errorCode: 'unknown-ref',
        commit: null,
        grade: null,
      });
      expect((await api.poll(id, 'en')).error).toMatch(/no branch, tag or commit "entrega"/);
      expect((await api.poll(id, 'es')).error).toMatch(/ninguna rama/);
      await api.post(`/api/v1/submissions/${id}/overrides`, override).expect(409);

      await repository.git('branch', 'entrega');
      await api.post(`/api/v1/submissions/${id}/regrade`).expect(202);
      expect(await api.settled(id)).toMatchObject({ status: 'graded', run: 2, commit: repository.head, error: null });
    });

    it.each([
      [503, 'server-error', 3],
      [404, 'not-found', 1],
    ])('on HTTP %i reports %s after %i tries', async (status, errorCode, tries) => {
      const forge = await listenOnLoopback((_, response) => response.writeHead(status).end());
      onTestFinished(forge.close);
      expect(await api.settled((await api.submit(`${forge.origin}/a.git`)).id)).toMatchObject({ errorCode });
      expect(forge.requests).toHaveLength(tries);
    });

    it.each([randomUUID(), 'nonsense'])('answers 404 for the submission %#', async (id) => {
      await api.get(`/api/v1/submissions/${id}`).expect(404);
      await api.post(`/api/v1/submissions/${id}/regrade`).expect(404);
      await api.post(`/api/v1/submissions/${id}/overrides`, override).expect(404);
    });
  });

  describe('our own faults', () => {
    it('are retried without building again', async () => {
      const calls = { build: 0, examine: 0 };
      hooks.build = () => calls.build++;
      hooks.examine = () => ++calls.examine === 1 && Promise.reject(new Error('The engine is down'));
      expect((await graded('add')).status).toBe('graded');
      expect(calls).toEqual({ build: 1, examine: 2 });
    });

    it('end in an error and no grade, with the detail kept from the student', async () => {
      hooks.build = () => Promise.reject(new Error('The engine\0 is down'));
      const { id, statusUrl } = await api.submit((await repositoryWith('add')).url);
      const view = await api.settled(id);
      expect(view).toMatchObject({ status: 'failed', errorCode: 'grader-fault', grade: null });
      expect(view.error).toMatch(/is down/);
      const { body } = await api.anonymous.get(`${new URL(statusUrl).pathname}?lang=en`);
      expect(body.error).toMatch(/costs you nothing/);
      expect(body.error).not.toMatch(/engine/);
    });
  });

  describe('overrides and regrades', () => {
    it('scores again from stored evidence, and keeps the override and the commit through a regrade', async () => {
      const repository = await repositoryWith('submitted');
      const { id } = await api.submit(repository.url);
      const before = await api.settled(id);
      let examinations = 0;
      hooks.examine = () => examinations++;

      const { body } = await api.post(`/api/v1/submissions/${id}/overrides?lang=en`, override).expect(200);
      expect(body.grade.ec4.points).toBeLessThan(before.grade?.ec4.points ?? 0);
      expect(examinations).toBe(0);

      await repository.commit({ 'add.cu': 'pushed later' });
      const fetches = git.requests.length;
      const builds = gate();
      hooks.build = builds.wait;
      await Promise.all([1, 2, 3].map(() => api.post(`/api/v1/submissions/${id}/regrade`).expect(202)));
      expect((await api.poll(id)).grade).toEqual(body.grade);
      builds.open();

      expect(await api.settled(id)).toMatchObject({ run: 2, commit: repository.head, grade: body.grade });
      expect([examinations, git.requests.length]).toEqual([1, fetches]);
    });

    it.each([{ level: 5 }, { reason: ' ' }, { criterion: 'occupancy' }])(
      'refuses an override with %j',
      async (change) => {
        const { id } = await graded('add');
        const { body } = await api.post(`/api/v1/submissions/${id}/overrides`, { ...override, ...change }).expect(400);
        expect(body.error).toContain(Object.keys(change)[0]);
      },
    );
  });

  describe('grades.csv', () => {
    async function rows(): Promise<Record<string, string>[]> {
      const response = await api
        .get('/api/v1/assignments/ec4/grades.csv')
        .expect(200)
        .expect('content-type', /text\/csv/);
      return parse(response.text, { columns: true });
    }

    it('counts the newest graded submission and lists students with none', async () => {
      await graded('older', { student: 'eva' });
      const newer = await graded('newer', { student: 'eva' });
      const { body } = await api.post(`/api/v1/submissions/${newer.id}/overrides`, override);
      for (const student of ['eva', 'ivo']) await graded('add', { student, ref: 'nope' });

      const all = await rows();
      expect(all.filter((row) => row.student === 'eva')).toMatchObject([
        { state: 'needs-review', submission: newer.id, ec4: String(body.grade.ec4.points), latest_status: 'failed' },
      ]);
      expect(all.find((row) => row.student === 'ivo')).toMatchObject({ state: 'failed', code: '', ec4: '' });
      await api.get('/api/v1/assignments/ec9/grades.csv').expect(404);
    });

    it('keeps formulas, quotes and SQL as text', async () => {
      for (const student of ['=1+1', '@a', 'a;=1+1', `O'Hara, "Jo"; --x`]) await graded('add', { student });
      const students = (await rows()).map((row) => row.student);
      expect(students).toEqual(expect.arrayContaining(["'=1+1", "'@a", "a;'=1+1", `O'Hara, "Jo";' --x`]));
    });
  });

  describe('the generic webhook', () => {
    const eventFor = (repoUrl: string) =>
      JSON.stringify({ type: 'submission.created', data: { assignment: 'ec4', student: 'íñigo', repoUrl } }, null, 1);

    function deliver(
      body: string,
      { id = `msg_${randomUUID()}`, at = new Date(), secrets = [webhookSecret], sent = body },
    ) {
      return api.anonymous
        .post('/webhooks/generic')
        .type('json')
        .set('webhook-id', id)
        .set('webhook-timestamp', String(Math.floor(at.getTime() / 1000)))
        .set('webhook-signature', secrets.map((secret) => new Webhook(secret).sign(id, at, body)).join(' '))
        .send(sent);
    }

    it('makes one submission of an event that arrives several times at once', async () => {
      const event = eventFor((await repositoryWith('hooked')).url);
      const secrets = [`whsec_${randomBytes(32).toString('base64')}`, webhookSecret];
      const answers = await Promise.all([1, 2, 3, 4].map(() => deliver(event, { id: 'msg_1', secrets }).expect(200)));
      expect(new Set(answers.map((answer) => answer.text)).size).toBe(1);
      expect(await api.settled(answers[0]?.body.id)).toMatchObject({ status: 'graded', run: 1 });
    });

    it('refuses an event that is unsigned, altered, stale or of another shape', async () => {
      const event = eventFor(`${git.origin}/a.git`);
      await api.anonymous
        .post('/webhooks/generic')
        .type('json')
        .send(event)
        .expect(401, /webhook-id/);
      await deliver(event, { secrets: [`whsec_${randomBytes(32).toString('base64')}`] }).expect(401, /bad-signature/);
      await deliver(event, { sent: event.replace('íñigo', 'other') }).expect(401, /bad-signature/);
      await deliver(event, { at: new Date(Date.now() - 600_000) }).expect(401, /stale-timestamp/);
      await deliver('{', {}).expect(400, /not valid JSON/);
      await deliver(event.replace('created', 'deleted'), {}).expect(400, /type/);
    });
  });

  describe('operations', () => {
    it('documents its routes', async () => {
      const { body } = await api.anonymous.get('/openapi.json').expect(200);
      expect(Object.keys(body.paths)).toEqual(expect.arrayContaining(['/api/v1/submissions', '/webhooks/generic']));
      await api.anonymous
        .get('/docs')
        .redirects(1)
        .expect(200, /swagger-ui/);
    });

    it('reports its health and counts runs', async () => {
      await graded('add');
      expect((await api.anonymous.get('/healthz').expect(200)).body).toMatchObject({ status: 'ok', queues: 'ok' });
      await api.get('/metrics').expect(200, /^warpgrade_runs\{status="graded"\} [1-9]/m);
    });

    it('logs each step under the submission id, and no secret', async () => {
      const repository = await repositoryWith('add');
      const { id, statusUrl } = await api.submit(repository.url);
      await api.settled(id);
      await api.anonymous.get(new URL(statusUrl).pathname).expect(200);
      await api.anonymous.get(`${new URL(statusUrl).pathname}/mistyped`).expect(404);
      const repoUrl = repository.url.replace('//', '//ana:hunter2@');
      await api.post('/api/v1/submissions', { assignment: 'ec4', student: 'ana', repoUrl }).expect(400);

      const mine = service.logLines.map((line) => JSON.parse(line)).filter((line) => line.submissionId === id);
      const steps = mine.filter((line) => line.msg === 'step started').map((line) => line.step);
      expect(steps).toEqual(['checkout', 'build', 'examine']);
      const published = service.logLines.join('') + (await api.get('/metrics')).text;
      for (const secret of [adminToken, webhookSecret, 'hunter2', statusUrl.split('.').at(-1)]) {
        expect(published).not.toContain(secret);
      }
    });
  });
});
