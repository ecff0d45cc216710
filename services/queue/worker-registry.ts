import type { Database } from '../storage/database.ts';
import type { Worker } from '../storage/generated/client.ts';
import type { Lane } from '../storage/generated/enums.ts';

/** A worker counts as dead after missing several heartbeats. */
const silentAfterMs = 45_000;
const runsInMean = 20;

export type WorkerStatus = Omit<Worker, 'seenAt'>;

// All times in this file come from the database's clock, so that a host with a wrong clock does not look dead.

export async function announceWorker(db: Database, worker: WorkerStatus): Promise<void> {
  const { id, host, lane, architecture, gpu, slots, state, cause } = worker;
  await db.$executeRaw`
    INSERT INTO "Worker" (id, host, lane, architecture, gpu, slots, state, cause, "seenAt")
    VALUES (${id}::uuid, ${host}, ${lane}::"Lane", ${architecture}, ${gpu}, ${slots}, ${state}::"WorkerState", ${cause},
      now() AT TIME ZONE 'UTC')
    ON CONFLICT (id) DO UPDATE SET state = excluded.state, cause = excluded.cause, "seenAt" = excluded."seenAt"`;
  if (state !== 'ready' || lane === null) return;
  await db.$executeRaw`
    INSERT INTO "Pool" (lane, architecture, since, "seenAt")
    VALUES (${lane}::"Lane", ${architecture}, now() AT TIME ZONE 'UTC', now() AT TIME ZONE 'UTC')
    ON CONFLICT (lane, architecture) DO UPDATE SET "seenAt" = excluded."seenAt", since = CASE
      WHEN "Pool"."seenAt" > excluded."seenAt" - ${silentAfterMs}::float8 * interval '1 millisecond' THEN "Pool".since
      ELSE excluded.since END`;
}

export async function retireWorker(db: Database, id: string): Promise<void> {
  await db.worker.deleteMany({ where: { id } });
}

export async function forgetSilentWorkers(db: Database): Promise<void> {
  await db.$executeRaw`DELETE FROM "Worker" WHERE "seenAt" < now() AT TIME ZONE 'UTC' - interval '1 day'`;
}

async function databaseNow(db: Database): Promise<number> {
  const [row] = await db.$queryRaw<{ ms: number }[]>`SELECT (extract(epoch FROM now()) * 1000)::float8 AS ms`;
  return row?.ms ?? Date.now();
}

/** Lists the workers. `grades` is true for one that is alive, has a grader and is ready. */
export async function listWorkers(db: Database): Promise<(Worker & { alive: boolean; grades: boolean })[]> {
  const workers = await db.worker.findMany({ orderBy: [{ host: 'asc' }, { gpu: 'asc' }, { id: 'asc' }] });
  const now = await databaseNow(db);
  return workers.map((worker) => {
    const alive = now - worker.seenAt.getTime() < silentAfterMs;
    return { ...worker, alive, grades: alive && worker.lane !== null && worker.state === 'ready' };
  });
}

export interface PoolState {
  lane: Lane;
  architecture: string;
  alive: boolean;
  /** The time since the pool last had a ready worker. `ageMs` is how long it has had one without a break. */
  silentMs: number;
  ageMs: number;
}

export async function listPools(db: Database): Promise<PoolState[]> {
  const pools = await db.pool.findMany();
  const now = await databaseNow(db);
  return pools.map(({ lane, architecture, since, seenAt }) => {
    const silentMs = now - seenAt.getTime();
    return { lane, architecture, alive: silentMs < silentAfterMs, silentMs, ageMs: now - since.getTime() };
  });
}

/** The mean time from the start of the build to the evidence, over the latest runs. Null before the first run. */
export async function meanRunSeconds(db: Database): Promise<number | null> {
  const [row] = await db.$queryRaw<{ seconds: number | null }[]>`
    SELECT avg(extract(epoch FROM "finishedAt" - "startedAt"))::float8 AS seconds FROM (
      SELECT "finishedAt", "startedAt" FROM "Run" WHERE status = 'graded' AND "startedAt" IS NOT NULL
      ORDER BY id DESC LIMIT ${runsInMean}
    ) latest`;
  return row?.seconds ?? null;
}
