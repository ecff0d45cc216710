import { randomUUID } from 'node:crypto';
import supertest from 'supertest';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import type { Evidence } from '../../core/evidence/evidence.ts';
import { type Service, startService } from '../../services/app/start-service.ts';
import { addBatch, failBatch } from '../../services/grades/batches/batches.ts';
import { addRun } from '../../services/grades/batches/regrades.ts';
import { serveWorker } from '../../services/job-runner/probe-server.ts';
import { mostStarts } from '../../services/job-runner/process-job.ts';
import { refillQueues } from '../../services/job-runner/reconciler.ts';
import { startJobRunner } from '../../services/job-runner/start-job-runner.ts';
import { queueStateSchema } from '../../services/queue/contract.ts';
import { claimPeriodicTask } from '../../services/queue/periodic-tasks.ts';
import { rebuildStranded } from '../../services/queue/stranded.ts';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import type { Run } from '../../services/storage/generated/client.ts';
import { openStore, type Store } from '../../services/storage/open-store.ts';
import { deadLettersSchema } from '../../services/submissions/dead-letters/contract.ts';
import { failReportJob } from '../../services/submissions/runs/report-jobs.ts';
import { beginStep, failRun, finishExamination } from '../../services/submissions/runs/runs.ts';
import { failStudy } from '../../services/submissions/runs/studies.ts';
import { addUpload } from '../../services/submissions/uploads.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { gate } from '../support/gate.ts';
import { preparedEvidence, preparedGrader } from '../support/prepared-grader.ts';
import { startPostgres, startRedis, type TestServer } from '../support/storage-servers.ts';
import { builtFor, pinnedRun, present } from '../support/store-fixture.ts';
import { testCourse } from '../support/test-course.ts';
import { adminToken } from '../support/whole-service.ts';

let postgres: TestServer;
let redis: TestServer;
let env: NodeJS.ProcessEnv;
let store: Store;
let service: Service;
let api: ApiClient;

beforeAll(async () => {
  [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  env = { DATABASE_URL: postgres.url, REDIS_URL: redis.url, WARPGRADE_ADMIN_TOKEN: adminToken, WARPGRADE_STUDY: 'off' };
  const config = loadConfig(env, { port: 0 });
  const log = createLog('silent');
  service = await startService({ config, log, openGrader: async () => [], tell: () => {} });
  store = await openStore(config.storage, log);
  api = apiClient(service.url);
});

afterAll(async () => {
  await Promise.all([service.close(), store.close()]);
  await Promise.all([postgres.close(), redis.close()]);
});

async function startWorker(grader: Grader | Grader[], settings: NodeJS.ProcessEnv = {}) {
  const logged: string[] = [];
  const log = createLog('info', { write: (line) => void logged.push(JSON.parse(line).msg) });
  const config = loadConfig({ ...env, WARPGRADE_RECHECK_SECONDS: '0.1', ...settings });
  const jobRunner = startJobRunner({ config, store, log, grader });
  const server = await serveWorker(jobRunner, { host: '127.0.0.1', port: 0 }, [adminToken]);
  onTestFinished(() => jobRunner.close().then(server.close));
  return { ...jobRunner, logged, probe: supertest(server.url) };
}

const rowOf = ({ id }: Run) => store.db.run.findUniqueOrThrow({ where: { id }, include: { evidence: true } });
const reaches = (run: Run, state: object) => eventually(async () => expect(await rowOf(run)).toMatchObject(state));
const gradedAs = (status: string) => ({ status: 'graded', evidence: { body: { solutions: [{ status }] } } });
const workers = async () => queueStateSchema.parse((await api.get('/api/v1/courses/1/queue')).body).workers;
const forEver = () => new Promise<never>(() => {});
const crashed = (evidence: Evidence): Evidence => ({
  ...evidence,
  solutions: evidence.solutions.map((solution) => ({ ...solution, status: 'crashed' })),
});

describe('a sick GPU', () => {
  it('stores nothing that it saw, leaves the pool in plain sight, and rejoins when it passes', async () => {
    const inFlight = gate();
    const gpu = { isSick: false, examined: [] as string[] };
    const prepared = preparedGrader({ examine: (text) => gpu.examined.push(text) });
    const grader: Grader = {
      ...prepared,
      gpu: 'GPU-a',
      checkHealth: async () => (gpu.isSick ? Promise.reject(new Error('Xid 79')) : undefined),
      async examine(built, seed, { progress, cache }) {
        const evidence = await prepared.examine(built, seed, { progress });
        const name = present(evidence.solutions[0]).kernel;
        if (gpu.examined.length > 2) return (await cache?.get(name)) ? crashed(evidence) : evidence;
        await cache?.put(name, Buffer.from('crashed'));
        if (name === 'bystander') return inFlight.wait().then(() => evidence);
        await eventually(() => expect(gpu.examined).toHaveLength(2));
        gpu.isSick = true;
        return crashed(evidence);
      },
    };
    const bystander = await pinnedRun(store.db, 'bystander');
    const victim = await pinnedRun(store.db, 'victim');
    const worker = await startWorker(grader);

    await eventually(async () => expect(await workers()).toMatchObject([{ state: 'unhealthy', cause: 'Xid 79' }]));
    inFlight.open();
    await reaches(bystander, { step: 'examine', starts: 0, evidence: null });
    await worker.probe.get('/readyz').expect(503, /Xid 79/);
    await worker.probe.get('/healthz').expect(200);
    await worker.probe.get('/metrics').expect(401);
    await worker.probe
      .get('/metrics')
      .auth(adminToken, { type: 'bearer' })
      .expect(200, /^warpgrade_grader_fault\{gpu="GPU-a",cause="Xid 79"\} 1/m);
    await api.get('/metrics').expect(200, /^warpgrade_workers\{state="unhealthy"\} 1/m);
    await api.anonymous.get('/readyz').expect(200);
    expect(await rowOf(victim)).toMatchObject({ status: 'running', evidence: null });

    gpu.isSick = false;
    for (const run of [victim, bystander]) await reaches(run, gradedAs('correct'));
    await worker.probe.get('/readyz').expect(200);
    const bothDone = /^warpgrade_job_seconds_count\{step="examine",outcome="done"\} 2/m;
    await eventually(() => worker.probe.get('/metrics').auth(adminToken, { type: 'bearer' }).expect(200, bothDone));
    expect(worker.logged).not.toContain('step failed');
  });

  it("is not blamed for a student's crash", async () => {
    let checks = 0;
    const run = await pinnedRun(store.db, 'really crashes');
    await startWorker({
      ...preparedGrader(),
      checkHealth: async () => void checks++,
      examine: async () => crashed(preparedEvidence('add')),
    });
    await reaches(run, gradedAs('crashed'));
    expect(checks).toBe(2);
  });

  it('is not wedged for ever by one kernel, which ends as our failure and not as a grade', async () => {
    let isWedged = false;
    let examinations = 0;
    const run = await builtFor(store.db, await pinnedRun(store.db, 'wedges'), 'gpu', 'sm_90');
    await store.db.run.update({ where: { id: run.id }, data: { starts: mostStarts - 4 } });
    await startWorker({
      ...preparedGrader(),
      async checkHealth() {
        if (!isWedged) return;
        isWedged = false;
        throw new Error('Xid 31');
      },
      async examine() {
        isWedged = true;
        examinations++;
        throw new Error('unspecified launch failure');
      },
    });
    await reaches(run, { status: 'failed', failure: { code: 'grader-fault' }, evidence: null });
    expect(examinations).toBe(4);
  });
});

it('gives each GPU of a host its own row, slots and builds, and none to one that fails at the start', async () => {
  const examining = gate();
  const done = [] as string[];
  const swept = new Set<string>();
  const on = (gpu: string, architecture: string): Grader => ({
    ...preparedGrader({ examine: () => done.push(gpu) && examining.wait() }, architecture),
    gpu,
    sweep: async () => void swept.add(gpu),
  });
  const dead = { ...on('c', 'sm_75'), checkHealth: () => Promise.reject(new Error('no device')) };
  const runs = [await pinnedRun(store.db, 'first of two'), await pinnedRun(store.db, 'second of two')];
  await startWorker([on('a', 'sm_86'), on('b', 'sm_90'), dead], { WARPGRADE_GPU_JOBS: '1', WARPGRADE_BUILD_JOBS: '1' });

  await eventually(() => expect(done.toSorted()).toEqual(['a', 'b']));
  expect(await workers()).toMatchObject([
    { gpu: 'a', architecture: 'sm_86', slots: 1, state: 'ready' },
    { gpu: 'b', architecture: 'sm_90', slots: 1, state: 'ready' },
    { gpu: 'c', state: 'unhealthy', cause: 'no device' },
  ]);
  examining.open();
  for (const run of runs) await reaches(run, { status: 'graded' });
  expect(swept.size).toBe(3);
});

it('abandons a step that hangs, and then a grader whose health check hangs too', async () => {
  let isHung = false;
  const run = await builtFor(store.db, await pinnedRun(store.db, 'hangs'), 'gpu', 'sm_90');
  const hangs = () => {
    isHung = true;
    return forEver();
  };
  const grader = { ...preparedGrader({ examine: hangs }), checkHealth: async () => (isHung ? forEver() : undefined) };
  await startWorker(grader, { WARPGRADE_WATCHDOG_SECONDS: '1' });
  await eventually(async () => expect((await workers())[0]?.cause).toMatch(/No sign of life for 1 s/));
  await startWorker(preparedGrader());
  await reaches(run, gradedAs('correct'));
});

it('drains: not ready at once, finishes what it can, and gives the rest back with nothing spent', async () => {
  const finishing = gate();
  const quick = await pinnedRun(store.db, 'quick');
  const slow = await pinnedRun(store.db, 'slow');
  const examine = (text: string) => (text === 'quick' ? finishing.wait() : forEver());
  const worker = await startWorker(preparedGrader({ examine }), { WARPGRADE_DRAIN_SECONDS: '1' });
  for (const run of [quick, slow]) await reaches(run, { stage: 'validate' });

  const closed = worker.close();
  finishing.open();
  await worker.probe.get('/readyz').expect(503, /draining/);
  await closed;
  await reaches(quick, { status: 'graded' });
  await reaches(slow, { step: 'examine', starts: 0, stage: null });
  await eventually(async () => expect(await workers()).toEqual([]));
  await startWorker(preparedGrader());
  await reaches(slow, { status: 'graded' });
});

describe('an outage', () => {
  it('of Postgres spends no attempt and no start, however often it comes', async () => {
    const run = await builtFor(store.db, await pinnedRun(store.db, 'outage'), 'gpu', 'sm_90');
    let outages = 0;
    async function examine() {
      if (outages === 3) return;
      await postgres.kill();
      outages++;
    }
    const worker = await startWorker(preparedGrader({ examine }));
    for (const count of [1, 2, 3]) {
      await eventually(() => expect(outages).toBe(count));
      await api.anonymous.get('/readyz').expect(503);
      await api.anonymous.get('/healthz').expect(503);
      await api.get('/metrics').expect(200, /^warpgrade_up\{server="database"\} 0/m);
      await postgres.start();
    }
    await reaches(run, { status: 'graded', starts: 1 });
    expect(worker.logged).not.toContain('step failed');
  });

  it('of Redis refuses nothing, and the queues are refilled with just what they lack', async () => {
    await redis.kill();
    await eventually(() => api.anonymous.get('/healthz').expect(200, /degraded/));
    await api.anonymous.get('/readyz').expect(200);
    const run = await pinnedRun(store.db, 'flushed');
    await redis.start();
    expect([await refillQueues(store), await refillQueues(store)]).toEqual([1, 0]);
    await startWorker(preparedGrader());
    await reaches(run, { status: 'graded' });
  });
});

it('gives a periodic task to one worker in each period', async () => {
  const claims = await Promise.all([1, 2, 3].map(() => claimPeriodicTask(store.db, 'test', 3_600_000)));
  expect(claims.filter(Boolean)).toHaveLength(1);
});

it('rebuilds a stranded run for who is there, and leaves the gpu lane late, marked, and only where it may', async () => {
  const { db } = store;
  const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000);
  async function movedWith(...pools: [lane: 'gpu' | 'cpu', architecture: string, since: number, seen: number][]) {
    await db.pool.deleteMany();
    for (const [lane, architecture, since, seen] of pools) {
      await db.pool.create({ data: { lane, architecture, since: minutesAgo(since), seenAt: minutesAgo(seen) } });
    }
    return rebuildStranded(db, 30 * 60_000);
  }
  const free = await builtFor(db, await pinnedRun(db, 'stranded'), 'gpu', 'sm_70');
  const earlier = await builtFor(db, await pinnedRun(db, 'graded on a GPU'), 'gpu', 'sm_70');
  await finishExamination(db, earlier, preparedEvidence('add'));
  const regrade = await db.run.findUniqueOrThrow({ where: { id: (await addRun(db, earlier.submissionId))[0]?.id } });
  const bound = await builtFor(db, regrade, 'gpu', 'sm_70');

  expect(await movedWith(['gpu', 'sm_70', 99, 1], ['gpu', 'sm_90', 99, 0]), 'a brief restart').toBe(0);
  expect(await movedWith(['gpu', 'sm_70', 99, 60], ['cpu', 'sm_90', 1, 0]), 'the first one back').toBe(0);
  expect(await movedWith(['gpu', 'sm_70', 99, 10], ['cpu', 'sm_90', 99, 0]), 'too soon for the cpu').toBe(0);
  expect(await movedWith(['gpu', 'sm_70', 99, 10], ['gpu', 'sm_90', 99, 0], ['cpu', 'sm_90', 99, 0])).toBe(2);
  expect(await rowOf(free)).toMatchObject({ step: 'build', lane: 'gpu', buildId: null });
  expect(await beginStep(db, free.id, 'build', { lane: 'cpu', architecture: 'sm_90' })).toBeNull();

  expect(await movedWith(['gpu', 'sm_90', 99, 31], ['cpu', 'sm_90', 99, 0])).toBe(1);
  expect([await rowOf(free), await rowOf(bound)]).toMatchObject([{ lane: null }, { lane: 'gpu' }]);
  const cpu = await startWorker(preparedGrader({}, 'sm_90', 'cpu'));
  expect(await api.settled(free.submissionId)).toMatchObject({ awaitsGpu: true, grade: { provisional: true } });
  await cpu.close();
  await startWorker(preparedGrader());
  await reaches(bound, { status: 'graded', lane: 'gpu', architecture: 'sm_90' });
  await eventually(async () =>
    expect(await api.poll(free.submissionId)).toMatchObject({ run: 2, grade: { lane: 'gpu' } }),
  );
});

it("lists a course's dead letters with their causes, and retries one or all", async () => {
  const { db } = store;
  const course = await testCourse(api);
  const assignment = await db.assignment.findUniqueOrThrow({ where: { slug: course.slug } });
  const submitted = () => pinnedRun(db, randomUUID(), { assignment });
  const path = `/api/v1/courses/${course.id}/dead-letters`;
  const listed = async () => deadLettersSchema.parse((await api.get(path).expect(200)).body).letters;

  const failed = await submitted();
  await failRun(db, failed, { code: 'grader-fault', detail: 'engine down' });
  await failRun(db, await submitted(), { code: 'empty', values: {} });
  const graded = await builtFor(db, await submitted(), 'gpu', 'sm_90');
  await finishExamination(db, graded, preparedEvidence('add'), { study: true });
  const [job] = await addUpload(db, graded.submissionId, { name: 'a.pdf', bytes: Buffer.from('a') }, {});
  await failReportJob(db, await db.reportJob.findUniqueOrThrow({ where: { id: job?.id } }), 'reader died');
  await failStudy(db, graded.id, 'ncu died');
  const batch = await addBatch(db, { assignmentId: assignment.id, kind: 'similarity', actorId: 1 }, []);
  await failBatch(db, batch.id, 'out of memory');

  expect(await listed()).toMatchObject([
    { kind: 'run', step: 'build', cause: 'engine down', submission: failed.submissionId },
    { kind: 'reading', cause: 'reader died', submission: graded.submissionId },
    { kind: 'study', cause: 'ncu died' },
    { kind: 'batch', step: 'similarity', cause: 'out of memory', student: null },
  ]);
  await api.get('/metrics').expect(200, /^warpgrade_dead_letters\{kind="reading"\} 1/m);
  await api.post(`/api/v1/courses/1/dead-letters/run/${failed.id}/retry`).expect(404);
  await api.post(`${path}/run/${failed.id}/retry`).expect(202, { retried: 1 });
  await api.post(`${path}/run/${failed.id}/retry`).expect(404);
  await api.post(`${path}/retry`).expect(202, { retried: 3 });
  expect(await listed()).toEqual([]);

  // After being scored again, the report must still wait for a person, and not look like one never handed in.
  const override = { rubric: 'code', criterion: 'quality', level: 3, reason: 'Read' };
  await api.post(`/api/v1/submissions/${graded.submissionId}/overrides`, override).expect(200);
  const newest = () => db.grade.findFirst({ where: { runId: graded.id, reportNumber: 1 }, orderBy: { id: 'desc' } });
  expect((await newest())?.reportState).toBe('failed');

  await startWorker({ ...preparedGrader(), readReport: async () => null });
  expect(await api.settled(failed.submissionId)).toMatchObject({ status: 'graded', run: 2 });
  await eventually(async () => expect((await api.poll(graded.submissionId)).studyStatus).toBe('done'));
  await eventually(async () => expect((await newest())?.reportState).toBe('none'));
  await eventually(async () => expect(await db.batch.count({ where: { id: batch.id, status: 'done' } })).toBe(1));
});
