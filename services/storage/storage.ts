import type { Database } from './database.ts';
import type { DatabaseWatch } from './database-watch.ts';
import type { Queues } from './job-queues.ts';

/** The database and the queues, embedded or on servers, with the schema up to date. */
export interface Storage {
  db: Database;
  queues: Queues;
  queuesConnected(): boolean;
  /** Starts watching for outages. The caller must close the watch. */
  watchDatabase(): DatabaseWatch;
  close(): Promise<void>;
}
