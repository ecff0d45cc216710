import type { Lang } from '../../../core/language.ts';
import { checkoutMessage } from '../../../core/messages/service/checkout.ts';
import { namesIn } from '../../courses/names.ts';
import { batchJob } from '../../grades/batches/batches.ts';
import { addRunWithin } from '../../grades/batches/regrades.ts';
import type { CourseScope } from '../../http/scope.ts';
import { bulkTurn } from '../../queue/turns.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import { Prisma } from '../../storage/generated/client.ts';
import type { BatchKind, Step } from '../../storage/generated/enums.ts';
import type { Job } from '../../storage/job-queues.ts';
import { type Failure, failureSchema } from '../runs/failure.ts';
import { reopenReportJob } from '../runs/report-jobs.ts';
import type { DeadLetters } from './contract.ts';

export const letterKinds = ['run', 'reading', 'study', 'batch'] as const;
export type LetterKind = (typeof letterKinds)[number];

/** A job that was given up through no fault of the student's, and that no later run or acceptance has made good. */
export interface DeadLetter {
  kind: LetterKind;
  /** The id of the run, the report job, the study's run or the batch. The API calls a report job a `reading`. */
  id: number;
  /** For a run, its step. For a batch, its kind. Otherwise the same as `kind`. */
  step: Step | 'reading' | 'study' | BatchKind;
  assignment: string;
  submissionId: string | null;
  studentId: number | null;
  failure: Failure;
  failedAt: Date;
}

const ourFault = (detail: string) =>
  Prisma.raw(`jsonb_build_object('code', 'grader-fault', 'detail', coalesce(${detail}, ''))`);

const letters = Prisma.sql`
  SELECT letter.*, a.slug AS assignment, a."courseId" FROM (
    SELECT failed.*, s."assignmentId", s."studentId" FROM (
      SELECT 'run' AS kind, r.id, r.step::text, r."submissionId", r.failure, r."finishedAt" AS "failedAt" FROM "Run" r
      WHERE r.status = 'failed' AND r.failure->>'code' IN ('grader-fault', 'credential-refused')
        AND NOT EXISTS (SELECT FROM "Run" WHERE "submissionId" = r."submissionId" AND number > r.number)
      UNION ALL
      SELECT job.kind, job.id, job.kind, r."submissionId", ${ourFault('job.failure')},
        coalesce(job."failedAt", r."finishedAt", r."createdAt")
      FROM (
        -- A failed report job is left out once an instructor has accepted its grade.
        SELECT 'reading' AS kind, id, "runId", failure, "failedAt" FROM "Reading" report_job
        WHERE status = 'failed' AND NOT EXISTS (SELECT FROM "Acceptance"
          WHERE "runId" = report_job."runId" AND rubric = 'profiling' AND "reportNumber" = report_job."reportNumber")
        UNION ALL
        SELECT 'study', "runId", "runId", failure, "failedAt" FROM "Study" WHERE status = 'failed'
      ) job JOIN "Run" r ON r.id = job."runId"
      WHERE (job.kind = 'reading' OR r."buildId" IS NOT NULL) AND NOT EXISTS (
        SELECT FROM "Run" WHERE "submissionId" = r."submissionId" AND number > r.number AND status <> 'failed')
    ) failed JOIN "Submission" s ON s.id = failed."submissionId"
    WHERE NOT EXISTS (SELECT FROM "Artefact" WHERE id = s."sourceId" AND "removedAt" IS NOT NULL)
    UNION ALL
    SELECT 'batch', b.id, b.kind::text, NULL, ${ourFault('b.failure')}, coalesce(b."failedAt", b."createdAt"),
      b."assignmentId", NULL
    FROM "Batch" b WHERE b.status = 'failed' AND NOT b.cancelled AND (b.kind = 'regrade' OR NOT EXISTS (
      SELECT FROM "Batch" WHERE "assignmentId" = b."assignmentId" AND kind = b.kind AND id > b.id))
  ) letter JOIN "Assignment" a ON a.id = letter."assignmentId"
    AND NOT (a.archived OR a.deleted OR (SELECT archived OR deleted FROM "Course" WHERE id = a."courseId"))`;

/** A course's dead letters, oldest first, or only the one that `only` names. */
export async function listDeadLetters(
  tx: Transaction,
  courseId: number,
  only?: Pick<DeadLetter, 'kind' | 'id'>,
): Promise<DeadLetter[]> {
  const rows = await tx.$queryRaw<(Omit<DeadLetter, 'failure' | 'failedAt'> & { failure: unknown; ms: number })[]>`
    SELECT kind, id, step, assignment, "submissionId"::text, "studentId", failure,
      (extract(epoch FROM "failedAt") * 1000)::float8 AS ms
    FROM (${letters}) letter WHERE "courseId" = ${courseId}
      ${only ? Prisma.sql`AND kind = ${only.kind} AND id = ${only.id}` : Prisma.empty}
    ORDER BY "failedAt", id`;
  return rows.map(({ ms, ...row }) => ({ ...row, failure: failureSchema.parse(row.failure), failedAt: new Date(ms) }));
}

export function countDeadLetters(db: Database): Promise<{ kind: LetterKind; count: number }[]> {
  return db.$queryRaw`SELECT kind, count(*)::int AS count FROM (${letters}) letter GROUP BY kind`;
}

async function requeue(tx: Transaction, { kind, id }: DeadLetter, actorId: number): Promise<Job[]> {
  const afresh = { status: 'queued', starts: 0, failure: null, failedAt: null } as const;
  if (kind === 'reading') return reopenReportJob(tx, id, actorId);
  if (kind === 'batch') return [batchJob(await tx.batch.update({ where: { id }, data: afresh }))];
  const { submissionId, lane, architecture, turn, gpuOnly } = await tx.run.findUniqueOrThrow({ where: { id } });
  if (kind === 'run') {
    return addRunWithin(tx, submissionId, { actorId, inBulk: turn >= bulkTurn, ...(gpuOnly && { lane: 'gpu' }) });
  }
  await tx.study.update({ where: { runId: id }, data: afresh });
  return [{ id, submissionId, step: 'study', lane, architecture, turn }];
}

/** Gives a dead letter a fresh set of tries, and returns the jobs to queue. Null if it is no longer a dead letter. */
function retryDeadLetter(
  db: Database,
  letter: DeadLetter,
  { courseId, actorId }: { courseId: number; actorId: number },
): Promise<Job[] | null> {
  return db.$transaction(async (tx) => {
    if (letter.submissionId) await lockSubmission(tx, letter.submissionId);
    const [still] = await listDeadLetters(tx, courseId, letter);
    return still ? requeue(tx, still, actorId) : null;
  });
}

/** Retries each of these that is still a dead letter, and returns how many were. */
export async function retryDeadLetters(
  db: Database,
  letters: DeadLetter[],
  { course, personId }: CourseScope,
  queueJobs: (jobs: Job[]) => void,
): Promise<number> {
  let retried = 0;
  for (const letter of letters) {
    const jobs = await retryDeadLetter(db, letter, { courseId: course.id, actorId: personId });
    if (!jobs) continue;
    queueJobs(jobs);
    retried++;
  }
  return retried;
}

const mostListed = 500;

export async function viewDeadLetters(db: Database, courseId: number, lang: Lang): Promise<DeadLetters> {
  const all = await listDeadLetters(db, courseId);
  const listed = all.slice(0, mostListed);
  const studentIds = listed.flatMap(({ studentId }) => studentId ?? []);
  const named = await namesIn(db, courseId, studentIds);
  return {
    total: all.length,
    letters: listed.map(({ submissionId, studentId, failure, failedAt, ...letter }) => ({
      ...letter,
      submission: submissionId,
      student: studentId === null ? null : named(studentId),
      cause: failure.code === 'grader-fault' ? failure.detail : checkoutMessage(failure, lang),
      failedAt: failedAt.toISOString(),
    })),
  };
}
