import type { OccupancyLimiter } from '../../evidence/evidence.ts';
import { volume } from '../../evidence/launches.ts';
import { architectureOf, commonLimits } from '../../occupancy/architectures.ts';
import { type Occupancy, sharedLimitsShown } from '../../occupancy/occupancy.ts';
import { fold } from '../text/folding.ts';
import { limiterWords } from '../vocabulary/limiters.ts';
import { profilerWords } from '../vocabulary/profiler-output.ts';
import { type Case, type Check, compared, confirmed, contradicted, distanceBetween, notCheckable } from './check.ts';
import { launchesOf } from './targets.ts';

// These margins are in points of occupancy.
const rounding = 1;
/** ncu's sampling can put the achieved occupancy this far above the theoretical. */
export const overshoot = 3;
const runToRun = 6;
const beyondOurRuns = 18;

/** Checks a claim against the occupancy model. `holds` tests the claim, and `show` picks our figure to show beside it. */
function byModel(
  { predicted }: Case,
  holds: (occupancy: Occupancy) => boolean,
  show: (occupancy: Occupancy) => Check['ours'],
): Check {
  if (!predicted) return notCheckable('old-gpu');
  const ours = show(predicted.nominal);
  if (holds(predicted.nominal)) return confirmed('computed', ours);
  return predicted.possible.some(holds) ? notCheckable('other-compiler', ours) : contradicted('computed', ours);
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
  const { claim, kernel, target, predicted, isDefaultSize } = one;
  const { own } = kernel.measurements;
  const stated = Math.min(...claim.values);
  const measured = launchesOf(kernel).flatMap(({ achievedOccupancy: value }) => value ?? []);
  if (!predicted) return notCheckable('old-gpu');
  const ceiling = Math.max(...predicted.possible.map(({ theoretical }) => theoretical));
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
    return notCheckable('above-our-runs', best);
  // The margin is narrower where a match may be chance: for another version's figure, and for one that only our
  // enlarged run could give, since most kernels that fill the GPU reach about 90 %.
  const needsLargerProblem = claim.blocks === null && exceededByGrid(one, volume(own.grid)) !== null;
  const near = needsLargerProblem ? rounding : runToRun;
  const check = compared(claim.values, measured, { near: claim.aside ? 0.1 : near, far: Infinity });
  if (!target.isOurs) return notCheckable('depends-on-run', measured[0] ?? null);
  if (check.verdict === 'confirmed') return check;
  const isFarAboveOwnRun = isSameLaunch && claim.blocks === null && stated > (measured[0] ?? Infinity) + beyondOurRuns;
  const isUnexplained = (needsLargerProblem || isFarAboveOwnRun) && !one.triedOtherSizes;
  return notCheckable(isUnexplained ? 'needs-larger-problem' : 'depends-on-run', measured[0] ?? null);
}

export function eitherOccupancy(one: Case): Check {
  const theoretical = theoreticalOccupancy(one);
  return theoretical.verdict === 'confirmed' ? theoretical : achievedOccupancy(one);
}

export function blockSize({ claim, kernel }: Case): Check {
  const check = compared(claim.values, [volume(kernel.measurements.own.block)], { near: 0, far: 0 });
  return check.verdict === 'confirmed' || kernel.launch?.blockSizeFrom === 'fixed'
    ? check
    : notCheckable('depends-on-run', check.ours);
}

export function registerCount({ claim, kernel, registers: { compiled, least, most } }: Case): Check {
  const measured = kernel.measurements.own.registersPerThread;
  const ours = compiled?.[0] ?? measured;
  const equal = (compiled ?? [measured]).find((count) => distanceBetween(claim.values, [count]) <= 1);
  if (equal !== undefined) return confirmed(compiled ? 'compiled' : 'measured', equal);
  const isCredible = claim.values.some((value) => value >= least && value <= most);
  return isCredible ? notCheckable('other-compiler', ours) : contradicted(compiled ? 'compiled' : 'measured', ours);
}

export function sharedMemory({ claim, kernel }: Case): Check {
  const bytes = kernel.measurements.own.sharedBytesPerBlock;
  // ncu lists static and dynamic memory apart, and has a total that adds the driver's kibibyte.
  const check = compared(claim.values, [bytes, bytes + 1024], { near: 0.03 * bytes + 30, far: 0 });
  if (check.verdict === 'confirmed') return check.ours === bytes ? check : notCheckable('close', bytes);
  const saysNoStaticMemory = profilerWords.staticMemory.test(claim.quote) && claim.values.every((value) => value === 0);
  if (saysNoStaticMemory) return notCheckable('close', bytes);
  // Half of our figure may be the size of each of two tiles.
  return distanceBetween(claim.values, [bytes / 2]) <= 0.03 * bytes && claim.from === 'text'
    ? notCheckable('close', bytes)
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
  if (!one.target.isOurs || !one.predicted) return notCheckable('depends-on-run');
  // ncu's figure depends on how much of the L1 cache the driver chose to give to shared memory.
  const shown = sharedLimitsShown(
    one.kernel.measurements.own.sharedBytesPerBlock,
    architectureOf(one.target.architecture),
    one.predicted.nominal.blocksPerMultiprocessor,
  );
  const stated = shown.find((blocks) => one.claim.values.includes(blocks));
  return stated === undefined ? notCheckable('depends-on-run') : confirmed('computed', stated);
}

function gridAsLimiter({ kernel, target, predicted }: Case): Check {
  const blocks = volume(kernel.measurements.own.grid);
  if (!predicted || !target.multiprocessors) return notCheckable('depends-on-run');
  const isSmall = target.isOurs
    ? !kernel.measurements.own.fillsDevice
    : blocks < target.multiprocessors[0] * predicted.nominal.blocksPerMultiprocessor;
  return isSmall ? confirmed('computed', 'grid') : notCheckable('grid-fills', predicted.nominal.limiter);
}

/** The rubric asks which of registers and shared memory is the tighter, and that has an answer even where warps limit. */
function runnerUp({ claim, predicted }: Case): Check | null {
  const { resource, quote } = claim;
  if (!predicted || (resource !== 'registers' && resource !== 'shared-memory')) return null;
  const { registers, 'shared-memory': shared } = predicted.nominal.blockLimits;
  const isTighter = predicted.nominal.blockLimits[resource] === Math.min(registers, shared);
  return isTighter && limiterWords.runnerUp.test(fold(quote)) ? confirmed('runner-up', resource) : null;
}

/** Resources that allow equally few blocks are all the limit. */
export function limiter(one: Case): Check {
  const { resource } = one.claim;
  if (resource === null || resource === 'grid') return gridAsLimiter(one);
  const check = byModel(
    one,
    ({ blockLimits, blocksPerMultiprocessor }) => blockLimits[resource] === blocksPerMultiprocessor,
    ({ blockLimits, blocksPerMultiprocessor, limiter: tightest }) =>
      blockLimits[resource] === blocksPerMultiprocessor ? resource : tightest,
  );
  return check.verdict === 'confirmed' ? check : (runnerUp(one) ?? check);
}

/** A resource can rightly be called "not the limit" wherever another one allows as few blocks. */
export function notLimiter(one: Case): Check {
  const { resource } = one.claim;
  if (resource === null || resource === 'grid') return notCheckable('depends-on-run');
  return byModel(
    one,
    ({ blockLimits, blocksPerMultiprocessor }) =>
      Object.entries(blockLimits).some(([other, blocks]) => other !== resource && blocks === blocksPerMultiprocessor),
    (occupancy) => occupancy.limiter,
  );
}
