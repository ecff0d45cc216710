import { digestOf, rubricOf } from '../../courses/assignments/assignment-rules.ts';
import { type Database, lockPeople, lockSubmission } from '../../storage/database.ts';
import type { Batch } from '../../storage/generated/client.ts';
import type { Job } from '../../storage/job-queues.ts';
import { updateStandings } from '../standings/update-standings.ts';
import { addGrade, currentGrade, currentGrades, scoredIn } from '../stored-grades.ts';
import { addRunWithin } from './regrades.ts';

/** The submissions that a batch has yet to handle, in one list for each student. */
export async function waitingItems(db: Database, batchId: number): Promise<string[][]> {
  const submissions = await db.submission.findMany({
    where: { batchItems: { some: { batchId, status: 'waiting' } } },
    select: { id: true, studentId: true },
    orderBy: { id: 'asc' },
  });
  const lists = new Map<number, string[]>();
  for (const { id, studentId } of submissions) lists.set(studentId, [...(lists.get(studentId) ?? []), id]);
  return [...lists.values()];
}

/** Adds the run for one item of a bulk regrade. An item that was cancelled, or has a run under way, gets none. */
export function regradeItem(
  db: Database,
  { id: batchId, authorId, reason }: Batch,
  submissionId: string,
): Promise<Job[]> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    const where = { batchId, submissionId };
    const { count } = await tx.batchItem.updateMany({
      where: { ...where, status: 'waiting' },
      data: { status: 'skipped' },
    });
    if (count === 0) return [];
    const beforeGradeId = (await currentGrade(tx, submissionId))?.id;
    const jobs = await addRunWithin(tx, submissionId, { inBulk: true, actorId: authorId, reason });
    await tx.batchItem.updateMany({
      where,
      data: { beforeGradeId, ...(jobs[0] && { status: 'handled', runId: jobs[0].id }) },
    });
    return jobs;
  });
}

/**
 * Rescores all of one student's submissions in one transaction, so that the best is never picked across two rubrics.
 */
export function rescoreItems(db: Database, batch: Batch, submissionIds: string[]): Promise<void> {
  return db.$transaction(async (tx) => {
    const authors = await tx.authorship.findMany({ where: { submissionId: { in: submissionIds } } });
    const people = authors.map(({ personId }) => personId);
    await lockPeople(tx, people);
    const digest = digestOf(await rubricOf(tx, batch.assignmentId));
    for (const submissionId of submissionIds) {
      const before = await currentGrades(tx, submissionId);
      for (const grade of before) if (grade.rubricDigest !== digest) await addGrade(tx, scoredIn(grade));
      const afterGradeId = (await currentGrade(tx, submissionId))?.id;
      await tx.batchItem.updateMany({
        where: { batchId: batch.id, submissionId, status: 'waiting' },
        data: { status: afterGradeId ? 'handled' : 'skipped', beforeGradeId: before[0]?.id, afterGradeId },
      });
    }
    await updateStandings(tx, batch.assignmentId, people, {
      kind: 'rescored',
      actorId: batch.authorId,
      reason: batch.reason,
    });
  });
}
