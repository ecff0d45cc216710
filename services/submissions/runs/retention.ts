import type { Retention } from '../../runtime/config.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import { Prisma } from '../../storage/generated/client.ts';

/**
 * Submissions that nothing has happened to since `before` and that nothing rests on. While anything is open for one of
 * its authors, another attempt of theirs may yet come to count, so all of them are spared.
 */
const expendable = (before: Date) => Prisma.sql`
  SELECT s.id::text FROM "Submission" s JOIN "Artefact" source ON source.id = s."sourceId"
  WHERE source."removedAt" IS NULL AND s."receivedAt" < ${before} AND NOT s."awaitsGpu"
    AND NOT EXISTS (SELECT FROM "Grade" WHERE "submissionId" = s.id AND "createdAt" >= ${before})
    AND NOT EXISTS (SELECT FROM "Run" r WHERE r."submissionId" = s.id AND (
      r.status IN ('queued', 'running') OR r."finishedAt" >= ${before}
      -- A change of rules can still have it graded.
      OR (r.status = 'superseded' AND NOT EXISTS (SELECT FROM "Grade" WHERE "submissionId" = s.id))
      OR EXISTS (SELECT FROM "Reading" WHERE "runId" = r.id AND status = 'queued')))
    AND NOT EXISTS (SELECT FROM "Batch" b JOIN "BatchItem" item ON item."batchId" = b.id
      WHERE b.status = 'queued' AND item."submissionId" = s.id)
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
      OR EXISTS (SELECT FROM "Link" link JOIN "Parcel" parcel ON parcel."linkId" = link.id
        WHERE link."assignmentId" = s."assignmentId" AND parcel."personId" = author."personId"
          AND parcel.subject = 'grade' AND parcel.state IN ('pending', 'failed'))))`;

async function remove(tx: Transaction, where: Prisma.ArtefactWhereInput): Promise<void> {
  await tx.artefactChunk.deleteMany({ where: { artefact: where } });
  await tx.artefact.updateMany({ where, data: { removedAt: new Date() } });
}

async function removeAttempts(db: Database, before: Date, signal?: AbortSignal): Promise<number> {
  let removed = 0;
  for (const { id } of await db.$queryRaw<{ id: string }[]>(expendable(before))) {
    if (signal?.aborted) break;
    await db.$transaction(async (tx) => {
      // Asked again under the lock that a regrade, an upload or a choice of attempt takes.
      await lockSubmission(tx, id);
      if ((await tx.$queryRaw<unknown[]>`${expendable(before)} AND s.id = ${id}::uuid`).length === 0) return;
      const { sourceId, reports } = await tx.submission.findUniqueOrThrow({
        where: { id },
        include: { reports: true },
      });
      await remove(tx, { id: { in: [...reports.map(({ fileId }) => fileId), ...(sourceId ? [sourceId] : [])] } });
      await tx.reportPage.deleteMany({ where: { submissionId: id } });
      removed++;
    });
  }
  return removed;
}

async function removeStudies(db: Database, before: Date, signal?: AbortSignal): Promise<number> {
  const old = { status: 'graded', finishedAt: { lt: before }, buildId: { not: null } } as const;
  const failure = { status: 'failed', failure: 'No worker took it in time', failedAt: new Date() } as const;
  await db.$transaction([
    db.study.updateMany({ where: { status: 'queued', run: old }, data: failure }),
    // The builds go with the next sweep.
    db.run.updateMany({ where: old, data: { buildId: null } }),
  ]);
  const profiles = await db.artefact.findMany({
    where: { removedAt: null, createdAt: { lt: before }, study: { isNot: null } },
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
