import type { LaunchProfile } from '../evidence/evidence.ts';
import { reducesByWarp, sequentialLanes, volume } from '../evidence/launches.ts';
import { type Check, compared, confirmed, contradicted, open } from './check.ts';
import type { Case } from './occupancy-checks.ts';
import { launchesOf, type Measured } from './targets.ts';

const sectorBytes = 32;

function figures(kernel: Measured, of: (launch: LaunchProfile) => number | null): number[] {
  return launchesOf(kernel)
    .map(of)
    .filter((value): value is number => Number.isFinite(value));
}

const efficiencyOf = ({ bytes, sectors }: LaunchProfile['globalStores']): number =>
  (100 * bytes) / (sectorBytes * sectors);
const saysLoads = (quote: string): boolean => /load|\bld\b|_ld|gld|read|carga|lectura/i.test(quote);

/** A figure that does not say whether it is of loads or of stores may be of either. */
function loadsOrStores(
  { claim, kernel }: Case,
  loads: Check,
  ofStores: (launch: LaunchProfile) => number,
  near: number,
): Check {
  if (loads.verdict === 'confirmed' || saysLoads(claim.quote)) return loads;
  return compared(claim.values, figures(kernel, ofStores), near, near).verdict === 'confirmed' &&
    /store|escritura|write|_st\b/i.test(claim.quote)
    ? open('close', loads.ours)
    : loads;
}

export function loadEfficiency(one: Case): Check {
  const loads = compared(
    one.claim.values,
    figures(one.kernel, (launch) => launch.loadEfficiency),
    3,
    12,
  );
  return loadsOrStores(one, loads, ({ globalStores }) => efficiencyOf(globalStores), 3);
}

export function storeEfficiency({ claim, kernel }: Case): Check {
  return compared(
    claim.values,
    figures(kernel, ({ globalStores }) => efficiencyOf(globalStores)),
    3,
    15,
  );
}

export function sectorsPerRequest(one: Case): Check {
  const ours = figures(one.kernel, ({ globalLoads }) => globalLoads.sectors / globalLoads.requests);
  const scale = ours[0] ?? 0;
  const loads = compared(one.claim.values, ours, 0.06 * scale, 0.25 * scale);
  return loadsOrStores(one, loads, ({ globalStores }) => globalStores.sectors / globalStores.requests, 0.3);
}

export function coalesced({ kernel }: Case): Check {
  const efficiency = Math.max(...figures(kernel, (launch) => launch.loadEfficiency));
  if (!Number.isFinite(efficiency)) return open('not-measured');
  if (efficiency >= 90) return confirmed('measured', efficiency);
  return efficiency < 45 ? contradicted('measured', efficiency) : open('close', efficiency);
}

/** Data that stays in the caches moves faster than DRAM could deliver it. */
const cacheAdvantage = 5;

export function bandwidth({ claim, kernel, target }: Case): Check {
  const ours = figures(
    kernel,
    ({ globalLoads, globalStores, durationNs }) => (globalLoads.bytes + globalStores.bytes) / (durationNs ?? 0),
  );
  const check = compared(claim.values, ours, 0.1 * (ours[0] ?? 0), Infinity);
  if (claim.kind === 'bandwidth' && target.isOurs && check.verdict === 'confirmed') return check;
  if (target.bandwidth === null) return open('depends-on-run');
  const most = target.bandwidth * (claim.kind === 'dram-bandwidth' ? 1.1 : cacheAdvantage);
  const isPossible = claim.values.some((value) => value <= most);
  return {
    ...(isPossible ? open('depends-on-run', target.bandwidth) : contradicted('above-peak', target.bandwidth)),
    isBound: true,
  };
}

function lanesPerStore(kernel: Measured): number[] {
  const elementBytes = kernel.launch?.elementBytes ?? 0;
  return figures(kernel, ({ sharedStores }) => sharedStores.bytes / elementBytes / sharedStores.requests);
}

/** ncu's own average is over all instructions, and stays near 32 where the compiler predicates a branch. */
export function activeLanes({ claim, kernel }: Case): Check {
  const check = compared(claim.values, lanesPerStore(kernel), 0.7, 3);
  return claim.kind === 'lanes-per-store' || check.verdict === 'confirmed' ? check : open('not-measured');
}

export function divergenceFree({ kernel }: Case): Check {
  const [lanes] = lanesPerStore(kernel);
  if (kernel.task !== 'reduction' || reducesByWarp(kernel) || lanes === undefined) return open('not-measured');
  const share = lanes / sequentialLanes(volume(kernel.measurements.own.block));
  if (share >= 0.9) return confirmed('measured', lanes);
  return share < 0.5 ? contradicted('measured', lanes) : open('close', lanes);
}
