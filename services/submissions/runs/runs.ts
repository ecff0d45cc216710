import { cameWithUpload } from '../../../core/course/attempts.ts';
import { type Evidence, evidenceSchema } from '../../../core/evidence/evidence.ts';
import type { CheckoutProblem } from '../../../core/messages/service/checkout.ts';
import type { PackDigest } from '../../courses/stored-packs.ts';
import { updateAuthorStandings } from '../../grades/standings/update-standings.ts';
import { addGrade, currentGrades } from '../../grades/stored-grades.ts';
import { jobFields, unfinishedStatuses } from '../../queue/run-status.ts';
import { heldCheckouts, mustGiveWay } from '../../queue/turns.ts';
import { version } from '../../runtime/version.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import type { Prisma, Run, Submission } from '../../storage/generated/client.ts';
import type { Lane, Step } from '../../storage/generated/enums.ts';
import type { Job } from '../../storage/job-queues.ts';
import { storable } from '../../storage/storable.ts';
import type { Failure } from './failure.ts';
import { addReportJobs } from './report-jobs.ts';
import type { Device } from './studies.ts';

export type StartedRun = Run & { submission: Submission };

/**
 * Matches a run that is still at this step. Every write below depends on it, so a job that is processed twice changes
 * nothing the second time. `buildId` tells apart the two examinations of a run that was rebuilt.
 */
const stillAt = ({ id, step, buildId }: Pick<Run, 'id' | 'step'> & { buildId?: string | null }) => ({
  id,
  step,
  buildId,
  status: { in: unfinishedStatuses },
});

/** Matches the runs that a device may take. A rebuilt run leaves a job in its old queue, which must do nothing. */
function isFor(step: Step, device: Device | undefined): Prisma.RunWhereInput {
  if (!device) return {};
  const { lane, architecture } = device;
  return step === 'build' ? { OR: [{ lane: null }, { lane }] } : { lane, architecture };
}

export async function examinationBacklog(
  db: Database,
): Promise<(Pick<Run, 'lane' | 'architecture'> & { runs: number })[]> {
  const where = { status: { in: unfinishedStatuses }, step: 'examine' } as const;
  const groups = await db.run.groupBy({ by: ['lane', 'architecture'], _count: true, where });
  return groups.map(({ lane, architecture, _count }) => ({ lane, architecture, runs: _count }));
}

export function unfinishedRuns(db: Database): Promise<Job[]> {
  return db.run.findMany({ where: { status: { in: unfinishedStatuses } }, select: jobFields, orderBy: { id: 'asc' } });
}

/** A build takes the pack that the assignment has at that moment, and the run keeps it to its end. */
async function packForBuild(db: Database, id: number): Promise<{ packDigest: PackDigest } | null> {
  return db.assignment.findFirst({
    where: { submissions: { some: { runs: { some: { id } } } } },
    select: { packDigest: true },
  });
}

/** Counts a start of a step. Null if the run has left that step or must give way. A run is `queued` until its build. */
export async function beginStep(db: Database, id: number, step: Step, device?: Device): Promise<StartedRun | null> {
  if (await mustGiveWay(db, id, step)) return null;
  const [run] = await db.run.updateManyAndReturn({
    where: { ...stillAt({ id, step }), ...isFor(step, device) },
    data: {
      starts: { increment: 1 },
      status: step === 'checkout' ? 'queued' : 'running',
      ...(step === 'build' && { startedAt: new Date(), ...(await packForBuild(db, id)) }),
    },
    include: { submission: true },
  });
  return run ?? null;
}

/** False once the run has been cancelled or superseded, or another worker has taken it past this step. */
export async function isStillWanted(db: Database, run: Run): Promise<boolean> {
  return (await db.run.count({ where: stillAt(run) })) > 0;
}

export async function noteStage(db: Database, run: Run, stage: string): Promise<void> {
  await db.run.updateMany({ where: stillAt(run), data: { stage } });
}

export interface Pinned {
  commit: string;
  branch: string | null;
  sourceId: string;
  skipped: CheckoutProblem[];
  codeDigest: string;
  pdfDigest: string | null;
}

/** Whether a submission has a new PDF and otherwise the same code as its authors' last attempt. */
async function changesOnlyTheReport(tx: Transaction, submission: Submission): Promise<boolean> {
  const { id, assignmentId, studentId, receivedAt, codeDigest, pdfDigest } = submission;
  if (pdfDigest === null) return false;
  const authors = await tx.authorship.findMany({ where: { submissionId: id } });
  const last = await tx.submission.findFirst({
    where: {
      assignmentId,
      assignment: { hasReport: true },
      authors: { some: { personId: studentId } },
      reportOnly: false,
      receivedAt: { lt: receivedAt },
      runs: { some: { status: { not: 'failed' } } },
    },
    orderBy: { receivedAt: 'desc' },
    include: { authors: true },
  });
  const isTheirs = authors.every(({ personId }) => last?.authors.some((author) => author.personId === personId));
  return isTheirs && last?.codeDigest === codeDigest && last.pdfDigest !== pdfDigest;
}

/** Stores the submission's commit and source, and returns the jobs to queue. Returns none if the run had moved on. */
export function finishCheckout(db: Database, run: Run, pinned: Pinned): Promise<Job[]> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, run.submissionId);
    const data = { step: 'build', starts: 0 } as const;
    const moved = await tx.run.updateManyAndReturn({ where: stillAt(run), data, select: jobFields });
    if (moved.length === 0) return [];
    const where = { id: run.submissionId };
    // The source now holds all that an upload did, so the next sweep may delete the upload.
    const submission = await tx.submission.update({ where, data: { ...storable(pinned), uploadId: null } });
    if (await changesOnlyTheReport(tx, submission)) await tx.submission.update({ where, data: { reportOnly: true } });
    await updateAuthorStandings(tx, run.submissionId, { kind: 'checked-out' });
    return [...moved, ...(await heldCheckouts(tx, submission.studentId))];
  });
}

export function finishBuild(
  db: Database,
  run: Run,
  built: { buildId: string; lane: Lane; architecture: string },
): Promise<Job[]> {
  const data = { ...built, packDigest: run.packDigest, step: 'examine', starts: 0 } as const;
  return db.run.updateManyAndReturn({ where: { ...stillAt(run), ...isFor('build', built) }, data, select: jobFields });
}

/** Scores the run at once if there is no PDF to read, and returns a report job for each PDF that it has. */
async function gradeOrQueueReports(tx: Transaction, run: Run): Promise<Job[]> {
  const { pdfDigest, receivedAt, reports, assignment } = await tx.submission.findUniqueOrThrow({
    where: { id: run.submissionId },
    include: { assignment: true, reports: { where: { number: { gt: 0 } }, orderBy: { number: 'desc' } } },
  });
  if (!assignment.hasReport) {
    // A submission's current grade is the one with its newest report, even where that report is no longer asked for.
    for (const reportNumber of new Set([
      0,
      ...(await currentGrades(tx, run.submissionId)).map((grade) => grade.reportNumber),
    ])) {
      await addGrade(tx, { runId: run.id, reportNumber, overdue: false });
    }
    return [];
  }
  const uploads = reports.map(({ number, receivedAt: at }) => ({ number, receivedAt: at.getTime() }));
  const toRead = uploads.map(({ number }) => number);
  if (!cameWithUpload({ receivedAt: receivedAt.getTime(), uploads })) {
    if (pdfDigest === null) await addGrade(tx, { runId: run.id, reportNumber: 0, overdue: false });
    else toRead.push(0);
  }
  return toRead.length > 0 ? addReportJobs(tx, run, toRead) : [];
}

/** Stores the evidence, the run's status, and the grade or the report jobs, in one transaction. */
export async function finishExamination(
  db: Database,
  run: Run,
  evidence: Evidence,
  { study }: { study: boolean } = { study: false },
): Promise<Job[]> {
  // The evidence is validated before it becomes JSON, which would turn a NaN into null.
  const body = storable(evidenceSchema.parse(evidence));
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, run.submissionId);
    const { count } = await tx.run.updateMany({
      where: stillAt(run),
      data: { status: 'graded', finishedAt: new Date(), stage: null, ...(!study && { buildId: null }) },
    });
    if (count === 0) return [];
    await tx.evidence.createMany({ data: { runId: run.id, body, graderVersion: version } });
    if (study) await tx.study.createMany({ data: { runId: run.id } });
    if (evidence.lane === 'gpu') {
      await tx.submission.update({ where: { id: run.submissionId }, data: { awaitsGpu: false } });
    }
    const reportJobs = await gradeOrQueueReports(tx, run);
    await updateAuthorStandings(tx, run.submissionId, { kind: 'graded' }, { run: run.number, lane: evidence.lane });
    return reportJobs;
  });
}

export function failRun(db: Database, run: Run, failure: Failure): Promise<void> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, run.submissionId);
    const { count } = await tx.run.updateMany({
      where: stillAt(run),
      data: { status: 'failed', finishedAt: new Date(), stage: null, buildId: null, failure: storable(failure) },
    });
    const detail = { run: run.number, errorCode: failure.code };
    if (count > 0) await updateAuthorStandings(tx, run.submissionId, { kind: 'run-failed' }, detail);
  });
}
