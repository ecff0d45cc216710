import type { LaunchProfile } from '../../evidence/evidence.ts';
import { reducesByWarp, sequentialLanes, volume } from '../../evidence/launches.ts';
import { profilerWords } from '../vocabulary/profiler-output.ts';
import { type Case, type Check, compared, confirmed, contradicted, distanceBetween, notCheckable } from './check.ts';
import { launchesOf, type MeasuredKernel } from './targets.ts';

const sectorBytes = 32;

/** One figure for each profiled launch of the kernel that has it. */
function figures(kernel: MeasuredKernel, of: (launch: LaunchProfile) => number | null): number[] {
  return launchesOf(kernel)
    .map(of)
    .filter((value): value is number => Number.isFinite(value));
}

const efficiencyOf = ({ bytes, sectors }: LaunchProfile['globalStores']): number =>
  (100 * bytes) / (sectorBytes * sectors);

/** A figure that does not match the loads is not contradicted if it is said to be of stores, and matches those. */
function loadsOrStores({ claim }: Case, ofLoads: Check, stores: number[], near: number): Check {
  if (ofLoads.verdict === 'confirmed' || profilerWords.loads.test(claim.quote)) return ofLoads;
  const matchesStores = distanceBetween(claim.values, stores) <= near;
  return matchesStores && profilerWords.stores.test(claim.quote) ? notCheckable('close', ofLoads.ours) : ofLoads;
}

const loadEfficiencies = (kernel: MeasuredKernel): number[] => figures(kernel, (launch) => launch.loadEfficiency);
const storeEfficiencies = (kernel: MeasuredKernel): number[] =>
  figures(kernel, ({ globalStores }) => efficiencyOf(globalStores));

export function loadEfficiency(one: Case): Check {
  const ofLoads = compared(one.claim.values, loadEfficiencies(one.kernel), { near: 3, far: 12 });
  return loadsOrStores(one, ofLoads, storeEfficiencies(one.kernel), 3);
}

export function storeEfficiency({ claim, kernel }: Case): Check {
  return compared(claim.values, storeEfficiencies(kernel), { near: 3, far: 15 });
}

export function sectorsPerRequest(one: Case): Check {
  const loads = figures(one.kernel, ({ globalLoads }) => globalLoads.sectors / globalLoads.requests);
  const stores = figures(one.kernel, ({ globalStores }) => globalStores.sectors / globalStores.requests);
  const scale = loads[0] ?? 0;
  const ofLoads = compared(one.claim.values, loads, { near: 0.06 * scale, far: 0.25 * scale });
  return loadsOrStores(one, ofLoads, stores, 0.3);
}

export function coalesced({ kernel }: Case): Check {
  const efficiency = Math.max(...loadEfficiencies(kernel));
  if (!Number.isFinite(efficiency)) return notCheckable('not-measured');
  if (efficiency >= 90) return confirmed('measured', efficiency);
  return efficiency < 45 ? contradicted('measured', efficiency) : notCheckable('close', efficiency);
}

/** Data that stays in the caches moves faster than DRAM could deliver it. */
const cacheAdvantage = 5;

export function bandwidth({ claim, kernel, target }: Case): Check {
  const ours = figures(
    kernel,
    ({ globalLoads, globalStores, durationNs }) => (globalLoads.bytes + globalStores.bytes) / (durationNs ?? 0),
  );
  const check = compared(claim.values, ours, { near: 0.1 * (ours[0] ?? 0), far: Infinity });
  if (claim.kind === 'bandwidth' && target.isOurs && check.verdict === 'confirmed') return check;
  if (target.bandwidth === null) return notCheckable('depends-on-run');
  const most = target.bandwidth * (claim.kind === 'dram-bandwidth' ? 1.1 : cacheAdvantage);
  const isPossible = claim.values.some((value) => value <= most);
  const bounded = isPossible
    ? notCheckable('depends-on-run', target.bandwidth)
    : contradicted('above-peak', target.bandwidth);
  return { ...bounded, isBound: true };
}

function lanesPerStore(kernel: MeasuredKernel): number[] {
  const elementBytes = kernel.launch?.elementBytes ?? 0;
  return figures(kernel, ({ sharedStores }) => sharedStores.bytes / elementBytes / sharedStores.requests);
}

/** ncu's own average is over all instructions, and stays near 32 where the compiler predicates a branch. */
export function activeLanes({ claim, kernel }: Case): Check {
  const check = compared(claim.values, lanesPerStore(kernel), { near: 0.7, far: 3 });
  return claim.kind === 'lanes-per-store' || check.verdict === 'confirmed' ? check : notCheckable('not-measured');
}

export function divergenceFree({ kernel }: Case): Check {
  const [lanes] = lanesPerStore(kernel);
  if (!kernel.isTree || reducesByWarp(kernel) || lanes === undefined) return notCheckable('not-measured');
  const share = lanes / sequentialLanes(volume(kernel.measurements.own.block));
  if (share >= 0.9) return confirmed('measured', lanes);
  return share < 0.5 ? contradicted('measured', lanes) : notCheckable('close', lanes);
}
