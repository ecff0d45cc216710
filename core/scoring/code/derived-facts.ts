import type { Fact, LineTraffic, Place, Solution } from '../../evidence/evidence.ts';
import { fullestLaunch, reducesByWarp, sequentialLanes, volume } from '../../evidence/launches.ts';
import type { ValuesFor } from '../../evidence/witness.ts';
import type { FactKey } from '../../messages/findings/catalogue.ts';
import type { Rubric, Thresholds } from '../../rubric/rubric-schema.ts';
import { coalescingFigure, fallsShort, laneFigures, occupancyFigures, reuseFigure } from './figures.ts';

export function factAt<Key extends FactKey>({ file, line }: Place, key: Key, ...[values = {}]: ValuesFor<Key>): Fact {
  const [code = key, variant] = key.split('/');
  return { code, ...(variant && { variant }), file, line, values };
}

export type FactKind = Pick<Fact, 'code' | 'variant'>;

/** Findings that hold, and findings that the measurements neither show nor rule out. */
export interface Derived {
  found: Fact[];
  unsettled: FactKind[];
}

const none: Derived = { found: [], unsettled: [] };
const found = (fact: Fact): Derived => ({ found: [fact], unsettled: [] });
const unsettled = (code: string, variant: string): Derived => ({ found: [], unsettled: [{ code, variant }] });

const known = (place: Place, fallback: Place): Place => (place.file === null ? fallback : place);
/** Rounded down, so that a figure just short of its threshold never prints as equal to it. */
const tenths = (value: number): number => Math.floor(value * 10 + 1e-9) / 10;

export const requiresSharedMemory = (task: Solution['task']): boolean => task === 'reduction' || task === 'gemm';

function blockSize(solution: Solution, { thresholds, settings }: Rubric): Derived {
  const { launch } = solution;
  if (!launch || (settings.acceptTunedBlockSize && launch.blockSizeFrom !== 'fixed')) return none;
  const threads = volume(launch.block);
  if (thresholds.blockSizes.includes(threads)) return none;
  return found(factAt(known(launch.at, solution), 'block-size', { threads, sizes: thresholds.blockSizes.join(', ') }));
}

function sharedMemoryUse(solution: Solution, thresholds: Thresholds): Derived {
  const { launch, measurements, task } = solution;
  if (!launch || !requiresSharedMemory(task)) return none;
  if (!launch.usesSharedMemory) {
    const byShuffles = task === 'reduction' && launch.usesShuffles;
    const key = byShuffles ? 'no-shared-memory/shuffles-only' : 'no-shared-memory/unused';
    return found(factAt(solution, key, { sharedAccesses: 0 }));
  }
  if (task === 'reduction') {
    return launch.sumsSharedData === false
      ? found(factAt(solution, 'no-shared-memory/no-sum', { sharedSums: 0 }))
      : none;
  }
  const reuse = measurements && reuseFigure(fullestLaunch(measurements), thresholds);
  if (!reuse || reuse.value === null) return unsettled('no-shared-memory', 'not-reused');
  return fallsShort(reuse)
    ? found(factAt(solution, 'no-shared-memory/not-reused', { reuse: tenths(reuse.value) }))
    : none;
}

function divergence(solution: Solution, thresholds: Thresholds): Derived {
  const { launch, measurements } = solution;
  if (solution.task !== 'reduction' || !launch?.usesSharedMemory || reducesByWarp(solution)) return none;
  // With no tree there is none to diverge.
  if (launch.sumsSharedData === false) return none;
  const open = unsettled('warp-divergence', 'scattered');
  if (!measurements) return open;

  const profile = fullestLaunch(measurements);
  const { stores, loads } = laneFigures(profile, launch.elementBytes, thresholds);
  const place = known(measurements.divergentAt, solution);
  const sequential = tenths(sequentialLanes(volume(profile.block)));
  if (fallsShort(stores)) {
    return found(factAt(place, 'warp-divergence/scattered', { lanes: tenths(stores.value), sequential }));
  }
  if (fallsShort(loads)) return found(factAt(place, 'warp-divergence/serial', { lanes: tenths(loads.value) }));
  return stores.value === null || loads.value === null ? open : none;
}

/** Advice, for the line that needs the most passes through the banks beyond those that its bytes take anyway. */
function bankConflicts(lines: LineTraffic[]): Fact[] {
  const ways = ({ transactions, fewestTransactions }: LineTraffic): number => transactions / fewestTransactions;
  return lines
    .filter((counts) => counts.access.startsWith('shared') && counts.file !== null && ways(counts) >= 2)
    .sort((a, b) => b.transactions - a.transactions)
    .slice(0, 1)
    .map((counts) => factAt(counts, 'bank-conflict', { ways: Math.round(ways(counts)) }));
}

function performance(solution: Solution, thresholds: Thresholds): Derived {
  const { measurements, launch } = solution;
  if (!measurements) return none;
  const profile = fullestLaunch(measurements);
  const coalescing = coalescingFigure(profile, thresholds);
  const { theoretical, achieved } = occupancyFigures(profile, thresholds);
  const launchedAt = known(launch?.at ?? solution, solution);
  const facts: Fact[] = [];

  if (fallsShort(coalescing)) {
    const place = known(measurements.scatteredAt, solution);
    facts.push(factAt(place, 'uncoalesced-access', { efficiency: tenths(coalescing.value) }));
  }
  const occupancy = tenths(theoretical.value);
  if (fallsShort(theoretical)) {
    facts.push(factAt(launchedAt, 'low-occupancy/theoretical', { occupancy, limiter: profile.limiter }));
  } else if (fallsShort(achieved)) {
    facts.push(factAt(launchedAt, 'low-occupancy/achieved', { occupancy, achieved: tenths(achieved.value) }));
  }
  if (measurements.spillBytes) facts.push(factAt(solution, 'register-spill', { bytes: measurements.spillBytes }));
  return { found: [...facts, ...bankConflicts(measurements.lines)], unsettled: [] };
}

/** The findings that depend on the rubric's thresholds, which the stages know nothing about. */
export function deriveFacts(solution: Solution, rubric: Rubric): Derived {
  const parts = [
    blockSize(solution, rubric),
    sharedMemoryUse(solution, rubric.thresholds),
    divergence(solution, rubric.thresholds),
    performance(solution, rubric.thresholds),
  ];
  return { found: parts.flatMap((part) => part.found), unsettled: parts.flatMap((part) => part.unsettled) };
}
