import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import pLimit from 'p-limit';
import { announceWorker, retireWorker, type WorkerStatus } from '../queue/worker-registry.ts';
import type { Logger } from '../runtime/log.ts';
import type { Database } from '../storage/database.ts';
import { repeat } from './repeat.ts';

export type GraderStatus = Omit<WorkerStatus, 'id' | 'host'>;

export interface Heartbeat {
  /** Tells of a change at once. */
  beat(): void;
  close(): Promise<void>;
}

const beatMs = 10_000;

/** Keeps a row for each grader. It touches no queue, so that workers do not look dead while Redis is. */
export function startHeartbeat(db: Database, log: Logger, graders: () => GraderStatus[]): Heartbeat {
  const ids = graders().map(() => randomUUID());
  const stop = new AbortController();
  // In order, so that an older state cannot overwrite a newer one.
  const inOrder = pLimit(1);
  const announce = () =>
    inOrder(async () => {
      for (const [index, status] of graders().entries()) {
        const id = ids[index];
        if (id && !stop.signal.aborted) await announceWorker(db, { ...status, id, host: hostname() });
      }
    });
  const what = 'announce the worker';
  void repeat({ restMs: beatMs, signal: stop.signal, log, what }, announce);
  return {
    beat: () => void announce().catch((err: unknown) => log.warn({ err }, `could not ${what}`)),
    async close() {
      stop.abort();
      await inOrder(() => Promise.all(ids.map((id) => retireWorker(db, id)))).catch((err: unknown) =>
        log.warn({ err }, 'could not sign the worker off'),
      );
    },
  };
}
