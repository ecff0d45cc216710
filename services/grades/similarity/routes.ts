import type { ApiContext } from '../../http/context.ts';
import { enqueue } from '../../http/context.ts';
import type { Serve } from '../../http/router.ts';
import { readBatchProgress } from '../batches/batch-progress.ts';
import { startComparison, viewLatestComparison } from './comparisons.ts';
import * as api from './contract.ts';

export function similarityRoutes(serve: Serve, context: ApiContext): void {
  const { db } = context.store;

  serve(api.compareCode, async ({ scope, request }) => {
    const { batch, jobs } = await startComparison(db, scope);
    enqueue(context, request, jobs);
    return readBatchProgress(db, batch);
  });

  serve(api.getSimilarity, ({ scope }) => viewLatestComparison(db, scope.assignment));
}
