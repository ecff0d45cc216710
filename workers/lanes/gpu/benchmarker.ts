import { AsyncLocalStorage } from 'node:async_hooks';
import { z } from 'zod';
import type { Timing } from '../../../core/evidence/study.ts';
import { abortableBy } from '../../sandbox/job/sandbox.ts';
import type { Benchmarker, Clocked, Trial } from '../lane.ts';
import { nativeTools, type Recipes, toolsRoot } from '../native-tools.ts';
import { failureMessage, type ReplayerRun, type ReplayerSetup, runBatch } from '../replayer.ts';
import { type Card, type Claim, withLease } from './lease/lease.ts';
import { timeLibraries } from './libraries.ts';

const timeSchema = z.object({ nanoseconds: z.number().positive().optional() });
const replayer = `${toolsRoot}/gpu-replayer`;
const timed: ReplayerRun = { command: [replayer, 'timed'], gpu: 'compute', slowdown: 1 };
const fullProfile: ReplayerRun = {
  command: ['ncu', '--clock-control', 'none', '--set', 'full', '--export', '/out/full', replayer, 'profiled'],
  gpu: 'counters',
  slowdown: 6,
};

/** A Python program takes about this long, and one that is evicted has to begin again. */
const patienceSeconds = 8;
/** Set while the GPU is held for several timings, which may be those of other benchmarkers. */
const currentTurn = new AsyncLocalStorage<AbortSignal>();

/** For times that are not checked. */
const warmUps = 2;
const launches = 9;

export const benchmarkerRecipes = (architecture: string): Recipes => ({
  'tuned.cubin': `-cubin -arch=${architecture} /native/tuned/tuned.cu`,
  // Hopper's fastest tensor instructions are only in the variant of its architecture that ends in `a`.
  'tensor.cubin': `-cubin -arch=${architecture === 'sm_90' ? 'sm_90a' : architecture} /native/tuned/tensor.cu`,
  'timing.cubin': `-cubin -arch=${architecture} /native/replayer/timing.cu`,
});

/** The replayer need not read the whole of any output where only sampled elements are to come back. */
const withSampling = (trial: Trial): Trial => ({
  ...trial,
  maySample: trial.buffers.every(({ sampled, returnBytes }) => sampled !== undefined || returnBytes === 0),
});

/** Implements `Benchmarker.clock`. A fault ends the process, so the series after it get a new one. */
export async function clockSeries(setup: ReplayerSetup, run: ReplayerRun, series: Trial[][]): Promise<Clocked[][]> {
  const finished: Clocked[][] = [];
  while (finished.length < series.length) {
    const waiting = series.slice(finished.length);
    const { replayed, outcome } = await runBatch(setup, run, waiting.flat().map(withSampling));
    const results = replayed.map(
      ({ json, ...result }): Clocked => ({ ...result, nanoseconds: timeSchema.parse(json).nanoseconds ?? null }),
    );
    const lost: Clocked = { status: 'not-run', error: failureMessage(outcome), outputs: new Map(), nanoseconds: null };
    for (const [position, trials] of waiting.entries()) {
      if (results.length === 0 && position > 0) break;
      const own = results.splice(0, trials.length);
      if (own.length < trials.length) own.push(lost);
      const failed = own.findIndex(({ status }) => status !== 'ok');
      finished.push(failed < 0 ? own : own.slice(0, failed + 1));
    }
  }
  return finished;
}

function timingOf(results: Clocked[]): Timing | null {
  const times = results.slice(warmUps).flatMap(({ nanoseconds }) => nanoseconds ?? []);
  if (times.length < launches) return null;
  const sorted = times.toSorted((a, b) => a - b);
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => sorted[Math.round(share * (sorted.length - 1))]);
  return low && median && high ? { median, low, high } : null;
}

interface TimedGpu extends Card {
  architecture: string;
  /** Ends the submission's own idle jobs, which a timing would otherwise wait for. */
  makeRoom(): Promise<void>;
}

/** Every job of a benchmarker has the GPU to itself. One that is not for a grade gives it up to any examination that asks. */
export async function openBenchmarker(
  given: ReplayerSetup,
  cache: string,
  gpu: TimedGpu,
  isForGrade = false,
): Promise<Benchmarker> {
  const source = await nativeTools(given.sandbox, cache, benchmarkerRecipes(gpu.architecture));
  const claim: Claim = isForGrade ? { kind: 'timing', patienceSeconds } : { kind: 'idle' };
  const leased = async <T>(work: (wanted: AbortSignal) => Promise<T>, signal = given.signal): Promise<T> => {
    const turn = currentTurn.getStore();
    if (turn) return work(turn);
    await gpu.makeRoom();
    return withLease(gpu, claim, work, signal);
  };
  const setup: ReplayerSetup = {
    ...given,
    mounts: [...given.mounts, { source, target: '/tuned', mode: 'read' }],
    start: (job) => leased((wanted) => abortableBy(wanted, given.sandbox).run(job), job.signal),
  };
  return {
    tuned: { cubin: 'tuned/tuned.cubin', ptx: '', kernels: [] },
    tensorPeaks: { cubin: 'tuned/tensor.cubin', ptx: '', kernels: [] },
    inOneTurn: (work) => leased((wanted) => currentTurn.run(wanted, work)),
    clock: (series) => clockSeries(setup, timed, series),
    async time(trials) {
      const series = trials.map(({ buffers, steps }) => {
        const unread = { steps, buffers: buffers.map((one) => ({ ...one, returnBytes: 0 })) };
        return Array.from({ length: warmUps + launches }, () => unread);
      });
      return (await clockSeries(setup, timed, series)).map(timingOf);
    },
    timeLibraries: (problems, rounds, schedule) =>
      timeLibraries(given, { problems, rounds }, (playRound) => schedule(() => playRound(leased))),
    async record(trials, to) {
      const keep = { name: 'full.ncu-rep', to };
      return (await runBatch(setup, { ...fullProfile, keep }, trials)).kept;
    },
  };
}
