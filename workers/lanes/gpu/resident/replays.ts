import { readdir } from 'node:fs/promises';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { uniq } from 'es-toolkit/array';
import { fairSeconds } from '../../../budget/clock.ts';
import { MiB } from '../../../sandbox/job/limits.ts';
import { readIfThere } from '../../../system/scratch.ts';
import { bytesOfLargest, type Executor, type Replayed, type Trial } from '../../lane.ts';
import type { ReplayerSetup } from '../../replayer.ts';
import type { Card } from '../lease/lease.ts';
import { type Resident, type ResidentState, startResident } from './resident.ts';

/** One submission's replays on a GPU. */
export interface Replays extends Pick<Executor, 'replay'> {
  /** As `replay`, without a second try alone for a trial that times out or finds the memory full. */
  replayOnce: Executor['replay'];
  /** Ends the replayers that are waiting for more. A later replay starts a new one. */
  closeIdle(): Promise<void>;
  close(): Promise<void>;
}

/** Room for nearly any trial, so that a larger batch seldom needs a new replayer. */
const leastDeviceBytes = 512 * MiB;
/**
 * Most batches take less time than a new context does, so one waits this long for a busy replayer. The wait is on the
 * fair clock, because contexts cost most when the driver is busy.
 */
const patienceSeconds = 1;
const lookEveryMs = 10;

/**
 * Whether a failure may be the fault of other jobs, which take turns with a kernel on the GPU and hold some of its
 * memory.
 */
const mayBeCrowdedOut = ({ status, error }: Replayed): boolean =>
  status === 'timeout' || error.includes('CUDA_ERROR_OUT_OF_MEMORY');

const kernelsOf = ({ steps }: Trial): string =>
  steps.flatMap((step) => (step.kind === 'launch' ? [step.module.cubin, step.symbol] : [])).join();

/** The heap behind a kernel's `malloc` and `new` belongs to the context, so what one batch leaks the next would lack. */
async function usesDeviceHeap(trials: Trial[], modules: string): Promise<boolean> {
  const cubins = trials.flatMap(({ steps }) =>
    steps.flatMap((step) => (step.kind === 'launch' ? step.module.cubin : [])),
  );
  const images = await Promise.all(uniq(cubins).map((cubin) => readIfThere(modules, basename(cubin))));
  return images.some((image) => image?.includes('malloc\0'));
}

async function closeAll(residents: Resident[]): Promise<void> {
  await Promise.all(residents.map((resident) => resident.close()));
}

/** `modules` is the folder with the submission's device code. */
export function openReplays(setup: ReplayerSetup, card: Card, modules: string): Replays {
  /**
   * Each replayer, with the number of modules that there were when it started. A Python program adds its own as it runs,
   * and a sandbox need not show a running job new files.
   */
  const residents = new Map<Resident, number>();
  const inState = (state: ResidentState): Resident[] => [...residents.keys()].filter((one) => one.state() === state);
  /**
   * Kernels that timed out even with the GPU to themselves. Such a retry holds up every other job, so it is made once
   * for each kernel.
   */
  const endless = new Set<string>();
  let isClosed = false;

  function startShared(bytes: number, moduleCount: number): Resident {
    const resident = startResident(setup, card, { kind: 'shared', bytes, graceSeconds: 0 }, bytes);
    residents.set(resident, moduleCount);
    return resident;
  }

  /** Runs as many of the trials as one replayer gets through. */
  async function runBatch(trials: Trial[], signal?: AbortSignal): Promise<Replayed[]> {
    const bytes = Math.max(leastDeviceBytes, bytesOfLargest(trials));
    const mayLeakHeap = await usesDeviceHeap(trials, modules);
    const moduleCount = (await readdir(modules)).length;
    const suitable = (state: ResidentState): Resident | undefined =>
      inState(state).find((resident) => resident.deviceBytes >= bytes && residents.get(resident) === moduleCount);
    const givesUpAt = fairSeconds() + patienceSeconds;
    while (!suitable('free') && suitable('busy') && fairSeconds() < givesUpAt) await sleep(lookEveryMs);
    signal?.throwIfAborted();
    if (isClosed) throw new Error('The examination has ended.');
    const resident = suitable('free') ?? startShared(bytes, moduleCount);
    return resident.run(trials, signal).finally(() => mayLeakHeap && resident.close());
  }

  async function replayOnce(trials: Trial[], signal?: AbortSignal): Promise<Replayed[]> {
    const results: Replayed[] = [];
    while (results.length < trials.length) results.push(...(await runBatch(trials.slice(results.length), signal)));
    return results;
  }

  async function tryAlone(trial: Trial, first: Replayed, signal?: AbortSignal): Promise<Replayed> {
    if (first.status === 'timeout' && endless.has(kernelsOf(trial))) return first;
    const resident = startResident(setup, card, { kind: 'alone' }, bytesOfLargest([trial]));
    const [second = first] = await resident.run([trial], signal).finally(() => resident.close());
    if (second.status === 'timeout') endless.add(kernelsOf(trial));
    return second;
  }

  return {
    replayOnce,
    closeIdle: () => closeAll(inState('free')),
    close() {
      isClosed = true;
      return closeAll([...residents.keys()]);
    },
    async replay(trials, signal) {
      const results = await replayOnce(trials, signal);
      for (const [i, trial] of trials.entries()) {
        const first = results[i];
        if (first && mayBeCrowdedOut(first)) results[i] = await tryAlone(trial, first, signal);
      }
      return results;
    },
  };
}
