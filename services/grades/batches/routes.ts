import type { ApiContext } from '../../http/context.ts';
import { enqueue } from '../../http/context.ts';
import type { Serve } from '../../http/router.ts';
import { selectSubmissions } from '../gradebook/selection.ts';
import { findBatchProgress, listBatches, readBatchProgress, viewBatch } from './batch-progress.ts';
import type { NewBatch } from './batches.ts';
import { batchJob, cancelRegrade, createBatch } from './batches.ts';
import * as api from './contract.ts';

export function batchRoutes(serve: Serve, context: ApiContext): void {
  const { db } = context.store;

  serve(api.regradeMany, async ({ scope: { assignment, personId }, body, request }) => {
    const submissionIds = await selectSubmissions(db, assignment, body.submissions);
    const regrade: NewBatch = { kind: 'regrade', reason: body.reason, assignmentId: assignment.id, actorId: personId };
    const batch = await createBatch(db, regrade, submissionIds);
    enqueue(context, request, [batchJob(batch)]);
    return readBatchProgress(db, batch);
  });

  serve(api.listBatches, ({ scope }) => listBatches(db, scope.assignment.id));

  serve(api.getBatch, ({ scope, params }) => viewBatch(db, scope.assignment, params.batch));

  serve(api.cancelBatch, async ({ scope: { assignment, personId }, params }) => {
    const batch = await findBatchProgress(db, assignment.id, params.batch);
    await cancelRegrade(db, batch, personId);
    return findBatchProgress(db, assignment.id, batch.id);
  });
}
