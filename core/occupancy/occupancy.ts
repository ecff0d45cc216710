import { type OccupancyLimiter, occupancyLimiters } from '../evidence/evidence.ts';
import { type Architecture, architectureOf, commonLimits } from './architectures.ts';

/** The resource that allows the fewest blocks on an SM. Warps win a tie: freeing the other would gain nothing. */
export const limiterOf = (blockLimits: Record<OccupancyLimiter, number>): OccupancyLimiter =>
  occupancyLimiters.reduce((tightest, limiter) => (blockLimits[limiter] < blockLimits[tightest] ? limiter : tightest));

export interface BlockDemand {
  /** A name such as `sm_90`. */
  architecture: string;
  threads: number;
  /** The registers of each thread. */
  registers: number;
  /** Static and dynamic shared memory together. A kernel that needs more than 48 KiB is assumed to have opted in. */
  sharedBytes: number;
}

export interface Occupancy {
  /** Resident warps as a percentage of the most that an SM holds; 0 for a block that cannot be launched. */
  theoretical: number;
  blocksPerMultiprocessor: number;
  /** Blocks an SM could hold if each resource were the only limit. */
  blockLimits: Record<OccupancyLimiter, number>;
  limiter: OccupancyLimiter;
}

const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;

// A block that uses none of a resource is counted as using one unit, so that every limit is a finite number.
function registerLimit(registers: number, warps: number): number {
  const { warpSize, registerUnit, schedulers } = commonLimits;
  if (registers > commonLimits.registersPerThread) return 0;
  const perWarp = roundUp(Math.max(registers, 1) * warpSize, registerUnit);
  const warpsPerScheduler = Math.floor(commonLimits.registers / schedulers / perWarp);
  return Math.floor((warpsPerScheduler * schedulers) / warps);
}

/** The blocks that fit in a carve-out, the part of the L1 cache that serves as shared memory. By default the largest. */
export function sharedLimit(bytes: number, sm: Architecture, carveOutBytes: number = sm.sharedBytes): number {
  const bytesPerBlock = roundUp(Math.max(bytes + sm.reservedSharedBytes, 1), sm.sharedUnitBytes);
  return Math.floor(carveOutBytes / bytesPerBlock);
}

const carveOutsKib = [8, 16, 32, 64, 100, 132, 164, 196, 228];

/** The shared-memory limits that ncu may show: one for each carve-out that holds all the resident blocks. */
export function sharedLimitsShown(bytes: number, sm: Architecture, residentBlocks: number): number[] {
  // sm_75 has no carve-out under 32 KiB.
  const smallestBytes = sm.major < 8 ? 32 * 1024 : 0;
  return carveOutsKib
    .map((kib) => kib * 1024)
    .filter((carveOutBytes) => carveOutBytes >= smallestBytes && carveOutBytes <= sm.sharedBytes)
    .map((carveOutBytes) => sharedLimit(bytes, sm, carveOutBytes))
    .filter((blocks) => blocks >= residentBlocks);
}

/**
 * The shared-memory limit assumes the largest carve-out. A driver may pick a smaller one that still fits as many
 * blocks as the other limits allow, so a profiler can show a lower figure for it and the same occupancy.
 */
export function occupancyOf({ architecture, threads, registers, sharedBytes }: BlockDemand): Occupancy {
  if (!(threads >= 1)) throw new RangeError(`A block needs at least one thread, and this one has ${threads}.`);
  const sm = architectureOf(architecture);
  const warps = Math.ceil(threads / commonLimits.warpSize);
  const blockLimits = {
    warps: threads > commonLimits.threadsPerBlock ? 0 : Math.floor(sm.warps / warps),
    registers: registerLimit(registers, warps),
    'shared-memory': sharedLimit(sharedBytes, sm),
    blocks: sm.blocks,
  };
  const limiter = limiterOf(blockLimits);
  const blocksPerMultiprocessor = blockLimits[limiter];
  return {
    theoretical: (100 * blocksPerMultiprocessor * warps) / sm.warps,
    blocksPerMultiprocessor,
    blockLimits,
    limiter,
  };
}
