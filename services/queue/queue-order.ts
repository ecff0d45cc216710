import { bisectLeft } from 'd3-array';
import type { Database } from '../storage/database.ts';
import type { Run } from '../storage/generated/client.ts';
import type { Lane } from '../storage/generated/enums.ts';
import { bulkTurn } from './turns.ts';
import { listWorkers, meanRunSeconds } from './worker-registry.ts';

/** The queue at one moment. It holds no grade, so it may be a little old. */
export interface QueueOrder {
  /** In the whole service, without those of bulk regrades. */
  unfinished: number;
  /** 1 is next. Runs that only a GPU may take have a queue of their own. */
  positionOf(run: Pick<Run, 'id' | 'turn' | 'lane'>): number;
  /** Until a run at this place is graded. Null with no history, or with no worker that could take it. */
  secondsUntil(position: number, lane: Lane | null): number | null;
}

/** Turn and id as one number, which a double holds exactly. */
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
 * Counting for each poll would cost the square of the class. One reading serves everyone instead, for a time that grows
 * with the queue, so that its share of the database stays the same. A short queue is read afresh each time.
 */
export function watchQueueOrder(db: Database): () => Promise<QueueOrder> {
  let kept: { order: QueueOrder; at: number; forMs: number } | undefined;
  let reading: Promise<QueueOrder> | undefined;
  async function read(): Promise<QueueOrder> {
    try {
      const order = await readQueueOrder(db);
      const forMs = order.length <= shortQueue ? 0 : Math.min(mostKeptMs, order.length * keptMsPerRun);
      kept = { order, at: performance.now(), forMs };
      return order;
    } finally {
      reading = undefined;
    }
  }
  return async () => {
    const ageMs = performance.now() - (kept?.at ?? 0);
    // Renewed halfway through its life, so that nobody waits for it. Whoever finds it expired hears of a failure.
    if (kept && ageMs < kept.forMs / 2) return kept.order;
    reading ??= read();
    if (!kept || ageMs >= kept.forMs) return reading;
    reading.catch(() => {});
    return kept.order;
  };
}
