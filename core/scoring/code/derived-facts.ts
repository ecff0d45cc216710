import type { Fact, LineTraffic, Place, Solution } from '../../evidence/evidence.ts';
import { fullestLaunch, reducesByWarp, sequentialLanes, volume } from '../../evidence/launches.ts';
import { fact } from '../../messages/findings/fact.ts';
import { type Rubric, sharedMemoryOf, type Thresholds } from '../../rubric/rubric-schema.ts';
import { coalescingFigure, fallsShort, laneFigures, occupancyFigures, reuseFigure } from './figures.ts';

export type FactKind = Pick<Fact, 'code' | 'variant'>;

/** Findings that hold, and findings that the measurements neither show nor rule out. */
export interface DerivedFacts {
  found: Fact[];
  inconclusive: FactKind[];
}

const none: DerivedFacts = { found: [], inconclusive: [] };
const found = (finding: Fact): DerivedFacts => ({ found: [finding], inconclusive: [] });
const inconclusive = (code: string, variant: string): DerivedFacts => ({
  found: [],
  inconclusive: [{ code, variant }],
});

const placeOr = (place: Place, fallback: Place): Place => (place.file === null ? fallback : place);
/** Rounds down, so that a figure just short of its threshold never prints as equal to it. */
const floorToTenths = (value: number): number => Math.floor(value * 10 + 1e-9) / 10;

/** A long list in even steps is shown by its start and its end. */
function listOfSizes(sizes: number[]): string {
  const [first = 0] = sizes;
  const isProgression = sizes.length > 5 && sizes.every((size, i) => size === (i + 1) * first);
  return (isProgression ? [...sizes.slice(0, 3), '…', sizes.at(-1)] : sizes).join(', ');
}

function blockSize(solution: Solution, { thresholds, settings }: Rubric): DerivedFacts {
  const { launch } = solution;
  if (!launch || (settings.acceptTunedBlockSize && launch.blockSizeFrom !== 'fixed')) return none;
  const threads = volume(launch.block);
  if (thresholds.blockSizes.includes(threads)) return none;
  return found(
    fact('block-size', placeOr(launch.at, solution), { threads, sizes: listOfSizes(thresholds.blockSizes) }),
  );
}

function sharedMemoryUse(solution: Solution, rubric: Rubric): DerivedFacts {
  const { launch, measurements, task } = solution;
  const wanted = sharedMemoryOf(rubric, task);
  if (!launch || wanted === 'none') return none;
  if (!launch.usesSharedMemory) {
    const byShuffles = wanted !== 'tiles' && launch.usesShuffles;
    const key = byShuffles ? 'no-shared-memory/shuffles-only' : 'no-shared-memory/unused';
    return found(fact(key, solution, { sharedAccesses: 0 }));
  }
  if (wanted === 'any') return none;
  if (wanted === 'tree') {
    return launch.sumsSharedData === false ? found(fact('no-shared-memory/no-sum', solution, { sharedSums: 0 })) : none;
  }
  const reuse = measurements && reuseFigure(fullestLaunch(measurements), rubric.thresholds);
  if (!reuse || reuse.value === null) return inconclusive('no-shared-memory', 'not-reused');
  return fallsShort(reuse)
    ? found(fact('no-shared-memory/not-reused', solution, { reuse: floorToTenths(reuse.value) }))
    : none;
}

function divergence(solution: Solution, rubric: Rubric): DerivedFacts {
  const { launch, measurements } = solution;
  const hasTree = sharedMemoryOf(rubric, solution.task) === 'tree';
  if (!hasTree || !launch?.usesSharedMemory || reducesByWarp(solution)) return none;
  // A kernel that does no summing in shared memory has no reduction tree that could diverge.
  if (launch.sumsSharedData === false) return none;
  const unknown = inconclusive('warp-divergence', 'scattered');
  if (!measurements) return unknown;

  const profile = fullestLaunch(measurements);
  const { stores, loads } = laneFigures(profile, launch.elementBytes, rubric.thresholds);
  const place = placeOr(measurements.divergentAt, solution);
  const sequential = floorToTenths(sequentialLanes(volume(profile.block)));
  if (fallsShort(stores)) {
    return found(fact('warp-divergence/scattered', place, { lanes: floorToTenths(stores.value), sequential }));
  }
  if (fallsShort(loads)) return found(fact('warp-divergence/serial', place, { lanes: floorToTenths(loads.value) }));
  return stores.value === null || loads.value === null ? unknown : none;
}

/** Reports the busiest line of those whose shared accesses take at least twice the transactions that they need. */
function bankConflicts(lines: LineTraffic[]): Fact[] {
  const ways = ({ transactions, fewestTransactions }: LineTraffic): number => transactions / fewestTransactions;
  return lines
    .filter((counts) => counts.access.startsWith('shared') && counts.file !== null && ways(counts) >= 2)
    .sort((a, b) => b.transactions - a.transactions)
    .slice(0, 1)
    .map((counts) => fact('bank-conflict', counts, { ways: Math.round(ways(counts)) }));
}

function performance(solution: Solution, thresholds: Thresholds): DerivedFacts {
  const { measurements, launch } = solution;
  if (!measurements) return none;
  const profile = fullestLaunch(measurements);
  const coalescing = coalescingFigure(profile, thresholds);
  const { theoretical, achieved } = occupancyFigures(profile, thresholds);
  const launchedAt = placeOr(launch?.at ?? solution, solution);
  const facts: Fact[] = [];

  if (fallsShort(coalescing)) {
    const place = placeOr(measurements.scatteredAt, solution);
    facts.push(fact('uncoalesced-access', place, { efficiency: floorToTenths(coalescing.value) }));
  }
  const occupancy = floorToTenths(theoretical.value);
  if (fallsShort(theoretical)) {
    facts.push(fact('low-occupancy/theoretical', launchedAt, { occupancy, limiter: profile.limiter }));
  } else if (fallsShort(achieved)) {
    facts.push(fact('low-occupancy/achieved', launchedAt, { occupancy, achieved: floorToTenths(achieved.value) }));
  }
  if (measurements.spillBytes) facts.push(fact('register-spill', solution, { bytes: measurements.spillBytes }));
  return { found: [...facts, ...bankConflicts(measurements.lines)], inconclusive: [] };
}

/** The findings that depend on the rubric's thresholds, which the stages know nothing about. */
export function deriveFacts(solution: Solution, rubric: Rubric): DerivedFacts {
  const parts = [
    blockSize(solution, rubric),
    sharedMemoryUse(solution, rubric),
    divergence(solution, rubric),
    performance(solution, rubric.thresholds),
  ];
  return { found: parts.flatMap((part) => part.found), inconclusive: parts.flatMap((part) => part.inconclusive) };
}
