import type { PinnedHandIn } from '../../core/course/superseding.ts';
import type { Transaction } from '../storage/database.ts';
import { Prisma } from '../storage/generated/client.ts';
import { type JsonQuery, queryTogether, rowsOf } from '../storage/json-queries.ts';
import { idsIn } from '../storage/prepared.ts';

export interface StoredHandIn extends PinnedHandIn {
  studentId: number;
  authors: number[];
  /** Whether the commit has been fetched and the first run has not ended. */
  awaitsFirstGrade: boolean;
}

/** These people's submissions as the course rules need them, oldest first. Grades that are held do not count yet. */
export const handInsOf = (assignmentId: number, personIds: number[]): JsonQuery<StoredHandIn[]> =>
  rowsOf(Prisma.sql`
    SELECT s.id::text, s."studentId", s."reportOnly", s."codeDigest", s."pdfDigest", s.commit IS NOT NULL AS pinned,
      run.number = 1 AND run.status IN ('queued', 'running') AND run.step <> 'checkout' AS "awaitsFirstGrade",
      (extract(epoch FROM s."receivedAt") * 1000)::float8 AS "receivedAt",
      (SELECT json_agg("personId") FROM "Authorship" WHERE "submissionId" = s.id) AS authors,
      CASE
        WHEN run.status IN ('queued', 'running') OR EXISTS (
          SELECT FROM "Run" r JOIN "Reading" report_job ON report_job."runId" = r.id
          WHERE r."submissionId" = s.id AND report_job.status = 'queued'
        ) THEN 'pending'
        WHEN run.status IN ('graded', 'superseded') THEN run.status::text
        WHEN run.failure->>'code' IN ('grader-fault', 'credential-refused') THEN 'our-fault'
        ELSE 'refused'
      END AS progress,
      (SELECT coalesce(json_agg(json_build_object(
          'number', number, 'receivedAt', (extract(epoch FROM "receivedAt") * 1000)::float8
        ) ORDER BY number), '[]') FROM "Report" WHERE "submissionId" = s.id AND number > 0) AS uploads,
      (SELECT coalesce(json_agg(json_build_object(
          'reportNumber', g."reportNumber",
          'code', json_build_object(
            'gradeId', c.id, 'reportState', g."reportState", 'provisional', c.provisional,
            'points', c."codePoints", 'pointsIfResolved', c."codeIfResolved", 'needsReview', c."codeReview",
            'unmarked', c."codeUnmarked", 'accepted', NOT c."codeUnmarked"
              AND EXISTS (SELECT FROM "Acceptance" a WHERE a."runId" = c."runId" AND a.rubric = 'code')),
          'profiling', json_build_object(
            'gradeId', g.id, 'reportState', g."reportState", 'provisional', g.provisional,
            'points', g."profilingPoints", 'pointsIfResolved', g."profilingIfResolved",
            'needsReview', g."profilingReview",
            'unmarked', g."profilingUnmarked", 'accepted', NOT g."profilingUnmarked" AND EXISTS (SELECT FROM "Acceptance" a
              WHERE a."runId" = g."runId" AND a.rubric = 'profiling' AND a."reportNumber" = g."reportNumber"))
        ) ORDER BY g."reportNumber"), '[]')
        FROM (
          SELECT DISTINCT ON ("reportNumber") * FROM "Grade" WHERE "submissionId" = s.id AND NOT "profilingHeld"
          ORDER BY "reportNumber" DESC, "runId" DESC, id DESC
        ) g, (
          SELECT * FROM "Grade" WHERE "submissionId" = s.id AND NOT "codeHeld"
          ORDER BY "reportNumber" DESC, "runId" DESC, id DESC LIMIT 1
        ) c) AS grades
    FROM "Submission" s
    JOIN LATERAL (
      SELECT number, status, step, failure FROM "Run" WHERE "submissionId" = s.id ORDER BY number DESC LIMIT 1
    ) run ON true
    WHERE s."assignmentId" = ${assignmentId}
      AND s.id IN (SELECT "submissionId" FROM "Authorship" WHERE "personId" = ANY(${idsIn(personIds)}))
    ORDER BY s."receivedAt", s.id`);

export async function readHandIns(tx: Transaction, assignmentId: number, personIds: number[]): Promise<StoredHandIn[]> {
  const [handIns] = await queryTogether(tx, handInsOf(assignmentId, personIds));
  return handIns;
}

export function byAuthor(handIns: StoredHandIn[]): Map<number, StoredHandIn[]> {
  const own = new Map<number, StoredHandIn[]>();
  for (const handIn of handIns) {
    for (const author of handIn.authors) own.set(author, [...(own.get(author) ?? []), handIn]);
  }
  return own;
}
