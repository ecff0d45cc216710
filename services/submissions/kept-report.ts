import { buffer } from 'node:stream/consumers';
import { chunksOf } from '../storage/artefacts.ts';
import type { Database } from '../storage/database.ts';
import { Prisma } from '../storage/generated/client.ts';
import type { JsonQuery } from '../storage/json-queries.ts';
import type { Upload } from '../storage/saved-files.ts';

export interface KeptReport {
  name: string;
  fileId: string;
}

/** Stands in a report's `requestKey` when the report was copied from an earlier submission, and not sent. */
export const keptReportKey = 'kept';

/** The PDF of a student's latest submission, if that submission failed before its repository was fetched. */
export const keptReportOf = (assignmentId: number, studentId: number): JsonQuery<KeptReport | null> => ({
  sql: Prisma.sql`(
    SELECT json_build_object('name', r.name, 'fileId', r."fileId")
    FROM (
      SELECT id, commit FROM "Submission" WHERE "assignmentId" = ${assignmentId} AND "studentId" = ${studentId}
      ORDER BY "receivedAt" DESC LIMIT 1
    ) latest
    JOIN "Report" r ON r."submissionId" = latest.id
    WHERE latest.commit IS NULL
      AND (SELECT "removedAt" FROM "Artefact" WHERE id = r."fileId") IS NULL
      AND (SELECT status FROM "Run" WHERE "submissionId" = latest.id ORDER BY number DESC LIMIT 1) = 'failed'
    ORDER BY r.number DESC LIMIT 1)`,
});

export const readKeptReport = async (db: Database, { name, fileId }: KeptReport): Promise<Upload> => ({
  name,
  bytes: await buffer(chunksOf(db, fileId)),
});
