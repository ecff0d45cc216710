import { addRunWithin } from '../../grades/batches/regrades.ts';
import { currentGrade } from '../../grades/stored-grades.ts';
import { hasRemovedFiles } from '../../storage/artefacts.ts';
import { type Database, lockSubmission } from '../../storage/database.ts';
import type { Job } from '../../storage/job-queues.ts';

/**
 * Marks a provisional grade to be redone on a GPU. No run is added yet: one that might wait for weeks would keep
 * the submission `queued` and stand in the way of a regrade.
 */
export function askForGpuRerun(
  db: Database,
  id: string,
): Promise<'done' | 'not-graded' | 'not-provisional' | 'files-removed'> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, id);
    const grade = await currentGrade(tx, id);
    if (!grade) return 'not-graded';
    if (!grade.provisional) return 'not-provisional';
    if (await hasRemovedFiles(tx, id)) return 'files-removed';
    await tx.submission.update({ where: { id }, data: { awaitsGpu: true } });
    return 'done';
  });
}

/** Turns each request for a GPU rerun into a run that only the gpu lane takes. A run under way is allowed to finish. */
export async function startGpuReruns(db: Database): Promise<Job[]> {
  const marked = await db.submission.findMany({
    where: { awaitsGpu: true },
    select: { id: true },
    orderBy: { id: 'asc' },
  });
  const jobs: Job[] = [];
  for (const { id } of marked) {
    await db.$transaction(async (tx) => {
      await lockSubmission(tx, id);
      if ((await tx.submission.count({ where: { id, awaitsGpu: true } })) === 0) return;
      const added = await addRunWithin(tx, id, { lane: 'gpu' });
      if (added.length > 0) await tx.submission.update({ where: { id }, data: { awaitsGpu: false } });
      jobs.push(...added);
    });
  }
  return jobs;
}
