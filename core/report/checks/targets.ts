import type { Evidence, LaunchProfile, Measurements, Solution } from '../../evidence/evidence.ts';
import { volume } from '../../evidence/launches.ts';
import type { Report } from '../../evidence/report.ts';
import { architectures } from '../../occupancy/architectures.ts';
import { type Occupancy, occupancyOf } from '../../occupancy/occupancy.ts';
import { anyCardOf, type Card, cardsIn } from '../terms/cards.ts';
import { fold } from '../text/folding.ts';

/** A GPU that the report's figures may come from. */
export interface Target extends Card {
  /** The card is the model that we measured on, so the report's run-time figures should be close to ours. */
  isOurs: boolean;
}

const targetFor = (architecture: string): Target => ({ ...anyCardOf(architecture), isOurs: false });

/**
 * ncu's "Block Limit SM" is a constant of the card. Where it fits no card that the report names, the output is from
 * some other card, and this function gives the architectures that the card can have.
 */
function architecturesBehindOutput({ gpus, claims }: Report): string[] {
  const limits = claims
    .filter(({ kind, resource, from }) => kind === 'block-limit' && resource === 'blocks' && from !== 'text')
    .flatMap(({ values }) => values)
    .filter((blocks) => !gpus.some(({ architecture }) => architectures.get(architecture)?.blocks === blocks));
  return [...architectures].filter(([, { blocks }]) => limits.includes(blocks)).map(([name]) => name);
}

/** The GPUs that the report's figures may be from or, where it names none, one of each architecture. */
export function targetsOf(report: Report, { lane, device }: Evidence): Target[] {
  if (report.gpus.length === 0) {
    const others = [...architectures.keys()].filter((architecture) => architecture !== device.architecture);
    return [device.architecture, ...others].map(targetFor);
  }
  const ours = lane === 'gpu' ? cardsIn(fold(device.name))[0]?.name : undefined;
  const named = report.gpus.map((gpu) => ({ ...gpu, isOurs: gpu.name === ours }));
  return [...named, ...architecturesBehindOutput(report).map(targetFor)];
}

/** `isTree` says that the kernel's task reduces in a tree in shared memory. */
export type MeasuredKernel = Solution & { measurements: Measurements; isTree: boolean };

export const launchesOf = ({ measurements: { own, filled } }: MeasuredKernel): LaunchProfile[] =>
  filled ? [own, filled] : [own];

/** ncu never shows fewer registers than this, although ptxas does. */
const fewestShown = 16;

export interface RegisterRange {
  /** The counts that we got for this architecture. Null if we did not compile for it. */
  compiled: number[] | null;
  /** The least and the most that another version of nvcc, or other options, could give. */
  least: number;
  most: number;
}

export function registersOf(
  kernel: MeasuredKernel,
  { architecture }: Target,
  report: Report,
  evidence: Evidence,
): RegisterRange {
  const ours = kernel.measurements.own.registersPerThread;
  const recompiled = report.recompiled
    .filter((each) => each.architecture === architecture && each.kernel === kernel.kernel)
    .map(({ registers }) => registers);
  const counts = architecture === evidence.device.architecture ? [ours] : recompiled;
  if (counts.length === 0) {
    return { compiled: null, least: Math.min(ours / 3, 4), most: 2.25 * Math.max(ours, fewestShown) + 8 };
  }
  const compiled = counts.flatMap((count) => (count < fewestShown ? [count, fewestShown] : [count]));
  const least = Math.min(...compiled);
  return { compiled, least: least <= fewestShown ? 4 : 0.7 * least - 2, most: 1.3 * Math.max(...compiled) + 4 };
}

/** What the occupancy model gives for a kernel on a target. */
export interface PredictedOccupancy {
  /** With the register count that we get. */
  nominal: Occupancy;
  /** With every register count that the student may have got. */
  possible: Occupancy[];
}

/** The register counts that the student may have got. The report's own count, if it is credible, rules out the others. */
function possibleRegisterCounts({ kernel }: MeasuredKernel, { least, most }: RegisterRange, report: Report): number[] {
  const stated = report.claims
    .filter(
      ({ kind, aside, unsure, kernels }) => kind === 'registers' && !aside && !unsure && kernels.join() === kernel,
    )
    .flatMap(({ values }) => values.filter((value) => value >= least && value <= most));
  if (stated.length > 0) return stated;
  const step = 4;
  const length = Math.ceil((most - least) / step) + 1;
  return Array.from({ length }, (_, i) => Math.floor(Math.min(most, least + step * i)));
}

/** Gives null for an architecture that the occupancy model does not cover. */
export function predictOccupancy(
  kernel: MeasuredKernel,
  { architecture }: Target,
  range: RegisterRange,
  report: Report,
  statedThreads: number | null,
): PredictedOccupancy | null {
  if (!architectures.has(architecture)) return null;
  const { own } = kernel.measurements;
  const threads = statedThreads !== null && statedThreads >= 1 ? statedThreads : volume(own.block);
  const nominal = range.compiled?.[0] ?? own.registersPerThread;
  // Shared memory is often sized by the block, so another block size may or may not change it.
  const scaledShared = (own.sharedBytesPerBlock * threads) / volume(own.block);
  const occupancyAt = (registers: number, sharedBytes: number) =>
    occupancyOf({ architecture, threads, registers, sharedBytes });
  return {
    nominal: occupancyAt(nominal, scaledShared),
    possible: [nominal, ...possibleRegisterCounts(kernel, range, report)].flatMap((registers) => [
      occupancyAt(registers, scaledShared),
      occupancyAt(registers, own.sharedBytesPerBlock),
    ]),
  };
}
