import { randomUUID } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import type { LaneId } from '../../core/evidence/evidence.ts';
import { codeCriterionIds } from '../../core/evidence/evidence.ts';
import { reportAspects } from '../../core/evidence/report.ts';
import { startJobRunner } from '../../services/job-runner/start-job-runner.ts';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { openStore } from '../../services/storage/open-store.ts';
import { type ApiClient, apiClient, eventually } from '../support/api-client.ts';
import { type GitServer, startGitServer } from '../support/git-server.ts';
import { preparedGrader } from '../support/prepared-grader.ts';
import { createTestStorage, storageKinds, type TestStorage } from '../support/test-storage.ts';
import { startWholeService, type WholeService } from '../support/whole-service.ts';

let git: GitServer;
let storage: TestStorage;
let service: WholeService | undefined;
let api: ApiClient;
/** Each step that a grader took, as "<lane> <step> <source>". */
const work: string[] = [];

/** Both lanes have the same architecture, so only the lane keeps their queues apart. */
const graderOn = (lane: LaneId) =>
  preparedGrader(
    { build: (text) => work.push(`${lane} build ${text}`), examine: (text) => work.push(`${lane} examine ${text}`) },
    'sm_90',
    lane,
  );
const workOn = (text: string) => work.flatMap((entry) => (entry.endsWith(text) ? entry.replace(` ${text}`, '') : []));

async function restartOn(lane: LaneId) {
  await service?.close();
  service = await startWholeService(storage.env, graderOn(lane));
  api = apiClient(service.url);
}

/** The student's id is also the source. */
async function graded(more: { student?: string; ref?: string } = {}) {
  const { student = randomUUID() } = more;
  const repository = await git.repository();
  await repository.commit({ 'add.cu': student });
  const receipt = await api.submit(repository.url, { ...more, student });
  return { ...receipt, ...(await api.settled(receipt.id)), student };
}

async function rowOf(student: string) {
  const { text } = await api.get('/api/v1/assignments/ec4/grades.csv').expect(200);
  return parse<Record<string, string>>(text, { columns: true }).find((row) => row.student === student);
}

const decide = (id: string, decision: string) => api.post(`/api/v1/submissions/${id}/${decision}?lang=en`);
const decideAll = (decision: string, body: object) => api.post(`/api/v1/assignments/ec4/${decision}`, body);
const reaches = (id: string, state: object) => eventually(async () => expect(await api.poll(id)).toMatchObject(state));

beforeAll(async () => {
  git = await startGitServer();
  return git.close;
});

describe.each(storageKinds)('provisional grades on %s storage', (kind) => {
  beforeAll(async () => {
    storage = await createTestStorage(kind);
    await restartOn('cpu');
  });

  afterAll(async () => {
    await service?.close();
    service = undefined;
    await storage.close();
  });

  it('say so to the instructor, to the student in either language, and in the CSV', async () => {
    const { grade, statusUrl, student } = await graded();
    expect(grade).toMatchObject({ lane: 'cpu', provisional: true });
    for (const [lang, words] of Object.entries({ es: 'Nota provisional', en: 'Provisional grade' })) {
      expect(await (await fetch(`${statusUrl}?lang=${lang}`)).json()).toMatchObject({
        grade: { provisional: true },
        acceptance: null,
        notices: [expect.stringContaining(words)],
      });
    }
    expect(await rowOf(student)).toMatchObject({ state: 'provisional', accepted_by: '', accepted_at: '' });
  });

  it('are accepted once, through an override, and not for a later run', async () => {
    const { id, student } = await graded();
    const before = Date.now();
    const { acceptance, grade, notices } = (await decide(id, 'accept').expect(200)).body;
    expect([acceptance.by, grade.provisional, notices[1]]).toEqual(['admin', true, expect.stringMatching(/accepted/)]);
    expect(Math.abs(Date.parse(acceptance.at) - before)).toBeLessThan(60_000);
    expect((await decide(id, 'accept').expect(200)).body.acceptance).toEqual(acceptance);

    const override = { rubric: 'code', criterion: 'quality', level: 1, reason: 'Copied' };
    expect((await api.post(`/api/v1/submissions/${id}/overrides`, override)).body.acceptance).toEqual(acceptance);
    expect(await rowOf(student)).toMatchObject({
      state: 'provisional',
      accepted_by: 'admin',
      accepted_at: `${acceptance.at.slice(0, 19)}Z`,
    });

    await decide(id, 'regrade').expect(202);
    await reaches(id, { run: 2, status: 'graded', acceptance: null });
    // The accepted grade was released, so it stands until its successor is.
    expect(await rowOf(student)).toMatchObject({ accepted_by: 'admin', code_state: 'released' });
  });

  it('are accepted in bulk: those listed, or the one that counts for each student', async () => {
    const older = await graded();
    const newer = await graded({ student: older.student });
    const listed = await graded();
    const failed = await graded({ ref: 'nope' });
    const isAccepted = async ({ id }: { id: string }) => (await api.poll(id)).acceptance !== null;

    await decideAll('accept', { submission: [listed.id] }).expect(400);
    await decideAll('accept', { submissions: [newer.id, randomUUID()] }).expect(404, /unknown-submission/);
    await decideAll('accept', { submissions: [] }).expect(200, { applied: [], skipped: [] });
    await decideAll('accept', { submissions: [listed.id, failed.id] }).expect(200, {
      applied: [listed.id],
      skipped: [{ id: failed.id, reason: 'not-graded' }],
    });
    expect(await Promise.all([older, newer, listed].map(isAccepted))).toEqual([false, false, true]);

    await decideAll('accept', {}).expect(200);
    expect(await Promise.all([older, newer, listed].map(isAccepted))).toEqual([false, true, true]);
  });

  it.each(['accept', 'rerun-on-gpu'])('refuses %s where there is no grade', async (decision) => {
    await decide((await graded({ ref: 'nope' })).id, decision).expect(409, /not-graded/);
    await decide(randomUUID(), decision).expect(404);
    await api.post(`/api/v1/assignments/ec9/${decision}`, {}).expect(404);
  });

  it('wait through a regrade and a restart for a GPU, and then stay with it', async () => {
    const { id, student, grade } = await graded();
    const inBulk = await graded();
    const unasked = await graded();
    const asked = await decide(id, 'rerun-on-gpu').expect(200);
    expect(asked.body).toMatchObject({ status: 'graded', awaitsGpu: true, grade });
    expect(asked.body.notices).toContainEqual(expect.stringMatching(/as soon as a GPU/));
    await decideAll('rerun-on-gpu', { submissions: [inBulk.id] }).expect(200, { applied: [inBulk.id], skipped: [] });
    await decide(id, 'regrade').expect(202);
    await reaches(id, { run: 2, status: 'graded', awaitsGpu: true, grade });
    await decide(id, 'accept').expect(200);

    await restartOn('gpu');
    const redone = { status: 'graded', awaitsGpu: false, acceptance: null, grade: { provisional: false } };
    await reaches(id, { ...redone, run: 3, notices: [expect.stringMatching(/newer than the released one/)] });
    await reaches(inBulk.id, { ...redone, run: 2, notices: [] });
    expect(workOn(student).slice(4)).toEqual(['gpu build', 'gpu examine']);
    expect(await api.poll(unasked.id)).toMatchObject({ run: 1, grade: { provisional: true } });
    await decide(id, 'rerun-on-gpu').expect(409, /not-provisional/);

    await restartOn('cpu');
    await decide(id, 'regrade').expect(202);
    // If a cpu worker could take the regrade, it would have done so before this later submission.
    expect((await graded()).status).toBe('graded');
    expect(await api.poll(id)).toMatchObject({ run: 4, status: 'queued', awaitsGpu: true, grade: { lane: 'gpu' } });
    expect(workOn(student)).toHaveLength(6);
  });

  it.runIf(kind === 'servers')(
    'are redone by a GPU worker that joins a running cpu worker (embedded storage takes no second worker)',
    async () => {
      const submissions = [await graded(), await graded(), await graded(), await graded()];
      await decideAll('rerun-on-gpu', {}).expect(200);
      const config = loadConfig(storage.env);
      const log = createLog('silent');
      const store = await openStore(config.storage, log);
      const joined = [1, 2].map(() => startJobRunner({ config, store, log, grader: graderOn('gpu') }));
      onTestFinished(() => Promise.all(joined.map((worker) => worker.close())).then(store.close));

      for (const { id, student } of submissions) {
        await reaches(id, { run: 2, status: 'graded', grade: { lane: 'gpu' } });
        expect(workOn(student)).toEqual(['cpu build', 'cpu examine', 'gpu build', 'gpu examine']);
      }
    },
  );

  it('accepts a grade from a GPU only while it needs review', async () => {
    await restartOn('gpu');
    const { id, student } = await graded();
    await decide(id, 'accept').expect(200);
    expect(await rowOf(student)).toMatchObject({ state: 'needs-review', accepted_by: 'admin' });

    for (const criterion of [...codeCriterionIds, ...reportAspects]) {
      const rubric = reportAspects.some((each) => each === criterion) ? 'profiling' : 'code';
      await api
        .post(`/api/v1/submissions/${id}/overrides`, { rubric, criterion, level: 3, reason: 'Read' })
        .expect(rubric === 'code' ? 200 : 409);
    }
    await api.post(`/api/v1/submissions/${id}/accept`, { rubric: 'code' }).expect(409, /already-final/);
  });
});
