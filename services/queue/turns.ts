import type { Database, Transaction } from '../storage/database.ts';
import { Prisma } from '../storage/generated/client.ts';
import type { Step } from '../storage/generated/enums.ts';
import type { Job } from '../storage/job-queues.ts';
import { type JsonQuery, queryTogether } from '../storage/json-queries.ts';
import { jobFields, unfinishedStatuses } from './run-status.ts';

/** The turn of every run of a bulk regrade: after any that a student could reach. */
export const bulkTurn = 1_000_000;

/** A slow Git server holds a checkout for minutes, so one student gets fewer than half of a worker's default 8. */
export const checkoutsEach = 3;

/** A student's unfinished runs, with their team's and without those of a bulk regrade. */
export const backlogOf = (studentId: number): JsonQuery<{ runs: number; lastTurn: number }> => ({
  sql: Prisma.sql`(
    SELECT json_build_object('runs', count(*), 'lastTurn', coalesce(max(r.turn), 0))
    FROM "Authorship" a, LATERAL (
      SELECT status, turn FROM "Run" WHERE "submissionId" = a."submissionId" ORDER BY number DESC LIMIT 1
    ) r
    WHERE a."personId" = ${studentId} AND r.status IN ('queued', 'running') AND r.turn < ${bulkTurn})`,
});

/**
 * The turn of a student's next run: 1 if they have none unfinished, and otherwise the one after their last. However
 * many runs one student adds, only their first can be ahead of another student's first. The caller holds the student's lock.
 */
export async function nextTurn(tx: Transaction, studentId: number): Promise<number> {
  const [{ lastTurn }] = await queryTogether(tx, backlogOf(studentId));
  return lastTurn + 1;
}

/**
 * What a queue's order cannot do: keep one student's checkouts from filling a worker, and keep the builds that only a
 * GPU may take, which have a queue of their own, behind lower turns in the other. A run that gives way is queued again
 * by `heldCheckouts` or by a reconciler.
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

/** The student's next checkouts, which may have given way to the one that has just ended. */
export function heldCheckouts(tx: Transaction, personId: number): Promise<Job[]> {
  return tx.run.findMany({
    where: { status: { in: unfinishedStatuses }, step: 'checkout', submission: { authors: { some: { personId } } } },
    orderBy: [{ turn: 'asc' }, { id: 'asc' }],
    take: checkoutsEach,
    select: jobFields,
  });
}

/**
 * The waiting readings, of everyone or of one submission's student, each with its place among that student's as its
 * turn. Those of a bulk regrade wait behind all others, unless the report came after the run.
 */
export function queuedReportJobs(tx: Transaction, besideSubmission: string | null): Promise<Job[]> {
  return tx.$queryRaw`
    SELECT id, "submissionId"::text, 'report' AS step, NULL AS lane, NULL AS architecture,
      CASE WHEN bulk THEN ${bulkTurn}::int ELSE row_number() OVER (PARTITION BY "studentId", bulk ORDER BY id)::int END AS turn
    FROM (
      SELECT reading.id, r."submissionId", s."studentId",
        r.turn >= ${bulkTurn} AND coalesce(report."receivedAt" <= r."createdAt", true) AS bulk
      FROM "Reading" reading
      JOIN "Run" r ON r.id = reading."runId"
      JOIN "Submission" s ON s.id = r."submissionId"
      LEFT JOIN "Report" report ON report."submissionId" = s.id AND report.number = reading."reportNumber"
      WHERE reading.status = 'queued' AND (${besideSubmission}::uuid IS NULL
        OR s."studentId" = (SELECT "studentId" FROM "Submission" WHERE id = ${besideSubmission}::uuid))
    ) waiting
    ORDER BY id`;
}
