import { namesIn } from '../../courses/names.ts';
import { unknown } from '../../http/errors.ts';
import type { Database } from '../../storage/database.ts';
import type { Assignment, Batch } from '../../storage/generated/client.ts';
import type { BatchItemView, BatchView } from './contract.ts';

type Points = { code: number; profiling: number } | null;

export interface ItemProgress {
  submission: string;
  studentId: number;
  status: 'waiting' | 'running' | 'done' | 'failed' | 'skipped' | 'cancelled';
  before: Points;
  after: Points;
}

export interface BatchProgress extends Pick<Batch, 'id' | 'kind' | 'reason'> {
  status: 'running' | 'done' | 'cancelled' | 'failed';
  createdAt: string;
  total: number;
  finished: number;
  items: ItemProgress[];
}

function statusOf(
  { status, cancelled }: Pick<Batch, 'status' | 'cancelled'>,
  areItemsFinished: boolean,
): BatchProgress['status'] {
  if (status === 'failed') return 'failed';
  if (!areItemsFinished) return 'running';
  if (cancelled) return 'cancelled';
  return status === 'done' ? 'done' : 'running';
}

export async function readBatchProgress(db: Database, batch: Omit<Batch, 'result'>): Promise<BatchProgress> {
  const items = await db.$queryRaw<ItemProgress[]>`
    SELECT s.id::text AS submission, s."studentId",
      CASE
        WHEN item.status <> 'handled' THEN item.status::text
        WHEN run.status = 'queued' THEN 'waiting'
        WHEN run.status = 'failed' THEN 'failed'
        WHEN run.status = 'running' OR EXISTS (SELECT FROM "Reading" WHERE "runId" = run.id AND status = 'queued')
          THEN 'running'
        ELSE 'done'
      END AS status,
      (SELECT json_build_object('code', "codePoints", 'profiling', "profilingPoints")
        FROM "Grade" WHERE id = item."beforeGradeId") AS before,
      (SELECT json_build_object('code', g."codePoints", 'profiling', g."profilingPoints") FROM "Grade" g
        WHERE g."submissionId" = s.id AND (g.id = item."afterGradeId" OR g."runId" = item."runId")
        ORDER BY g."reportNumber" = old."reportNumber" DESC, g."reportNumber" DESC,
          g."reportState" = old."reportState" DESC, g.id LIMIT 1) AS after
    FROM "BatchItem" item
    JOIN "Submission" s ON s.id = item."submissionId"
    LEFT JOIN "Run" run ON run.id = item."runId"
    LEFT JOIN "Grade" old ON old.id = item."beforeGradeId"
    WHERE item."batchId" = ${batch.id} ORDER BY s."studentId", s.id`;
  const finished = items.filter(({ status }) => status !== 'waiting' && status !== 'running').length;
  const status = statusOf(batch, finished === items.length);
  const { id, kind, reason, createdAt } = batch;
  return { id, kind, reason, status, createdAt: createdAt.toISOString(), total: items.length, finished, items };
}

export async function findBatchProgress(db: Database, assignmentId: number, id: number): Promise<BatchProgress> {
  const batch = await db.batch.findFirst({ where: { id, assignmentId }, omit: { result: true } });
  if (!batch) throw unknown('batch');
  return readBatchProgress(db, batch);
}

const mostListed = 50;

/** The latest regrades and rescores, newest first. */
export async function listBatches(db: Database, assignmentId: number): Promise<BatchProgress[]> {
  const where = { assignmentId, kind: { not: 'similarity' } } as const;
  const batches = await db.batch.findMany({ where, orderBy: { id: 'desc' }, take: mostListed });
  return Promise.all(batches.map((batch) => readBatchProgress(db, batch)));
}

export async function viewBatch(
  db: Database,
  assignment: Assignment,
  id: number,
): Promise<BatchView & { items: BatchItemView[] }> {
  const progress = await findBatchProgress(db, assignment.id, id);
  const studentIds = progress.items.map(({ studentId }) => studentId);
  const named = await namesIn(db, assignment.courseId, studentIds);
  return { ...progress, items: progress.items.map((item) => ({ ...item, student: named(item.studentId) })) };
}
