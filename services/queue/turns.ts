import type { Database, Transaction } from '../storage/database.ts';
import { Prisma } from '../storage/generated/client.ts';
import type { Step } from '../storage/generated/enums.ts';
import type { Job } from '../storage/job-queues.ts';
import { type JsonQuery, queryTogether } from '../storage/json-queries.ts';
import { jobFields, unfinishedStatuses } from './run-status.ts';

/** The turn of every run in a bulk regrade. It is later than any turn that a student could reach. */
export const bulkTurn = 1_000_000;

/**
 * The most checkouts that one student may have running. A slow Git server can hold one for minutes, so this is under
 * half of a worker's default of 8.
 */
export const checkoutsEach = 3;

/** Counts the unfinished runs of a student and their team, and finds the last turn. Bulk regrades are left out. */
export const backlogOf = (studentId: number): JsonQuery<{ runs: number; lastTurn: number }> => ({
  sql: Prisma.sql`(
    SELECT json_build_object('runs', count(*), 'lastTurn', coalesce(max(r.turn), 0))
    FROM "Authorship" a, LATERAL (
      SELECT status, turn FROM "Run" WHERE "submissionId" = a."submissionId" ORDER BY number DESC LIMIT 1
    ) r
    WHERE a."personId" = ${studentId} AND r.status IN ('queued', 'running') AND r.turn < ${bulkTurn})`,
});

/**
 * The turn of a student's next run. Turns make the queue fair: lower turns are served first, and each student has one
 * run in each turn, so a flood from one student never gets ahead of another's first run. The caller holds the student's
 * lock.
 */
export async function nextTurn(tx: Transaction, studentId: number): Promise<number> {
  const [{ lastTurn }] = await queryTogether(tx, backlogOf(studentId));
  return lastTurn + 1;
}

/**
 * Whether a run must let others go first, for two cases that queue priority cannot express: a student already has
 * `checkoutsEach` earlier checkouts, or a GPU-only build would overtake a lower turn in the general build queue.
 * `heldCheckouts` or the reconciler queues the run again.
 */
export async function mustGiveWay(db: Database, runId: number, step: Step): Promise<boolean> {
  if (step === 'examine') return false;
  const rows: unknown[] = await (step === 'checkout'
    ? db.$queryRaw`
        SELECT 1 FROM "Run" own
        JOIN "Submission" s ON s.id = own."submissionId"
        JOIN "Authorship" a ON a."personId" = s."studentId"
        JOIN "Run" other ON other."submissionId" = a."submissionId"
        WHERE own.id = ${runId} AND other.status = 'queued' AND other.step = 'checkout'
          AND (other.turn, other.id) < (own.turn, own.id)
        OFFSET ${checkoutsEach - 1} LIMIT 1`
    : db.$queryRaw`
        SELECT 1 FROM "Run" own WHERE id = ${runId} AND status = 'queued' AND lane IS NOT NULL AND EXISTS (
          SELECT FROM "Run" WHERE status = 'queued' AND step = 'build' AND lane IS NULL AND turn < own.turn)`);
  return rows.length > 0;
}

/** The student's next checkouts, which may have been held back for the one that has just ended. */
export function heldCheckouts(tx: Transaction, personId: number): Promise<Job[]> {
  return tx.run.findMany({
    where: { status: { in: unfinishedStatuses }, step: 'checkout', submission: { authors: { some: { personId } } } },
    orderBy: [{ turn: 'asc' }, { id: 'asc' }],
    take: checkoutsEach,
    select: jobFields,
  });
}

/**
 * The queued report jobs of everyone, or of one submission's student. A job's turn is its position among that student's
 * jobs. Jobs of a bulk regrade go last, unless the report was handed in after the run was created.
 */
export function queuedReportJobs(tx: Transaction, besideSubmission: string | null): Promise<Job[]> {
  return tx.$queryRaw`
    SELECT id, "submissionId"::text, 'report' AS step, NULL AS lane, NULL AS architecture,
      CASE WHEN bulk THEN ${bulkTurn}::int ELSE row_number() OVER (PARTITION BY "studentId", bulk ORDER BY id)::int END AS turn
    FROM (
      SELECT report_job.id, r."submissionId", s."studentId",
        r.turn >= ${bulkTurn} AND coalesce(report."receivedAt" <= r."createdAt", true) AS bulk
      FROM "Reading" report_job
      JOIN "Run" r ON r.id = report_job."runId"
      JOIN "Submission" s ON s.id = r."submissionId"
      LEFT JOIN "Report" report ON report."submissionId" = s.id AND report.number = report_job."reportNumber"
      WHERE report_job.status = 'queued' AND (${besideSubmission}::uuid IS NULL
        OR s."studentId" = (SELECT "studentId" FROM "Submission" WHERE id = ${besideSubmission}::uuid))
    ) waiting
    ORDER BY id`;
}
