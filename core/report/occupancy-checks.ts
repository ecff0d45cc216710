import type { OccupancyLimiter } from '../evidence/evidence.ts';
import { volume } from '../evidence/launches.ts';
import type { Claim } from '../evidence/report.ts';
import { architectureOf, commonLimits } from '../occupancy/architectures.ts';
import { type Occupancy, sharedLimitsShown } from '../occupancy/occupancy.ts';
import { type Check, compared, confirmed, contradicted, distanceBetween, open } from './check.ts';
import { launchesOf, type Measured, type Outlook, type Registers, type Target } from './targets.ts';
import { fold } from './text.ts';

/** One claim, set beside one kernel on one GPU. */
export interface Case {
  claim: Claim;
  kernel: Measured;
  target: Target;
  /** The report ran this kernel on the problem that we ran it on. */
  isDefaultSize: boolean;
  /** The report tells of a run on some other problem. */
  triedOtherSizes: boolean;
  registers: Registers;
  outlook: Outlook | null;
}

/** In points of occupancy. ncu's sampling can put achieved occupancy a little above the theoretical. */
export const rounding = 1;
export const overshoot = 3;
const runToRun = 6;
const beyondOurRuns = 18;

function byModel(
  { outlook }: Case,
  holds: (occupancy: Occupancy) => boolean,
  show: (occupancy: Occupancy) => Check['ours'],
): Check {
  if (!outlook) return open('old-gpu');
  const ours = show(outlook.nominal);
  if (holds(outlook.nominal)) return confirmed('computed', ours);
  return outlook.possible.some(holds) ? open('other-compiler', ours) : contradicted('computed', ours);
}

export function theoreticalOccupancy(one: Case): Check {
  return byModel(
    one,
    ({ theoretical }) => distanceBetween(one.claim.values, [theoretical]) <= rounding,
    ({ theoretical }) => theoretical,
  );
}

/** The achieved occupancy that a grid of so many blocks allows, if the stated figure is far above it. */
function exceededByGrid({ claim, kernel, target }: Case, blocks: number | null): number | null {
  if (blocks === null || !target.multiprocessors) return null;
  const warps = Math.ceil((claim.threads ?? volume(kernel.measurements.own.block)) / commonLimits.warpSize);
  const busiest = Math.ceil(blocks / target.multiprocessors[0]);
  const allowed = (100 * busiest * warps) / architectureOf(target.architecture).warps;
  return Math.min(...claim.values) > 1.25 * allowed + overshoot ? allowed : null;
}

export function achievedOccupancy(one: Case): Check {
  const { claim, kernel, target, outlook, isDefaultSize } = one;
  const { own } = kernel.measurements;
  const stated = Math.min(...claim.values);
  const measured = launchesOf(kernel).flatMap(({ achievedOccupancy: value }) => value ?? []);
  if (!outlook) return open('old-gpu');
  const ceiling = Math.max(...outlook.possible.map(({ theoretical }) => theoretical));
  if (stated > ceiling + overshoot) return { ...contradicted('above-theoretical', ceiling), isBound: true };

  const isSameLaunch = claim.threads === null || claim.threads === volume(own.block);
  const isOurRun = isSameLaunch && isDefaultSize && claim.blocks === null;
  const allowed = exceededByGrid(one, isOurRun ? volume(own.grid) : claim.blocks);
  if (allowed !== null) return { ...contradicted('above-grid', allowed), isBound: true };
  if (isOurRun && target.isOurs && stated > (own.achievedOccupancy ?? Infinity) + beyondOurRuns)
    return contradicted('measured', own.achievedOccupancy);

  // A smaller problem explains a lower figure. Nothing that we know of explains a much higher one.
  const best = Math.max(...measured);
  const hasFilledRun = own.fillsDevice || Boolean(kernel.measurements.filled);
  if (target.isOurs && isSameLaunch && hasFilledRun && measured.length > 0 && stated > best + beyondOurRuns)
    return open('above-our-runs', best);
  // Another version's figure may come near ours by chance.
  // So may an invented one come near our enlarged run, since most kernels that fill the GPU reach about 90 %.
  const needsLargerProblem = claim.blocks === null && exceededByGrid(one, volume(own.grid)) !== null;
  const near = needsLargerProblem ? rounding : runToRun;
  const check = compared(claim.values, measured, claim.aside ? 0.1 : near, Infinity);
  if (!target.isOurs) return open('depends-on-run', measured[0] ?? null);
  if (check.verdict === 'confirmed') return check;
  const isFarAboveOwnRun = isSameLaunch && claim.blocks === null && stated > (measured[0] ?? Infinity) + beyondOurRuns;
  const isUnexplained = (needsLargerProblem || isFarAboveOwnRun) && !one.triedOtherSizes;
  return open(isUnexplained ? 'needs-larger-problem' : 'depends-on-run', measured[0] ?? null);
}

export function eitherOccupancy(one: Case): Check {
  const theoretical = theoreticalOccupancy(one);
  return theoretical.verdict === 'confirmed' ? theoretical : achievedOccupancy(one);
}

export function blockSize({ claim, kernel }: Case): Check {
  const check = compared(claim.values, [volume(kernel.measurements.own.block)], 0, 0);
  return check.verdict === 'confirmed' || kernel.launch?.blockSizeFrom === 'fixed'
    ? check
    : open('depends-on-run', check.ours);
}

export function registerCount({ claim, kernel, registers: { compiled, least, most } }: Case): Check {
  const measured = kernel.measurements.own.registersPerThread;
  const ours = compiled?.[0] ?? measured;
  const equal = (compiled ?? [measured]).find((count) => distanceBetween(claim.values, [count]) <= 1);
  if (equal !== undefined) return confirmed(compiled ? 'compiled' : 'measured', equal);
  const isCredible = claim.values.some((value) => value >= least && value <= most);
  return isCredible ? open('other-compiler', ours) : contradicted(compiled ? 'compiled' : 'measured', ours);
}

export function sharedMemory({ claim, kernel }: Case): Check {
  const bytes = kernel.measurements.own.sharedBytesPerBlock;
  // ncu lists static and dynamic memory apart, and has a total that adds the driver's kibibyte.
  const check = compared(claim.values, [bytes, bytes + 1024], 0.03 * bytes + 30, 0);
  if (check.verdict === 'confirmed') return check.ours === bytes ? check : open('close', bytes);
  if (/static|estatic/i.test(claim.quote) && claim.values.every((value) => value === 0)) return open('close', bytes);
  // Each of two tiles.
  return distanceBetween(claim.values, [bytes / 2]) <= 0.03 * bytes && claim.from === 'text'
    ? open('close', bytes)
    : check;
}

export function blockLimit(one: Case): Check {
  const resource = one.claim.resource as OccupancyLimiter;
  const check = byModel(
    one,
    ({ blockLimits }) => one.claim.values.includes(blockLimits[resource]),
    ({ blockLimits }) => blockLimits[resource],
  );
  if (resource !== 'shared-memory' || check.verdict === 'confirmed') return check;
  if (!one.target.isOurs || !one.outlook) return open('depends-on-run');
  // ncu's figure depends on how much of the L1 cache the driver chose to give to shared memory.
  const shown = sharedLimitsShown(
    one.kernel.measurements.own.sharedBytesPerBlock,
    architectureOf(one.target.architecture),
    one.outlook.nominal.blocksPerMultiprocessor,
  );
  const stated = shown.find((blocks) => one.claim.values.includes(blocks));
  return stated === undefined ? open('depends-on-run') : confirmed('computed', stated);
}

function smallGrid({ kernel, target, outlook }: Case): Check {
  const blocks = volume(kernel.measurements.own.grid);
  if (!outlook || !target.multiprocessors) return open('depends-on-run');
  const isSmall = target.isOurs
    ? !kernel.measurements.own.fillsDevice
    : blocks < target.multiprocessors[0] * outlook.nominal.blocksPerMultiprocessor;
  return isSmall ? confirmed('computed', 'grid') : open('grid-fills', outlook.nominal.limiter);
}

const ranksTheOthers =
  /\b(siguiente|segundo|despues de|de los dos|entre (los )?regist|next|second|after (the )?warps|of the two|between (the )?regist|closest|mas cerca)/;

/** The rubric asks which of registers and shared memory is the tighter, and that has an answer even where warps limit. */
function runnerUp({ claim, outlook }: Case): Check | null {
  const { resource, quote } = claim;
  if (!outlook || (resource !== 'registers' && resource !== 'shared-memory')) return null;
  const { registers, 'shared-memory': shared } = outlook.nominal.blockLimits;
  const isTighter = outlook.nominal.blockLimits[resource] === Math.min(registers, shared);
  return isTighter && ranksTheOthers.test(fold(quote)) ? confirmed('runner-up', resource) : null;
}

/** Resources that allow equally few blocks are all the limit. */
export function limiter(one: Case): Check {
  const { resource } = one.claim;
  if (resource === null || resource === 'grid') return smallGrid(one);
  const check = byModel(
    one,
    ({ blockLimits, blocksPerMultiprocessor }) => blockLimits[resource] === blocksPerMultiprocessor,
    ({ blockLimits, blocksPerMultiprocessor, limiter: tightest }) =>
      blockLimits[resource] === blocksPerMultiprocessor ? resource : tightest,
  );
  return check.verdict === 'confirmed' ? check : (runnerUp(one) ?? check);
}

/** It is also right to say that a resource is not the limit where another allows as few blocks. */
export function notLimiter(one: Case): Check {
  const { resource } = one.claim;
  if (resource === null || resource === 'grid') return open('depends-on-run');
  return byModel(
    one,
    ({ blockLimits, blocksPerMultiprocessor }) =>
      Object.entries(blockLimits).some(([other, blocks]) => other !== resource && blocks === blocksPerMultiprocessor),
    (occupancy) => occupancy.limiter,
  );
}
