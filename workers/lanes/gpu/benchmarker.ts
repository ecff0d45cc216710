import { z } from 'zod';
import type { Timing } from '../../../core/evidence/study.ts';
import type { Benchmarker } from '../lane.ts';
import { nativeTools, toolsRoot } from '../native-tools.ts';
import { type ReplayerRun, type ReplayerSetup, replayAll, runBatch } from '../replayer.ts';
import { type Card, runLeased } from './lease/lease.ts';

const timesSchema = z.object({ times: z.array(z.number().positive()).default([]) });
const replayer = `${toolsRoot}/gpu-replayer`;
const timed: ReplayerRun = { command: [replayer, 'timed'], gpu: 'compute', slowdown: 1 };
const fullProfile: ReplayerRun = {
  command: ['ncu', '--clock-control', 'none', '--set', 'full', '--export', '/out/full', replayer, 'profiled'],
  gpu: 'counters',
  slowdown: 6,
};

function timingOf(times: number[]): Timing | null {
  const sorted = times.toSorted((a, b) => a - b);
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => sorted[Math.round(share * (sorted.length - 1))]);
  return low && median && high ? { median, low, high } : null;
}

/** Every job of a benchmarker has the GPU to itself. One for a study gives it up to any examination that asks. */
export async function openBenchmarker(
  given: ReplayerSetup,
  cache: string,
  gpu: Card & { architecture: string },
  isForGrade = false,
): Promise<Benchmarker> {
  const recipe = { 'tuned.cubin': `-cubin -arch=${gpu.architecture} /native/tuned/tuned.cu` };
  const source = await nativeTools(given.sandbox, cache, recipe);
  const setup: ReplayerSetup = {
    ...given,
    mounts: [...given.mounts, { source, target: '/tuned', mode: 'read' }],
    start: (job) => runLeased(given.sandbox, gpu, { kind: isForGrade ? 'alone' : 'idle' }, job),
  };
  return {
    tuned: { cubin: 'tuned/tuned.cubin', ptx: '', kernels: [] },
    async time(trials) {
      const unread = trials.map(({ buffers, steps }) => ({
        steps,
        buffers: buffers.map((one) => ({ ...one, returnBytes: 0 })),
      }));
      const replayed = await replayAll(setup, timed, unread);
      return replayed.map(({ json }) => timingOf(timesSchema.parse(json).times));
    },
    async record(trials, to) {
      const keep = { name: 'full.ncu-rep', to };
      return (await runBatch(setup, { ...fullProfile, keep }, trials)).kept;
    },
  };
}
