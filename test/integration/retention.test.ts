import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { type Service, startService } from '../../services/app/start-service.ts';
import { startJobRunner } from '../../services/job-runner/start-job-runner.ts';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { isRemoved, saveBytes } from '../../services/storage/artefacts.ts';
import type { Run } from '../../services/storage/generated/client.ts';
import { openStore, type Store } from '../../services/storage/open-store.ts';
import { applyRetention } from '../../services/submissions/runs/retention.ts';
import { finishExamination } from '../../services/submissions/runs/runs.ts';
import { finishStudy } from '../../services/submissions/runs/studies.ts';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { startGitServer } from '../support/git-server.ts';
import { preparedEvidence, preparedGrader } from '../support/prepared-grader.ts';
import { builtFor, pinnedRun } from '../support/store-fixture.ts';
import { createTestStorage, type TestStorage } from '../support/test-storage.ts';
import { adminToken } from '../support/whole-service.ts';

const log = createLog('silent');
let storage: TestStorage;
let store: Store;
let service: Service;
let api: ApiClient;

beforeAll(async () => {
  storage = await createTestStorage('servers');
  const config = loadConfig(
    { ...storage.env, WARPGRADE_ADMIN_TOKEN: adminToken, WARPGRADE_GIT_HOSTS: '127.0.0.1' },
    { port: 0 },
  );
  service = await startService({ config, log, openGrader: async () => [], tell: () => {} });
  store = await openStore(config.storage, log);
  api = apiClient(service.url);
  await api.put('/api/v1/assignments/ec4', { title: 'EC4', rules: { code: { counts: 'last' } } }).expect(200);
});

afterAll(async () => {
  await Promise.all([service.close(), store.close()]);
  await storage.close();
});

async function attempt(student: string): Promise<Run> {
  const run = await builtFor(store.db, await pinnedRun(store.db, student), 'gpu', 'sm_90');
  await finishExamination(store.db, run, preparedEvidence(student), { study: true });
  return run;
}

async function acceptAll(): Promise<void> {
  const submissions = (await store.db.submission.findMany()).map(({ id }) => id);
  await api.post('/api/v1/assignments/ec4/accept', { submissions }).expect(200);
}

const pathOf = ({ submissionId }: Run) => `/api/v1/submissions/${submissionId}`;

it('removes the files of attempts that nothing rests on, and says so wherever they are wanted', async () => {
  const { db } = store;
  const old = await attempt('ana');
  const counting = await attempt('ana');
  const appealing = await attempt('bo');
  const appealed = await attempt('bo');
  const regraded = await attempt('cy');
  const waitedOn = await attempt('cy');
  const inDoubt = await attempt('di');
  await acceptAll();
  await attempt('di');
  const { studentId: authorId } = await db.submission.findUniqueOrThrow({ where: { id: appealed.submissionId } });
  await db.regradeRequest.create({
    data: { submissionId: appealed.submissionId, authorId, rubric: 'code', message: '?' },
  });
  await api.post(`${pathOf(regraded)}/regrade`).expect(202);
  const study = { version: 1, device: preparedEvidence('').device, roofline: null, hasProfile: true } as const;
  await finishStudy(db, old.id, { ...study, kernels: [] }, await saveBytes(db, Buffer.from('profile')));
  const file = { name: 'a.pdf', digest: 'a', fileId: await saveBytes(db, Buffer.from('pdf')), receivedAt: new Date() };
  await db.report.create({ data: { ...file, submissionId: old.submissionId, number: 0 } });
  const { grade } = await api.poll(old.submissionId);

  const nothing = { attempts: 0, profiles: 0 };
  expect(await applyRetention(db, loadConfig({}).retention)).toEqual(nothing);
  expect(await applyRetention(db, { attemptsMs: null, studiesMs: null })).toEqual(nothing);
  expect(await applyRetention(db, { attemptsMs: 0, studiesMs: 0 })).toEqual({ attempts: 1, profiles: 1 });
  for (const { submissionId } of [counting, appealing, appealed, regraded, waitedOn, inDoubt]) {
    await api.get(`/api/v1/submissions/${submissionId}/source`).expect(200, /add\.cu/);
  }
  expect(await isRemoved(db, file.fileId)).toBe(true);
  expect(await db.artefactChunk.count({ where: { artefact: { removedAt: { not: null } } } })).toBe(0);
  expect(await db.run.count({ where: { buildId: { not: null } } })).toBe(0);

  const removed = /files-removed.*retention period/;
  expect((await api.poll(old.submissionId)).grade).toEqual(grade);
  for (const rest of ['source', 'reports/0/file.pdf']) {
    await api.get(`${pathOf(old)}/${rest}?lang=en`).expect(409, removed);
  }
  await api.get(`${pathOf(old)}/profile.ncu-rep`).expect(404);
  await db.grade.updateMany({ where: { runId: old.id }, data: { provisional: true } });
  await api.post(`${pathOf(old)}/rerun-on-gpu`).expect(409, removed);
  await api.post(`${pathOf(old)}/regrade?lang=en`).expect(409, removed);
  await api
    .post(`${pathOf(old)}/report?lang=en`)
    .attach('report', Buffer.from('%PDF-'), 'b.pdf')
    .expect(409, removed);

  // An instructor may still make it the attempt that counts, and a batch then passes over it.
  const { studentId } = await db.submission.findUniqueOrThrow({ where: { id: old.submissionId } });
  const choice = { rubric: 'code', submission: old.submissionId, reason: 'Better' };
  await api.put(`/api/v1/assignments/ec4/students/${studentId}/choice`, choice).expect(200);
  onTestFinished(startJobRunner({ config: loadConfig({}), store, log, grader: preparedGrader() }).close);
  await api.post('/api/v1/assignments/ec4/similarity').expect(202);
  await eventually(async () =>
    expect((await api.get('/api/v1/assignments/ec4/similarity')).body).toMatchObject({
      batch: { status: 'done' },
      leftOut: [old.submissionId],
    }),
  );
  const { body } = await api.post('/api/v1/assignments/ec4/regrade', { submissions: [old.submissionId] }).expect(202);
  await eventually(async () =>
    expect((await api.get(`/api/v1/assignments/ec4/batches/${body.id}`)).body).toMatchObject({
      status: 'done',
      items: [{ status: 'skipped' }],
    }),
  );
});

it('removes an upload that could not be opened, and its report', async () => {
  onTestFinished(startJobRunner({ config: loadConfig({}), store, log, grader: preparedGrader() }).close);
  const { body } = await api
    .post('/api/v1/submissions')
    .field({ assignment: 'ec4', student: 'eli' })
    .attach('file', Buffer.from('PK\x03\x04 cut short'), 'lab.zip')
    .attach('report', Buffer.from('%PDF-'), 'a.pdf')
    .expect(202);
  const path = `/api/v1/submissions/${body.id}`;
  await eventually(async () => expect((await api.poll(body.id)).status).toBe('failed'));
  await applyRetention(store.db, loadConfig({}).retention);
  await api.get(`${path}/upload`).expect(200);

  await applyRetention(store.db, { attemptsMs: 0, studiesMs: null });
  for (const rest of ['upload', 'reports/1/file.pdf']) await api.get(`${path}/${rest}`).expect(409, /files-removed/);
  await api.post(`${path}/regrade`).expect(409, /files-removed/);
});

it('removes the report of a submission whose repository could not be fetched', async () => {
  const git = await startGitServer();
  onTestFinished(git.close);
  const config = loadConfig({ WARPGRADE_GIT_HOSTS: '127.0.0.1' });
  onTestFinished(startJobRunner({ config, store, log, grader: preparedGrader() }).close);
  const { url: repoUrl } = await git.repository();
  const { body } = await api
    .post('/api/v1/submissions')
    .field({ assignment: 'ec4', student: 'fay', repoUrl })
    .attach('report', Buffer.from('%PDF-'), 'a.pdf')
    .expect(202);
  const path = `/api/v1/submissions/${body.id}`;
  await eventually(async () => expect((await api.poll(body.id)).status).toBe('failed'));
  await api.get(`${path}/reports/1/file.pdf`).expect(200);

  await applyRetention(store.db, { attemptsMs: 0, studiesMs: null });
  await api.get(`${path}/reports/1/file.pdf`).expect(409, /files-removed/);
  await api.post(`${path}/regrade`).expect(409, /files-removed/);
});
