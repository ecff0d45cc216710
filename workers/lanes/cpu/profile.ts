import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { type Fact, type LaunchProfile, type LineTraffic, nowhere } from '../../../core/evidence/evidence.ts';
import { scaledLines, volume } from '../../../core/evidence/launches.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { occupancyOf } from '../../../core/occupancy/occupancy.ts';
import { allFinished } from '../../system/all-finished.ts';
import { withResults } from '../../system/with-results.ts';
import type { Device, Profiled, Trial, TrialLaunch } from '../lane.ts';
import type { Executed, LoadedEngine } from './engine.ts';

/** Enough for a million elements in full. A larger launch is counted on a sample of its blocks. */
const countingSeconds = 0.5;

function wholeGrid({ traffic, partial, blocksRun }: Executed, { grid }: TrialLaunch): LineTraffic[] {
  return partial ? scaledLines(traffic, volume(grid) / blocksRun) : traffic;
}

/** Each trial's memory accesses by source line; null for one that did not run to its end. */
export async function countLines(
  engine: LoadedEngine,
  trials: Trial[],
  signal?: AbortSignal,
): Promise<(LineTraffic[] | null)[]> {
  const limit = pLimit(availableParallelism());
  async function count(trial: Trial): Promise<LineTraffic[] | null> {
    const [executed] = await engine.execute([trial], 'counters', countingSeconds, signal);
    const [launch] = trial.steps;
    return executed?.status === 'ok' && launch?.kind === 'launch' ? wholeGrid(executed, launch) : null;
  }
  return allFinished(trials.map((trial) => limit(count, trial)));
}

function profileOf(launch: TrialLaunch, lines: LineTraffic[], device: Device): LaunchProfile | null {
  const resources = launch.module.kernels.find(({ symbol }) => symbol === launch.symbol)?.resources;
  if (!resources) return null;
  const { grid, block } = launch;
  const sharedBytes = resources.staticSharedBytes + launch.sharedBytes;
  const { theoretical, blocksPerMultiprocessor, blockLimits, limiter } = occupancyOf({
    architecture: device.architecture,
    threads: volume(block),
    registers: resources.registers,
    sharedBytes,
  });
  const total = (access: LineTraffic['access'], of: 'requests' | 'bytes' | 'transactions'): number =>
    lines.reduce((sum, counts) => sum + (counts.access === access ? counts[of] : 0), 0);
  const shared = (access: LineTraffic['access']) => ({
    requests: total(access, 'requests'),
    bytes: total(access, 'bytes'),
  });
  const global = (access: LineTraffic['access']) => ({ ...shared(access), sectors: total(access, 'transactions') });
  const globalLoads = global('global-load');
  return {
    grid,
    block,
    fillsDevice: volume(grid) >= blocksPerMultiprocessor * device.multiprocessors,
    durationNs: null,
    registersPerThread: resources.registers,
    sharedBytesPerBlock: sharedBytes,
    theoreticalOccupancy: theoretical,
    achievedOccupancy: null,
    blockLimits,
    limiter,
    globalLoads,
    globalStores: global('global-store'),
    sharedLoads: shared('shared-load'),
    sharedStores: shared('shared-store'),
    loadEfficiency: globalLoads.sectors > 0 ? (100 * globalLoads.bytes) / (32 * globalLoads.sectors) : null,
  };
}

/** Counts the memory traffic and models the occupancy. Times and achieved occupancy need a GPU, and stay null. */
export async function profile(
  engine: LoadedEngine,
  device: Device,
  trials: Trial[],
  signal?: AbortSignal,
): Promise<(Profiled | Fact)[]> {
  const counted = withResults(trials, await countLines(engine, trials, signal));
  return counted.map(({ item: trial, result: lines }) => {
    const [launch] = trial.steps;
    const measured = lines && launch?.kind === 'launch' && profileOf(launch, lines, device);
    return measured ? { profile: measured, lines } : fact('not-measured/figure', nowhere);
  });
}
