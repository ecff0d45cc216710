import type { Database } from '../storage/database.ts';
import type { Lane } from '../storage/generated/enums.ts';
import { unfinishedStatuses } from './run-status.ts';
import { listPools, type PoolState } from './worker-registry.ts';

/** This is longer than a worker takes to drain, restart and pass its health check. */
const rebuildAfterMs = 3 * 60_000;

interface Waiting {
  lane: Lane;
  /** Null for runs that wait for any GPU to build them. */
  architecture: string | null;
}

/**
 * Whether `lane` has had a ready worker for `forMs` while the waiting runs have had none. Both must hold, or after a
 * full outage the first worker back would take over from those that are a moment behind it.
 */
function canTakeOver(pools: PoolState[], lane: Lane, waiting: Waiting, forMs: number): boolean {
  const isTheirs = (pool: PoolState) =>
    pool.lane === waiting.lane && (waiting.architecture === null || pool.architecture === waiting.architecture);
  const isMissed = pools.filter(isTheirs).every(({ alive, silentMs }) => !alive && silentMs >= forMs);
  return isMissed && pools.some((pool) => pool.lane === lane && pool.alive && pool.ageMs >= forMs);
}

/**
 * Sends runs whose architecture has no worker left back to be built again, and returns how many. A run moves to the cpu
 * lane only after `cpuFallbackMs` with no GPU at all, and is then marked to be redone when a GPU returns.
 */
export async function rebuildStranded(db: Database, cpuFallbackMs: number | null): Promise<number> {
  const unfinished = { status: { in: unfinishedStatuses } };
  const groups = await db.run.groupBy({ by: ['lane', 'architecture'], where: { ...unfinished, lane: { not: null } } });
  const pools = groups.length > 0 ? await listPools(db) : [];
  const unbuilt = { step: 'build', architecture: null, buildId: null, starts: 0, stage: null } as const;

  let moved = 0;
  for (const { lane, architecture } of groups) {
    if (lane === null) continue;
    const where = { ...unfinished, lane, architecture };
    const isTakenBy = (other: Lane) =>
      architecture !== null && canTakeOver(pools, other, { lane, architecture }, rebuildAfterMs);
    if (isTakenBy('gpu') || (lane === 'cpu' && isTakenBy('cpu'))) {
      moved += (await db.run.updateMany({ where, data: { ...unbuilt, lane: lane === 'gpu' ? lane : null } })).count;
    } else if (lane === 'gpu' && cpuFallbackMs !== null) {
      if (!canTakeOver(pools, 'cpu', { lane, architecture: null }, cpuFallbackMs)) continue;
      await db.$transaction(async (tx) => {
        const runs = await tx.run.updateManyAndReturn({
          where: { ...where, gpuOnly: false, step: { not: 'checkout' } },
          data: { ...unbuilt, lane: null },
          select: { submissionId: true },
        });
        const ids = runs.map(({ submissionId }) => submissionId);
        await tx.submission.updateMany({ where: { id: { in: ids } }, data: { awaitsGpu: true } });
        moved += runs.length;
      });
    }
  }
  return moved;
}
