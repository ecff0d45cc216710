import type { Dim3, Fact, LaneId, LaunchProfile, LineTraffic, Place } from '../../core/evidence/evidence.ts';
import type { Timing } from '../../core/evidence/study.ts';
import type { Output } from '../../core/tasks/reference/compare.ts';
import type { DataPattern } from '../../core/tasks/reference/data.ts';
import type { ElementType } from '../../core/tasks/reference/element.ts';
import type { Built, DeviceModule, Program } from '../programs/built.ts';
import { eitherOf, type Job, type Outcome } from '../sandbox/job/sandbox.ts';

export type Pattern = DataPattern | { kind: 'byte'; value: number } | { kind: 'literal'; hex: string };

export interface TrialBuffer {
  type: ElementType;
  bytes: number;
  /** Zeros on both sides, so that a stray access neither ends the trial nor reaches another buffer. */
  padBytes: number;
  /** A `__constant__` or `__device__` variable, rather than an allocation. */
  symbol: { module: DeviceModule; name: string } | null;
  pattern: Pattern;
  filledBytes: number;
  /** What follows the filled bytes; null leaves it uninitialised. */
  restByte: number | null;
  /** How much of the buffer to bring back. */
  returnBytes: number;
  /** Only these elements come back, whatever `returnBytes` says. They are in ascending order. */
  sampled?: number[];
  /** The buffer starts with a value that no kernel would write, so that an unwritten element shows. */
  poisoned: boolean;
}

/** A place in one of the trial's buffers. */
export interface Address {
  buffer: number;
  offset: number;
}

export interface TrialLaunch {
  kind: 'launch';
  module: DeviceModule;
  symbol: string;
  grid: Dim3;
  block: Dim3;
  /** The block is compiled into the kernel, and the launch asks for one thread, as CUDA Tile's do. */
  isBlockImplied?: boolean;
  sharedBytes: number;
  cooperative: boolean;
  parameters: Buffer;
  parameterOffsets: number[];
  /** `at` is a byte offset in `parameters`. */
  pointers: (Address & { at: number })[];
}

export interface TrialCopy {
  kind: 'copy';
  to: Address;
  from: Address;
  bytes: number;
}

/** Launches of a student's device code on buffers of our making. */
export interface Trial {
  buffers: TrialBuffer[];
  steps: (TrialLaunch | TrialCopy)[];
  /** A sample of the blocks would answer the question, so a slow lane need not run them all. */
  maySample?: boolean;
  /** A profile of the trial has to count the operations on tensor cores, which takes the profiler more passes. */
  countsTensorOperations?: boolean;
  /** The launch is of our own making and has never run, so it may well fail. */
  isUntried?: boolean;
}

export interface Replayed {
  /** `not-run` and `too-large` are no fault of the kernel's. For `not-run`, `error` says what the lane lacks. */
  status: 'ok' | 'crashed' | 'timeout' | 'launch-failed' | 'not-run' | 'too-large';
  error: string;
  outputs: Map<number, Output>;
  /** About how long the trial's launches ran, on a real GPU. */
  gpuSeconds?: number | undefined;
}

export const checks = ['memcheck', 'racecheck', 'initcheck', 'synccheck'] as const;
/** The checks that compute-sanitizer has no tool for. The CPU engine makes them on both lanes. */
export const engineChecks = ['blocks', 'unset-shared'] as const;
export type Check = (typeof checks | typeof engineChecks)[number];

export type Hazard = { at: Place | null } & (
  | { kind: 'out-of-bounds'; space: 'global' | 'shared'; access: 'read' | 'write' }
  | { kind: 'race'; other: Place | null; withinWarp: boolean }
  | { kind: 'uninitialised-read' }
  | { kind: 'barrier' }
  /** A block uses what another stored at `other`, with nothing to order them. In a lost update it then overwrites it. */
  | { kind: 'block-order' | 'lost-update'; other: Place | null }
);

export interface Inspection {
  check: Check;
  /**
   * What the inspection belongs to, such as a binding. Once memcheck has found a fault in one of a subject's trials, a
   * lane may skip the others. A lane may also list all of a subject's races under one trial.
   */
  subject: object;
  /** Whether the subject has code from that line. A lane that checks many trials at once uses it to assign a hazard. */
  hasCodeAt?(place: Place): boolean;
  trial: Trial;
}

export interface Profiled {
  profile: LaunchProfile;
  /** Empty where the engine could not run the kernel. */
  lines: LineTraffic[];
}

export interface Device {
  name: string;
  /** Such as `sm_90`. */
  architecture: string;
  multiprocessors: number;
}

/** A trial whose steps were timed together. The outputs are those of the run that was timed. */
export interface Clocked extends Replayed {
  /** Null unless the status is `ok`. */
  nanoseconds: number | null;
}

/** A problem for one of PyTorch's own kernels. */
export interface LibraryProblem {
  operation: 'matmul' | 'sum' | 'attention';
  /** A floating-point element type, or `tf32`. */
  precision: string;
  /** The dimensions of each input. */
  shapes: number[][];
  /** For each launch of a round, the seed of each input's fractions. */
  seeds: number[][];
}

/** The nanoseconds of each launch in each round, or why there are none. */
export type LibraryTimes = { rounds: number[][] } | { error: string };

/** Times and profiles kernels, which needs a real GPU. */
export interface Benchmarker {
  /** Our own kernels, from native/tuned. */
  tuned: DeviceModule;
  tensorPeaks: DeviceModule;
  /**
   * Runs each trial once from a cold cache, with its buffers filled and its modules loaded afresh. The series share a
   * process. One ends early at a trial that is not `ok`.
   */
  clock(series: Trial[][]): Promise<Clocked[][]>;
  /** Holds the GPU through all the timings that `work` makes, so that other grading is stopped only once. */
  inOneTurn<T>(work: () => Promise<T>): Promise<T>;
  /** Times each trial several times, and checks nothing, so no grade may rest on it. Null for one that did not run. */
  time(trials: Trial[]): Promise<(Timing | null)[]>;
  /** Times PyTorch on the problems. `schedule` has to call `playRound` that many times, whenever it is PyTorch's turn. */
  timeLibraries(
    problems: LibraryProblem[],
    rounds: number,
    schedule: (playRound: () => Promise<void>) => Promise<void>,
  ): Promise<LibraryTimes[]>;
  /** Saves a full Nsight Compute profile of the trials as `file`, and says whether it could. */
  record(trials: Trial[], file: string): Promise<boolean>;
}

export const bytesOfTrial = ({ buffers }: Trial): number =>
  buffers.reduce((total, { bytes, padBytes }) => total + bytes + 2 * padBytes, 0);

/** As `bytesOfTrial`, without the padding. */
export const dataBytesOfTrial = ({ buffers }: Trial): number => buffers.reduce((total, { bytes }) => total + bytes, 0);

/** The device memory that a batch needs. Its trials run one after another, and each gives its buffers back. */
export const bytesOfLargest = (trials: Trial[]): number => Math.max(0, ...trials.map(bytesOfTrial));

export interface ProgramNeeds {
  /** An earlier run found the device's memory full, so all other jobs have to make room. */
  wholeDevice?: boolean;
  /** On a first look, the cpu lane may give up early on kernels that compute for long. */
  isFirstLook?: boolean;
  /** Wraps each wait for the device, which is no time of the submission's. */
  whileQueued?<T>(wait: () => Promise<T>): Promise<T>;
}

/** Executes the device code of one build. Results come in the order asked. An aborted `signal` ends the work and throws. */
export interface Executor {
  /** Runs a job in which the CUDA runtime works for this program. */
  runProgram(program: Program, job: Job, needs?: ProgramNeeds): Promise<Outcome>;
  replay(trials: Trial[], signal?: AbortSignal): Promise<Replayed[]>;
  /** Null where the check did not get to see the launch. */
  inspect(inspections: Inspection[], signal?: AbortSignal): Promise<(Hazard[] | null)[]>;
  /** Says that `profile` is likely to follow, so that a profiler can start meanwhile. */
  expectProfile?(countsTensorOperations?: boolean): void;
  /**
   * Each trial is a single launch. A fact says why one was not measured. Only the first `withLines` trials need their
   * traffic by source line.
   */
  profile(trials: Trial[], withLines: number, signal?: AbortSignal): Promise<(Profiled | Fact)[]>;
  /** A benchmarker gives way to examinations, unless a grade is waiting for its times. */
  openBenchmarker?(signal?: AbortSignal, isForGrade?: boolean): Promise<Benchmarker>;
}

/** The same executor, whose work ends when `signal` aborts. */
export function executorUntil(signal: AbortSignal, executor: Executor): Executor {
  const open = executor.openBenchmarker?.bind(executor);
  return {
    ...executor,
    runProgram: (program, job, needs) =>
      executor.runProgram(program, { ...job, signal: eitherOf(signal, job.signal) }, needs),
    replay: (trials, other) => executor.replay(trials, eitherOf(signal, other)),
    inspect: (inspections, other) => executor.inspect(inspections, eitherOf(signal, other)),
    profile: (trials, withLines, other) => executor.profile(trials, withLines, eitherOf(signal, other)),
    ...(open && { openBenchmarker: (other, isForGrade) => open(eitherOf(signal, other), isForGrade) }),
  };
}

/** How work is best given to a lane. */
export interface Pace {
  /** How long programs wait to be checked together, and how many at most. */
  batching: { waitSeconds: number; mostItems: number };
  /** How long a first look waits for a program that shows nothing new. */
  silenceSeconds: number;
  /** Starting the lane's profiler is slow, and means waiting behind other submissions. */
  hasProfilerQueue: boolean;
}

export interface Lane {
  readonly id: LaneId;
  readonly pace: Pace;
  readonly device: Device;
  readonly tools: Record<string, string>;
  /** The folder that holds the recorder, as built for this lane. */
  readonly recorder: string;
  /** What a real GPU had free before it was used for grading. */
  readonly freeDeviceBytes?: number;
  /** Whether work is waiting for the device, so that more examinations at once would only wait too. */
  isBacklogged?(): Promise<boolean>;
  withExecutor<T>(built: Built, folder: string, work: (executor: Executor) => Promise<T>): Promise<T>;
}
