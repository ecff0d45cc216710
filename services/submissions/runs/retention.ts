import type { Retention } from '../../runtime/config.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import { Prisma } from '../../storage/generated/client.ts';

/**
 * Selects the submissions whose files may be removed: nothing has happened to them since `before`, and no grade rests
 * on them. While anything is unresolved for an author, another attempt may yet come to count, so all of that author's
 * submissions are kept.
 */
const expendable = (before: Date) => Prisma.sql`
  SELECT s.id::text FROM "Submission" s
  -- A submission's files are removed together, so any one of them tells. One that could not be fetched has only reports.
  JOIN "Artefact" kept ON kept.id = COALESCE(s."sourceId", s."uploadId",
    (SELECT "fileId" FROM "Report" WHERE "submissionId" = s.id LIMIT 1))
  WHERE kept."removedAt" IS NULL AND s."receivedAt" < ${before} AND NOT s."awaitsGpu"
    -- What is in the bin has to come back whole.
    AND NOT (SELECT a.deleted OR c.deleted FROM "Assignment" a JOIN "Course" c ON c.id = a."courseId"
      WHERE a.id = s."assignmentId")
    AND NOT EXISTS (SELECT FROM "Grade" WHERE "submissionId" = s.id AND "createdAt" >= ${before})
    AND NOT EXISTS (SELECT FROM "Run" r WHERE r."submissionId" = s.id AND (
      r.status IN ('queued', 'running') OR r."finishedAt" >= ${before}
      -- A change of rules can still have a superseded submission graded.
      OR (r.status = 'superseded' AND NOT EXISTS (SELECT FROM "Grade" WHERE "submissionId" = s.id))
      OR EXISTS (SELECT FROM "Reading" WHERE "runId" = r.id AND status = 'queued')))
    AND NOT EXISTS (SELECT FROM "Batch" b JOIN "BatchItem" item ON item."batchId" = b.id
      WHERE b.status = 'queued' AND item."submissionId" = s.id)
    AND NOT EXISTS (SELECT FROM "Comparison" c JOIN "ComparisonItem" item ON item."comparisonId" = c.id
      WHERE c.status = 'queued' AND item."submissionId" = s.id)
    AND NOT EXISTS (SELECT FROM "Authorship" author WHERE author."submissionId" = s.id AND (
      EXISTS (SELECT FROM "Standing" WHERE "assignmentId" = s."assignmentId" AND "personId" = author."personId" AND (
        body->'counted'->>'submission' = s.id::text OR body->>'review' IS NOT NULL OR body->>'pending' = 'true'
        OR body->>'state' = 'held' OR "recheckAt" IS NOT NULL))
      OR EXISTS (SELECT FROM "Exception" WHERE "assignmentId" = s."assignmentId" AND "personId" = author."personId"
        AND "chosenSubmissionId" = s.id)
      OR EXISTS (SELECT FROM "Authorship" other
        JOIN "RegradeRequest" request ON request."submissionId" = other."submissionId" AND request."answeredAt" IS NULL
        WHERE other."personId" = author."personId")
      -- The LMS may still hold the grade of an earlier attempt.
      OR EXISTS (SELECT FROM "Link" link JOIN "Parcel" message ON message."linkId" = link.id
        WHERE link."assignmentId" = s."assignmentId" AND message."personId" = author."personId"
          AND message.subject = 'grade' AND message.state IN ('pending', 'failed'))))`;

async function remove(tx: Transaction, where: Prisma.ArtefactWhereInput): Promise<void> {
  await tx.artefactChunk.deleteMany({ where: { artefact: where } });
  await tx.artefact.updateMany({ where, data: { removedAt: new Date() } });
}

async function removeAttempts(db: Database, before: Date, signal?: AbortSignal): Promise<number> {
  let removed = 0;
  for (const { id } of await db.$queryRaw<{ id: string }[]>(expendable(before))) {
    if (signal?.aborted) break;
    await db.$transaction(async (tx) => {
      // The check is repeated under the lock, in case a regrade, an upload or a choice of attempt came meanwhile.
      await lockSubmission(tx, id);
      if ((await tx.$queryRaw<unknown[]>`${expendable(before)} AND s.id = ${id}::uuid`).length === 0) return;
      const { sourceId, uploadId, reports } = await tx.submission.findUniqueOrThrow({
        where: { id },
        include: { reports: true },
      });
      // An upload that could not be opened has no source, and is itself the student's work.
      const files = [sourceId, uploadId, ...reports.map(({ fileId }) => fileId)].filter((file) => file !== null);
      await remove(tx, { id: { in: files } });
      await tx.reportPage.deleteMany({ where: { submissionId: id } });
      removed++;
    });
  }
  return removed;
}

async function removeStudies(db: Database, before: Date, signal?: AbortSignal): Promise<number> {
  const old = { status: 'graded', finishedAt: { lt: before }, buildId: { not: null } } as const;
  const failure = { status: 'failed', failure: 'No worker took it in time' } as const;
  await db.$transaction([
    db.study.updateMany({ where: { status: 'queued', run: old }, data: { ...failure, failedAt: new Date() } }),
    // A comparison that waited for ever would keep the sources of its submissions for ever.
    db.comparison.updateMany({ where: { status: 'queued', createdAt: { lt: before } }, data: failure }),
    // The next sweep deletes the builds, once no run refers to them.
    db.run.updateMany({ where: old, data: { buildId: null } }),
  ]);
  const outsideBin = { submission: { assignment: { deleted: false, course: { deleted: false } } } };
  const profiles = await db.artefact.findMany({
    where: { removedAt: null, createdAt: { lt: before }, study: { run: outsideBin } },
    select: { id: true },
  });
  let removed = 0;
  for (const { id } of profiles) {
    if (signal?.aborted) break;
    await db.$transaction((tx) => remove(tx, { id }));
    removed++;
  }
  return removed;
}

/** Removes files past their time, and says how many. Grades, evidence and the audit trail are never removed. */
export async function applyRetention(
  db: Database,
  { attemptsMs, studiesMs }: Retention,
  signal?: AbortSignal,
): Promise<{ attempts: number; profiles: number }> {
  const ago = (ms: number) => new Date(Date.now() - ms);
  return {
    attempts: attemptsMs === null ? 0 : await removeAttempts(db, ago(attemptsMs), signal),
    profiles: studiesMs === null ? 0 : await removeStudies(db, ago(studiesMs), signal),
  };
}
