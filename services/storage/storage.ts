import type { Database } from './database.ts';
import type { DatabaseWatch } from './database-watch.ts';
import type { Queues } from './job-queues.ts';

/** What either configuration provides, with its schema up to date. */
export interface Storage {
  db: Database;
  queues: Queues;
  queuesConnected(): boolean;
  /** The caller closes it. */
  watchDatabase(): DatabaseWatch;
  close(): Promise<void>;
}
