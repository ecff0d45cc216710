import { bisectLeft } from 'd3-array';
import type { Database } from '../storage/database.ts';
import type { Run } from '../storage/generated/client.ts';
import type { Lane } from '../storage/generated/enums.ts';
import { bulkTurn } from './turns.ts';
import { listWorkers, meanRunSeconds } from './worker-registry.ts';

/** A snapshot of the queue's order. No grade depends on it, so it may be slightly out of date. */
export interface QueueOrder {
  /** The number of unfinished runs in the whole service, without those of bulk regrades. */
  unfinished: number;
  /** A run's position, where 1 is next. Runs that only a GPU may take are counted as a separate queue. */
  positionOf(run: Pick<Run, 'id' | 'turn' | 'lane'>): number;
  /** Estimates the wait until a run at this position is graded. Null with no history or no suitable worker. */
  secondsUntil(position: number, lane: Lane | null): number | null;
}

/** Combines turn and id into one sortable number, which a double holds exactly. */
const placeOf = ({ turn, id }: Pick<Run, 'id' | 'turn'>): number => turn * 2 ** 31 + id;

async function readQueueOrder(db: Database): Promise<QueueOrder & { length: number }> {
  const lanes = await db.$queryRaw<{ lane: Lane | null; places: string | null; unfinished: number; length: number }[]>`
    SELECT lane::text, count(*)::int AS length, count(*) FILTER (WHERE turn < ${bulkTurn})::int AS unfinished,
      (json_agg(turn * 2147483648 + id ORDER BY turn, id) FILTER (WHERE status = 'queued'))::text AS places
    FROM "Run" WHERE status IN ('queued', 'running') GROUP BY lane`;
  const places = new Map(lanes.map((row): [Lane | null, number[]] => [row.lane, JSON.parse(row.places ?? '[]')]));
  const workers = (await listWorkers(db)).filter(({ grades }) => grades);
  const seconds = workers.length > 0 ? await meanRunSeconds(db) : null;
  return {
    length: lanes.reduce((sum, row) => sum + row.length, 0),
    unfinished: lanes.reduce((sum, row) => sum + row.unfinished, 0),
    positionOf: (run) => 1 + bisectLeft(places.get(run.lane) ?? [], placeOf(run)),
    secondsUntil(position, lane) {
      const slots = workers.reduce((sum, worker) => sum + (!lane || worker.lane === lane ? worker.slots : 0), 0);
      return seconds === null || slots === 0 ? null : Math.ceil(seconds * (1 + position / slots));
    },
  };
}

const shortQueue = 50;
const keptMsPerRun = 1;
const mostKeptMs = 10_000;

/**
 * Returns a cached reader of the queue's order. Counting it for every poll would cost the square of the class size. The
 * longer the queue, the longer a snapshot is kept, so the load on the database stays level. A short queue is read
 * afresh each time.
 */
export function watchQueueOrder(db: Database): () => Promise<QueueOrder> {
  let cached: { order: QueueOrder; at: number; forMs: number } | undefined;
  let refreshing: Promise<QueueOrder> | undefined;
  async function read(): Promise<QueueOrder> {
    try {
      const order = await readQueueOrder(db);
      const forMs = order.length <= shortQueue ? 0 : Math.min(mostKeptMs, order.length * keptMsPerRun);
      cached = { order, at: performance.now(), forMs };
      return order;
    } finally {
      refreshing = undefined;
    }
  }
  return async () => {
    const ageMs = performance.now() - (cached?.at ?? 0);
    // The snapshot is renewed in the background halfway through its life. Only a caller who finds it expired has to
    // wait.
    if (cached && ageMs < cached.forMs / 2) return cached.order;
    refreshing ??= read();
    if (!cached || ageMs >= cached.forMs) return refreshing;
    refreshing.catch(() => {});
    return cached.order;
  };
}
