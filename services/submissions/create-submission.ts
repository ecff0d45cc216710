import { randomBytes } from 'node:crypto';
import { v7 as uuidV7 } from 'uuid';
import type { RubricId } from '../../core/grade/grade.ts';
import { exceptionFrom, exceptionsOf, rulesOf, studentRulesOf } from '../courses/assignments/assignment-rules.ts';
import { auditing } from '../courses/audit.ts';
import {
  refuseOthersRepository,
  registeredRepositories,
  rosterHasRepositories,
} from '../courses/repositories/repository-owners.ts';
import { lockAuthors } from '../courses/roster/authors.ts';
import { lifecycleOf, requirePublished } from '../courses/states.ts';
import { updateStandings } from '../grades/standings/update-standings.ts';
import { backlogOf } from '../queue/turns.ts';
import type { Database, Transaction } from '../storage/database.ts';
import { Declined } from '../storage/declined.ts';
import type { Assignment } from '../storage/generated/client.ts';
import type { Job } from '../storage/job-queues.ts';
import { queryTogether } from '../storage/json-queries.ts';
import { type SavedFile, type Upload, withSavedFile } from '../storage/saved-files.ts';
import { admit, whyClosed } from './admission.ts';
import { type Limits, refuseIfBacklogged } from './back-pressure.ts';
import { type KeptReport, keptReportKey, keptReportOf, readKeptReport } from './kept-report.ts';

export interface NewSubmission {
  assignment: Assignment;
  student: string;
  /** Empty for an upload. */
  repoUrl: string;
  ref: string | null;
  /** The stored file that is handed in instead of a repository. */
  upload?: SavedFile | undefined;
  deliveryId: string | null;
  /** Whether `deliveryId` is an Idempotency-Key, which may not be used again for a different hand-in. */
  mustRepeatExactly?: boolean;
  report?: Upload | undefined;
  reportOnly?: boolean | undefined;
  /** The person who sent the submission. Absent when a webhook did. */
  actorId?: number | undefined;
  /** The time by which deadlines are judged. Default: now. */
  receivedAt?: Date | undefined;
  /** The backlog limits. They are given only for a sender who can be told to come back later. */
  limits?: Limits | undefined;
}

/** A submission's id, and the jobs that were added and have to be queued. */
export interface Accepted {
  id: string;
  added: Job[];
  statusEpoch: number;
}

async function deliveredAs(tx: Transaction, given: NewSubmission, file?: SavedFile): Promise<Accepted | null> {
  const { deliveryId, repoUrl, ref, reportOnly = false } = given;
  const earlier = deliveryId === null ? null : await tx.submission.findUnique({ where: { deliveryId } });
  if (!earlier) return null;
  const { id, receivedAt, statusEpoch } = earlier;
  if (given.mustRepeatExactly) {
    const report = await tx.report.findFirst({ where: { submissionId: id, number: 1, receivedAt } });
    const isSameCode = earlier.repoUrl === repoUrl && earlier.ref === ref && earlier.reportOnly === reportOnly;
    const sent = report?.requestKey === keptReportKey ? null : report;
    const isSameUpload = earlier.uploadDigest === (given.upload?.digest ?? null);
    if (!isSameCode || !isSameUpload || sent?.digest !== file?.digest) throw new Declined('key-reused');
  }
  return { id, added: [], statusEpoch };
}

/** Stores nothing, and returns the kept report instead, when one has to be copied first. `copy` is that copy. */
async function insertSubmission(
  tx: Transaction,
  given: NewSubmission,
  receivedAt: Date,
  { sent, copy }: { sent?: SavedFile; copy?: SavedFile },
): Promise<Accepted | KeptReport> {
  const { assignment, student, repoUrl, ref, upload, deliveryId, reportOnly = false, actorId } = given;
  const { studentId, authors } = await lockAuthors(tx, assignment, student);
  // A repeated event is recognised before the rules are applied, because it might no longer meet them.
  const repeated = await deliveredAs(tx, given, sent);
  if (repeated) return repeated;
  const rubrics: RubricId[] = [];
  if (!reportOnly) rubrics.push('code');
  if (reportOnly || sent) rubrics.push('profiling');
  const [exceptions, inRoster, registeredAuthors, { runs, lastTurn }, kept, lifecycle] = await queryTogether(
    tx,
    exceptionsOf(assignment.id, [studentId]),
    rosterHasRepositories(assignment.courseId),
    registeredRepositories(assignment.courseId, authors),
    backlogOf(studentId),
    keptReportOf(assignment.id, studentId),
    lifecycleOf(assignment.id),
  );
  requirePublished(...lifecycle);
  const studentRules = studentRulesOf(rulesOf(assignment), exceptions.map(exceptionFrom));
  const terms = await admit(tx, assignment, studentId, studentRules, rubrics, receivedAt);
  if (!upload) await refuseOthersRepository(tx, assignment, repoUrl, { authors: registeredAuthors, inRoster });
  if (given.limits) refuseIfBacklogged(given.limits, runs, terms, receivedAt);
  const file = sent ?? copy;
  if (!file && kept && !(await whyClosed(tx, assignment, studentId, studentRules, 'profiling', receivedAt)))
    return kept;

  // Version 7, like the ids that Prisma generates, because the code relies on submission ids sorting by time.
  const submissionId = uuidV7();
  const cause = { kind: 'submitted', actorId, submissionId } as const;
  const detail = upload ? { name: upload.name, reportOnly } : { repoUrl, ref, reportOnly };
  const entries = authors.map((personId) => ({ ...cause, studentId: personId, detail }));
  const [run] = await tx.$queryRaw<Job[]>`/* prepared */
    WITH submission AS (
      INSERT INTO "Submission" (id, "assignmentId", "studentId", "repoUrl", ref, "deliveryId", "reportOnly", "receivedAt",
        "uploadName", "uploadDigest", "uploadId")
      VALUES (${submissionId}::uuid, ${assignment.id}, ${studentId}, ${repoUrl}, ${ref}, ${deliveryId}, ${reportOnly},
        ${receivedAt.toISOString()}::text::timestamp,
        ${upload?.name ?? null}::text, ${upload?.digest ?? null}::text, ${upload?.fileId ?? null}::uuid)
      ON CONFLICT ("deliveryId") DO NOTHING RETURNING id
    ), authorship AS (
      INSERT INTO "Authorship" ("submissionId", "personId") SELECT id, unnest(${authors}::int[]) FROM submission
    ), trail AS (
      ${auditing(assignment, entries)} WHERE EXISTS (SELECT FROM submission)
    )
    INSERT INTO "Run" ("submissionId", number, step, turn, seed, "createdAt")
    SELECT id, 1, 'checkout', ${lastTurn + 1}::int, ${randomBytes(16).toString('hex')}::text, now() AT TIME ZONE 'UTC'
    FROM submission
    RETURNING id, "submissionId"::text, step::text, lane::text, architecture, turn`;
  if (!run) {
    const { id, statusEpoch } = await tx.submission.findFirstOrThrow({ where: { deliveryId } });
    return { id, added: [], statusEpoch };
  }
  const requestKey = copy ? keptReportKey : null;
  if (file) await tx.report.createMany({ data: { ...file, submissionId, number: 1, receivedAt, requestKey } });
  await updateStandings(tx, assignment.id, authors, cause);
  return { id: submissionId, added: [run], statusEpoch: 0 };
}

/**
 * Stores a submission and its first run, or throws `Declined` or `Backlogged`. A repeated `deliveryId` returns the
 * submission that it made the first time. One with no report takes the PDF of a hand-in that could not be fetched.
 */
export async function createSubmission(db: Database, given: NewSubmission): Promise<Accepted> {
  const { receivedAt = new Date() } = given;
  // An LMS passes on whatever was attached, and a PDF that nobody asked for must not stop the code.
  const report = given.assignment.hasReport ? given.report : undefined;
  async function commit(files: { sent?: SavedFile; copy?: SavedFile }): Promise<Accepted> {
    const result = await db.$transaction((tx) => insertSubmission(tx, given, receivedAt, files));
    if ('added' in result) return result;
    return withSavedFile(db, await readKeptReport(db, result), (copy) => commit({ copy }));
  }
  return report ? withSavedFile(db, report, (sent) => commit({ sent })) : commit({});
}
