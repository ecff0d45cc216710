import type { Evidence, LaunchProfile, Measurements, Solution } from '../evidence/evidence.ts';
import { volume } from '../evidence/launches.ts';
import type { NamedGpu, Report } from '../evidence/report.ts';
import { architectures } from '../occupancy/architectures.ts';
import { type Occupancy, occupancyOf } from '../occupancy/occupancy.ts';
import { cardsIn } from './gpus.ts';
import { fold } from './text.ts';

/** A GPU that the report's figures may come from. */
export interface Target extends Pick<NamedGpu, 'name' | 'architecture' | 'multiprocessors' | 'bandwidth'> {
  /** The model that we measured on, so that equal figures bear each other out. */
  isOurs: boolean;
}

const anyCardOf = (architecture: string): Target => ({
  name: architecture,
  architecture,
  multiprocessors: null,
  bandwidth: null,
  isOurs: false,
});

/**
 * ncu's "Block Limit SM" is a constant of the card. Where it fits no card that the report names, the output is from
 * some other card: these are the architectures that it can be of.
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
    return [device.architecture, ...others].map(anyCardOf);
  }
  const ours = lane === 'gpu' ? cardsIn(fold(device.name))[0]?.name : undefined;
  const named = report.gpus.map((gpu) => ({ ...gpu, isOurs: gpu.name === ours }));
  return [...named, ...architecturesBehindOutput(report).map(anyCardOf)];
}

export type Measured = Solution & { measurements: Measurements };

export const launchesOf = ({ measurements: { own, filled } }: Measured): LaunchProfile[] =>
  filled ? [own, filled] : [own];

/** ncu never shows fewer registers than this, where ptxas does. */
const fewestShown = 16;

export interface Registers {
  /** What we got for this architecture; null if we did not compile for it. */
  compiled: number[] | null;
  /** The counts that another version of nvcc, or other options, could give. */
  least: number;
  most: number;
}

export function registersOf(kernel: Measured, { architecture }: Target, report: Report, evidence: Evidence): Registers {
  const ours = kernel.measurements.own.registersPerThread;
  const counts =
    architecture === evidence.device.architecture
      ? [ours]
      : report.recompiled
          .filter((each) => each.architecture === architecture && each.kernel === kernel.kernel)
          .map(({ registers }) => registers);
  if (counts.length === 0)
    return { compiled: null, least: Math.min(ours / 3, 4), most: 2.25 * Math.max(ours, fewestShown) + 8 };
  const compiled = counts.flatMap((count) => (count < fewestShown ? [count, fewestShown] : [count]));
  const least = Math.min(...compiled);
  return { compiled, least: least <= fewestShown ? 4 : 0.7 * least - 2, most: 1.3 * Math.max(...compiled) + 4 };
}

/** A kernel's occupancy on a target: as we compile it, and under every register count that the student may have got. */
export interface Outlook {
  nominal: Occupancy;
  possible: Occupancy[];
}

/** Null for an architecture that we have no model of. */
export function outlookOf(
  kernel: Measured,
  target: Target,
  report: Report,
  evidence: Evidence,
  statedThreads: number | null,
): Outlook | null {
  const { architecture } = target;
  if (!architectures.has(architecture)) return null;
  const { own } = kernel.measurements;
  const threads = statedThreads !== null && statedThreads >= 1 ? statedThreads : volume(own.block);
  const { compiled, least, most } = registersOf(kernel, target, report, evidence);
  const nominal = compiled?.[0] ?? own.registersPerThread;
  // The report's own register count, if it is a credible one, leaves no room for others.
  const stated = report.claims
    .filter(
      (claim) => claim.kind === 'registers' && !claim.aside && !claim.unsure && claim.kernels.join() === kernel.kernel,
    )
    .flatMap(({ values }) => values.filter((value) => value >= least && value <= most));
  const band = Array.from({ length: Math.ceil((most - least) / 4) + 1 }, (_, i) => Math.min(most, least + 4 * i)).map(
    Math.floor,
  );
  // Shared memory is often sized by the block.
  const sharedSizes = [(own.sharedBytesPerBlock * threads) / volume(own.block), own.sharedBytesPerBlock];
  const at = (registers: number, sharedBytes = sharedSizes[0] ?? 0) =>
    occupancyOf({ architecture, threads, registers, sharedBytes });
  return {
    nominal: at(nominal),
    possible: [nominal, ...(stated.length > 0 ? stated : band)].flatMap((registers) =>
      sharedSizes.map((bytes) => at(registers, bytes)),
    ),
  };
}
