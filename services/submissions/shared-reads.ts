import { type QueueOrder, watchQueueOrder } from '../queue/queue-order.ts';
import { coalesceReads } from '../storage/coalesce-reads.ts';
import type { Database } from '../storage/database.ts';
import { type Documents, keepDocuments } from './documents.ts';
import { readSubmissions, type SubmissionState } from './submission-state.ts';

/** The reads that a polling class makes all at once. Concurrent requests of one process share them. */
export interface SharedReads {
  submission(id: string): Promise<SubmissionState | undefined>;
  queueOrder(): Promise<QueueOrder>;
  documents: Documents;
}

declare module 'fastify' {
  interface FastifyInstance {
    reads: SharedReads;
  }
}

export const shareReads = (db: Database): SharedReads => ({
  submission: coalesceReads((ids) => readSubmissions(db, ids), 500),
  queueOrder: watchQueueOrder(db),
  documents: keepDocuments(db),
});
