import { link, mkdtemp, readdir, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { ensureAdminToken, holderOf } from '../../services/accounts/tokens.ts';
import { addRun } from '../../services/grades/batches/regrades.ts';
import { readGradeDocument } from '../../services/grades/grade-documents.ts';
import { mostStarts } from '../../services/job-runner/process-job.ts';
import { startJobRunner } from '../../services/job-runner/start-job-runner.ts';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { restoreFolder, saveFolder, sweepArtefacts } from '../../services/storage/artefacts.ts';
import { GiveBack } from '../../services/storage/job-queues.ts';
import { openStore, type Store } from '../../services/storage/open-store.ts';
import { createSubmission } from '../../services/submissions/create-submission.ts';
import { addOverride } from '../../services/submissions/review/overrides.ts';
import {
  beginStep,
  failRun,
  finishBuild,
  finishCheckout,
  finishExamination,
} from '../../services/submissions/runs/runs.ts';
import { readSubmission } from '../../services/submissions/submission-state.ts';
import { eventually } from '../support/api-client.ts';
import { writeFiles } from '../support/git-server.ts';
import { preparedEvidence, preparedGrader } from '../support/prepared-grader.ts';
import { present } from '../support/store-fixture.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { createTestStorage, storageKinds, type TestStorage } from '../support/test-storage.ts';

const log = createLog('silent');

describe.each(storageKinds)('the store on %s storage', (kind) => {
  let storage: TestStorage;
  let store: Store;
  let folder: string;

  beforeAll(async () => {
    storage = await createTestStorage(kind);
    store = await openStore(loadConfig(storage.env).storage, log);
    folder = await mkdtemp(join(tmpdir(), 'warpgrade-test-'));
    await writeFiles(folder, { 'add.cu': 'add' });
  });

  afterAll(async () => {
    await store.close();
    await storage.close();
    await rm(folder, { recursive: true });
  });

  const pinned = async (commit: string) => ({
    commit,
    sourceId: await saveFolder(store.db, folder),
    skipped: [],
    codeDigest: 'code',
    pdfDigest: null,
  });

  async function pinnedRun(student = 'ana') {
    const assignment = await store.db.assignment.findFirstOrThrow();
    const origin = { repoUrl: 'https://git.example.edu/a', ref: null, deliveryId: null };
    const { added } = await createSubmission(store.db, { assignment, student, ...origin });
    const run = present(await beginStep(store.db, present(added[0]).id, 'checkout'));
    await finishCheckout(store.db, run, await pinned('first'));
    return run;
  }

  async function toExamination(id: number, architecture = 'sm_90') {
    const run = present(await beginStep(store.db, id, 'build'));
    await finishBuild(store.db, run, { buildId: await saveFolder(store.db, folder), lane: 'gpu', architecture });
    return present(await beginStep(store.db, id, 'examine'));
  }

  it('takes the first result of each step and ignores repeats', async () => {
    const { db } = store;
    const checkingOut = await pinnedRun();
    expect(await finishCheckout(db, checkingOut, await pinned('second'))).toEqual([]);
    await failRun(db, checkingOut, { code: 'empty', values: {} });
    const run = await toExamination(checkingOut.id);
    await Promise.all([1, 2, 3].map(() => finishExamination(db, run, preparedEvidence('add'))));
    await failRun(db, run, { code: 'grader-fault', detail: 'late' });

    expect(await beginStep(db, run.id, 'examine')).toBeNull();
    expect(await db.grade.count({ where: { runId: run.id } })).toBe(1);
    expect(await readSubmission(db, run.submissionId)).toMatchObject({
      status: 'graded',
      commit: 'first',
      failure: null,
    });
  });

  it('keeps every run, and applies an override that races with the end of a regrade', async () => {
    const { db } = store;
    const first = await toExamination((await pinnedRun()).id);
    await finishExamination(db, first, preparedEvidence('first'));
    const second = await toExamination(present((await addRun(db, first.submissionId))[0]).id);
    const admin = await db.person.findFirstOrThrow({ where: { admin: true } });
    await Promise.all([
      addOverride(db, first.submissionId, admin.id, {
        rubric: 'code',
        criterion: 'quality',
        level: 1,
        reason: 'Raced',
      }),
      finishExamination(db, second, preparedEvidence('second')),
    ]);

    const grade = await readGradeDocument(db, present((await readSubmission(db, first.submissionId)).grade).id, 'en');
    expect(grade?.tasks[0]?.kernel).toBe('second');
    expect(grade?.rubrics[0]?.criteria.find(({ id }) => id === 'quality')).toMatchObject({
      level: 1,
      override: 'Raced',
    });
    const where = { submissionId: first.submissionId };
    expect(await db.run.findMany({ where, include: { evidence: true }, orderBy: { id: 'asc' } })).toMatchObject(
      ['first', 'second'].map((kernel) => ({
        seed: first.seed,
        evidence: { body: preparedEvidence(kernel) },
      })),
    );
    expect(await db.grade.findMany({ where, select: { rubric: true } })).toMatchObject(
      Array(3).fill({ rubric: { body: defaultRubric } }),
    );
  });

  it('refuses evidence that holds a NaN', async () => {
    const run = await toExamination((await pinnedRun('left-unfinished')).id, 'sm_unused');
    const evidence = { ...preparedEvidence('add'), timings: { build: Number.NaN } };
    await expect(finishExamination(store.db, run, evidence)).rejects.toThrow(/NaN/);
    expect((await readSubmission(store.db, run.submissionId))?.grade).toBeNull();
  });

  it('gives up on a step that keeps being begun and never ends', async () => {
    // The test has its own student, because the failure would restore an earlier submission for a later test to grade.
    const { id: runId, submissionId } = await pinnedRun('never-ends');
    for (let start = 0; start < mostStarts; start++) await beginStep(store.db, runId, 'build');
    const worker = startJobRunner({ config: loadConfig({}), store, log, grader: preparedGrader() });
    onTestFinished(worker.close);
    await eventually(async () =>
      expect(await readSubmission(store.db, submissionId)).toMatchObject({
        status: 'failed',
        failure: { code: 'grader-fault' },
      }),
    );
  });

  it('finds runs that were never queued, and examines each on its own architecture', async () => {
    const architectures = ['sm_86', 'sm_90'];
    const runs = [];
    for (const architecture of [...architectures, 'sm_86']) {
      runs.push(await toExamination((await pinnedRun(`student-${runs.length}`)).id, architecture));
    }

    const examinedOn: string[] = [];
    for (const architecture of architectures) {
      const grader = preparedGrader({ examine: () => examinedOn.push(architecture) }, architecture);
      onTestFinished(startJobRunner({ config: loadConfig({ WARPGRADE_STUDY: 'off' }), store, log, grader }).close);
    }
    for (const { submissionId, buildId } of runs) {
      await eventually(async () => expect((await readSubmission(store.db, submissionId))?.status).toBe('graded'));
      await eventually(async () => expect(await store.db.artefact.count({ where: { id: present(buildId) } })).toBe(0));
    }
    expect(examinedOn.sort()).toEqual(['sm_86', 'sm_86', 'sm_90']);
  });

  it('refills only what a queue lacks, and spends no attempt on a job that is given back', async () => {
    const queue = { step: 'study', lane: 'gpu', architecture: 'sm_none' } as const;
    const jobs = [1, 2].map((id) => ({ ...queue, id, submissionId: null, turn: 1 }));
    await store.queues.add(jobs.slice(0, 1));
    expect([await store.queues.refill(jobs), await store.queues.refill(jobs)]).toEqual([1, 0]);

    const lastAttempts: boolean[] = [];
    const worker = store.queues.startWorker(queue, 1, async ({ id, lastAttempt }) => {
      if (id === 1 && lastAttempts.push(lastAttempt) < 7) throw new GiveBack('test', lastAttempts.length % 2);
    });
    onTestFinished(() => worker.close());
    await eventually(() => expect(lastAttempts).toEqual(Array(7).fill(false)));
  });

  it('restores files of any legal name, and no symbolic link', async () => {
    const names = ['-r', '@list', 'a\\..\\b', 'c:x', 'two\nlines'];
    const from = await temporaryFolder(Object.fromEntries(names.map((name) => [name, name])));
    await link(join(from, '-r'), join(from, 'twin'));
    await symlink(folder, join(from, 'outside'));
    const into = await temporaryFolder();
    await restoreFolder(store.db, await saveFolder(store.db, from), into);
    expect((await readdir(into)).sort()).toEqual([...names, 'twin'].sort());
  });

  it('sweeps old artefacts that nothing points at', async () => {
    const { db } = store;
    await pinnedRun();
    await saveFolder(db, folder);
    await db.artefact.updateMany({ data: { createdAt: new Date(0) } });
    const fresh = await saveFolder(db, folder);
    await sweepArtefacts(db);
    expect(await db.artefact.findMany({ where: { submission: null, run: null } })).toMatchObject([{ id: fresh }]);
    expect(await db.submission.count({ where: { source: null } })).toBe(0);
  });

  it('generates an admin token once, stores only its hash, and lets a configured one replace it', async () => {
    const { db } = store;
    const generated = present(await ensureAdminToken(db, undefined));
    expect(await ensureAdminToken(db, undefined)).toBeNull();
    expect(await holderOf(db, generated, ['generated'])).not.toBeNull();
    expect(JSON.stringify(await db.token.findMany())).not.toContain(generated);

    await ensureAdminToken(db, 'configured');
    expect(await holderOf(db, generated, ['generated'])).toBeNull();
    expect(await holderOf(db, 'configured', ['environment'])).not.toBeNull();
  });
});
