import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import pLimit from 'p-limit';
import { announceWorker, retireWorker, type WorkerStatus } from '../queue/worker-registry.ts';
import type { Logger } from '../runtime/log.ts';
import type { Database } from '../storage/database.ts';
import { repeat } from './repeat.ts';

export type GraderStatus = Omit<WorkerStatus, 'id' | 'host'>;

export interface Heartbeat {
  /** Reports a change of state at once, without waiting for the next beat. */
  beat(): void;
  close(): Promise<void>;
}

const beatMs = 10_000;

/**
 * Keeps a `Worker` row up to date for each grader. It uses no queue, so workers do not look dead when Redis is down.
 */
export function startHeartbeat(db: Database, log: Logger, graders: (() => GraderStatus)[]): Heartbeat {
  const rows = graders.map((readStatus) => ({ id: randomUUID(), readStatus }));
  const stop = new AbortController();
  // Writes are made one at a time, so that an older state cannot overwrite a newer one.
  const inOrder = pLimit(1);
  const announce = () =>
    inOrder(async () => {
      for (const { id, readStatus } of rows) {
        if (!stop.signal.aborted) await announceWorker(db, { ...readStatus(), id, host: hostname() });
      }
    });
  const what = 'announce the worker';
  void repeat({ restMs: beatMs, signal: stop.signal, log, what }, announce);
  return {
    beat: () => void announce().catch((err: unknown) => log.warn({ err }, `could not ${what}`)),
    async close() {
      stop.abort();
      await inOrder(() => Promise.all(rows.map(({ id }) => retireWorker(db, id)))).catch((err: unknown) =>
        log.warn({ err }, 'could not sign the worker off'),
      );
    },
  };
}
