import { Refusal } from '../../http/errors.ts';
import { unfinishedStatuses } from '../../queue/run-status.ts';
import { type Database, lockSubmission, type Transaction } from '../../storage/database.ts';
import type { Batch } from '../../storage/generated/client.ts';
import type { BatchKind } from '../../storage/generated/enums.ts';
import type { Job } from '../../storage/job-queues.ts';
import { storableText } from '../../storage/storable.ts';
import { updateAuthorStandings } from '../standings/update-standings.ts';

export const batchJob = ({ id }: { id: number }): Job => ({
  id,
  submissionId: null,
  step: 'batch',
  lane: null,
  architecture: null,
  turn: 1,
});

export interface NewBatch {
  assignmentId: number;
  kind: BatchKind;
  actorId: number;
  reason?: string | undefined;
}

export async function addBatch(tx: Transaction, given: NewBatch, submissionIds: string[]): Promise<Batch> {
  const { assignmentId, kind, actorId: authorId, reason } = given;
  const batch = await tx.batch.create({
    data: { assignmentId, kind, authorId, reason: reason && storableText(reason) },
  });
  await tx.batchItem.createMany({ data: submissionIds.map((submissionId) => ({ batchId: batch.id, submissionId })) });
  return batch;
}

export function createBatch(db: Database, given: NewBatch, submissionIds: string[]): Promise<Batch> {
  return db.$transaction((tx) => addBatch(tx, given, submissionIds));
}

export async function waitingBatches(db: Database): Promise<Job[]> {
  const batches = await db.batch.findMany({
    where: { status: 'queued' },
    select: { id: true },
    orderBy: { id: 'asc' },
  });
  return batches.map(batchJob);
}

/** Counts a start of the batch's job. Null if the batch has already ended. */
export async function beginBatch(db: Database, id: number): Promise<Batch | null> {
  const where = { id, status: 'queued' } as const;
  const [started] = await db.batch.updateManyAndReturn({ where, data: { starts: { increment: 1 } } });
  return started ?? null;
}

export async function failBatch(db: Database, id: number, cause: string): Promise<void> {
  const data = { status: 'failed', failure: storableText(cause), failedAt: new Date() } as const;
  await db.batch.updateMany({ where: { id, status: 'queued' }, data });
}

/**
 * Cancels the items that have no run yet and deletes the unfinished runs. A worker that is busy with one then stops.
 */
export async function cancelRegrade(
  db: Database,
  { id: batchId, kind }: Pick<Batch, 'id' | 'kind'>,
  actorId: number,
): Promise<void> {
  if (kind !== 'regrade') {
    throw new Refusal(409, 'not-a-regrade', 'Only a regrade can be cancelled. To undo a rubric, put the old one back.');
  }

  let { count: dropped } = await db.batchItem.updateMany({
    where: { batchId, status: 'waiting' },
    data: { status: 'cancelled' },
  });
  const unfinished = { status: { in: unfinishedStatuses } };
  const runs = await db.run.findMany({ where: { ...unfinished, batchItem: { batchId } } });
  for (const { id, submissionId, number } of runs) {
    await db.$transaction(async (tx) => {
      await lockSubmission(tx, submissionId);
      if ((await tx.run.deleteMany({ where: { id, ...unfinished } })).count === 0) return;
      await tx.batchItem.updateMany({ where: { batchId, submissionId }, data: { status: 'cancelled' } });
      await updateAuthorStandings(tx, submissionId, { kind: 'batch-cancelled', actorId }, { run: number });
      dropped++;
    });
  }
  if (dropped > 0) await db.batch.update({ where: { id: batchId }, data: { cancelled: true } });
}
