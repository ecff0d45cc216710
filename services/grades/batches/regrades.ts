import { jobFields, unfinishedStatuses } from '../../queue/run-status.ts';
import { bulkTurn, nextTurn } from '../../queue/turns.ts';
import { hasRemovedFiles } from '../../storage/artefacts.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { Lane } from '../../storage/generated/enums.ts';
import type { Job } from '../../storage/job-queues.ts';
import { updateAuthorStandings } from '../standings/update-standings.ts';
import { currentGrade } from '../stored-grades.ts';

export interface Regrade {
  /** Default: the gpu lane for a grade that came from it, so that a regrade cannot make that grade provisional. */
  lane?: Lane;
  /** Replaces the last run's correction, or with null drops it. */
  hints?: string | null | undefined;
  /** A bulk run waits behind all ordinary runs, and is skipped instead of refused when its source has been removed. */
  inBulk?: boolean;
  actorId?: number | undefined;
  reason?: string | null;
}

/**
 * Adds a run on the stored source, unless one is under way. The seed is kept, so that a regrade tests the same data.
 * The caller holds the submission's lock.
 */
export async function addRunWithin(tx: Transaction, id: string, regrade: Regrade): Promise<Job[]> {
  const last = await tx.run.findFirstOrThrow({
    where: { submissionId: id },
    orderBy: { number: 'desc' },
    include: { submission: true },
  });
  const hints = regrade.hints === undefined ? last.hints : regrade.hints;
  if (unfinishedStatuses.includes(last.status)) {
    // A run under way cannot take a new correction, and the instructor must be told so.
    if (hints !== last.hints) throw new Declined('run-under-way');
    return [];
  }
  if (await hasRemovedFiles(tx, id)) {
    if (regrade.inBulk) return [];
    throw new Declined('files-removed');
  }
  const number = last.number + 1;
  const lane = regrade.lane ?? ((await currentGrade(tx, id))?.provisional === false ? 'gpu' : null);
  const run = await tx.run.create({
    data: {
      submissionId: id,
      number,
      step: last.submission.sourceId ? 'build' : 'checkout',
      lane,
      gpuOnly: lane === 'gpu',
      turn: regrade.inBulk ? bulkTurn : await nextTurn(tx, last.submission.studentId),
      seed: last.seed,
      hints,
    },
    select: jobFields,
  });
  const { actorId, reason } = regrade;
  await updateAuthorStandings(tx, id, { kind: 'regrade', actorId, reason }, { run: number, hints });
  return [run];
}

export function addRun(db: Database, id: string, regrade: Regrade = {}): Promise<Job[]> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, id);
    return addRunWithin(tx, id, regrade);
  });
}
