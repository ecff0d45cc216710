import { z } from 'zod';
import type { LaunchProfile } from '../evidence/evidence.ts';
import { volume } from '../evidence/launches.ts';
import { architectureOf, commonLimits } from './architectures.ts';
import { type BlockDemand, occupancyOf } from './occupancy.ts';

/** Theoretical occupancy, in percent, as one resource varies. Each `[x, occupancy]` holds until the next. */
const curveSchema = z.object({ own: z.number(), points: z.array(z.tuple([z.number(), z.number()])) });
export type Curve = z.infer<typeof curveSchema>;

export const occupancyCurvesSchema = z.object({
  threads: curveSchema,
  registers: curveSchema,
  sharedBytes: curveSchema,
});
export type OccupancyCurves = z.infer<typeof occupancyCurvesSchema>;

export const demandOf = ({ block, ...profile }: LaunchProfile, architecture: string): BlockDemand => ({
  architecture,
  threads: volume(block),
  registers: profile.registersPerThread,
  sharedBytes: profile.sharedBytesPerBlock,
});

/** What the occupancy calculator draws for a kernel: each resource varied with the other two as they are. */
export function occupancyCurves(demand: BlockDemand): OccupancyCurves {
  const curve = (resource: keyof OccupancyCurves, first: number, last: number, step: number): Curve => {
    const own = demand[resource];
    const steps = Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, i) => first + i * step);
    const occupancyAt = (x: number): number => Number(occupancyOf({ ...demand, [resource]: x }).theoretical.toFixed(2));
    const all = [...new Set([...steps, own])].sort((a, b) => a - b).map((x): [number, number] => [x, occupancyAt(x)]);
    // To keep a stored grade small, only the kernel's own point, the last, and those where the value changes are kept.
    const matters = ([x, y]: [number, number], i: number): boolean => x === own || y !== all[i - 1]?.[1] || !all[i + 1];
    return { own, points: all.filter(matters) };
  };
  const sm = architectureOf(demand.architecture);
  return {
    threads: curve('threads', commonLimits.warpSize, commonLimits.threadsPerBlock, commonLimits.warpSize),
    registers: curve('registers', 1, commonLimits.registersPerThread, 1),
    sharedBytes: curve('sharedBytes', 0, sm.sharedBytes - sm.reservedSharedBytes, 512),
  };
}
