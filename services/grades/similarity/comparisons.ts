import { namesIn } from '../../courses/names.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment, Batch } from '../../storage/generated/client.ts';
import type { Job } from '../../storage/job-queues.ts';
import { readBatchProgress } from '../batches/batch-progress.ts';
import { batchJob, createBatch } from '../batches/batches.ts';
import { classStandings } from '../gradebook/selection.ts';
import type { Similarity } from './contract.ts';
import { similarPairSchema } from './contract.ts';

const latestComparison = (db: Database, assignmentId: number): Promise<Batch | null> =>
  db.batch.findFirst({ where: { assignmentId, kind: 'similarity' }, orderBy: { id: 'desc' } });

/** Starts a comparison of the code that counts, unless one is under way. The caller queues `jobs`. */
export async function startComparison(
  db: Database,
  { assignment, personId }: AssignmentScope,
): Promise<{ batch: Batch; jobs: Job[] }> {
  const latest = await latestComparison(db, assignment.id);
  if (latest?.status === 'queued') return { batch: latest, jobs: [] };
  const standings = await classStandings(db, assignment, ['code']);
  const counting = new Set(standings.flatMap(({ counted }) => counted?.submission ?? []));
  const batch = await createBatch(db, { kind: 'similarity', assignmentId: assignment.id, actorId: personId }, [
    ...counting,
  ]);
  return { batch, jobs: [batchJob(batch)] };
}

export async function viewLatestComparison(db: Database, assignment: Assignment): Promise<Similarity> {
  const batch = await latestComparison(db, assignment.id);
  const pairs = similarPairSchema.array().parse(batch?.result ?? []);
  const authors = await db.authorship.findMany({
    where: { submissionId: { in: pairs.flatMap(({ left, right }) => [left, right]) } },
  });
  const authorIds = authors.map(({ personId }) => personId);
  const named = await namesIn(db, assignment.courseId, authorIds);
  const sideOf = (submission: string) => ({
    submission,
    authors: authors.filter(({ submissionId }) => submissionId === submission).map(({ personId }) => named(personId)),
  });
  const progress = batch && (await readBatchProgress(db, batch));
  const skipped = progress?.items.filter(({ status }) => status === 'skipped') ?? [];
  return {
    batch: progress,
    leftOut: skipped.map(({ submission }) => submission),
    pairs: pairs.map((pair) => ({ ...pair, left: sideOf(pair.left), right: sideOf(pair.right) })),
  };
}
