import { nowhere } from '../../../core/evidence/evidence.ts';
import { fact } from '../../../core/messages/findings/fact.ts';
import { isHostBusy } from '../../budget/clock.ts';
import { MiB } from '../../sandbox/job/limits.ts';
import type { Job } from '../../sandbox/job/sandbox.ts';
import { allFinished } from '../../system/all-finished.ts';
import type { LoadedEngine } from '../cpu/engine.ts';
import { inspect as inspectOnEngine } from '../cpu/inspect.ts';
import { countLines } from '../cpu/profile.ts';
import type { Executor } from '../lane.ts';
import type { ReplayerSetup } from '../replayer.ts';
import { openBenchmarker } from './benchmarker.ts';
import { type Card, contextBytes, runLeased } from './lease/lease.ts';
import { type ProgramClaim, runInProgramTurn } from './lease/program-turn.ts';
import { profilerOf, rehearseAndProfile, startProfiler } from './profiler/profile.ts';
import type { Standby } from './profiler/standby.ts';
import { openReplays } from './resident/replays.ts';
import { inspect } from './sanitizer/inspect.ts';
import { screenAndInspect } from './sanitizer/screening.ts';

/** A GPU, and the tools that were found to work with it. */
export interface Gpu {
  card: Card;
  architecture: string;
  sanitizerVersion: string;
  hasProfiler: boolean;
  cache: string;
}

/**
 * What a program will allocate is not known beforehand. Few programs take more than this, and one that finds no room is
 * run again alone.
 */
const sharedProgram: ProgramClaim = { kind: 'shared', bytes: 512 * MiB, graceSeconds: 2 };
const loneProgram: ProgramClaim = { kind: 'alone', graceSeconds: 5 };

/** Runs one build's code on a GPU that is shared with other submissions. The caller has to close the executor. */
export function gpuExecutor(
  gpu: Gpu,
  given: ReplayerSetup,
  modules: string,
  engine: LoadedEngine,
): Executor & Pick<Standby, 'close'> {
  const { sandbox, allowance } = given;
  const { card } = gpu;
  const replays = openReplays(given, card, modules);
  let standby: Standby | undefined;

  const shared = (signal?: AbortSignal): ReplayerSetup => ({
    ...given,
    signal,
    start: (job, bytes) => runLeased(sandbox, card, { kind: 'shared', bytes }, job),
  });

  return {
    async close() {
      await Promise.all([standby?.close(), replays.close()]);
    },
    runProgram(_program, job, needs) {
      // Managed memory beyond what the card has free is not refused by the driver, and can hang the card.
      const deviceBytes = Math.min(allowance.deviceBytes, card.freeBytes - contextBytes);
      const env = { ...job.env, WARPGRADE_DEVICE_BYTES: String(deviceBytes), WARPGRADE_WATCH_DRIVER: '1' };
      const onGpu: Job = { ...job, gpu: 'compute', env };
      return runInProgramTurn(
        sandbox,
        card,
        needs?.wholeDevice ? loneProgram : sharedProgram,
        onGpu,
        needs?.whileQueued,
      );
    },
    replay: replays.replay,
    inspect: (inspections, signal) =>
      screenAndInspect(inspections, {
        onEngine: (asked) => inspectOnEngine(engine, asked, 1, signal),
        underSanitizer: (asked) => inspect(shared(signal), gpu.sanitizerVersion, asked),
      }),
    openBenchmarker(signal, isForGrade) {
      const timedGpu = { ...card, architecture: gpu.architecture, makeRoom: replays.closeIdle };
      return openBenchmarker({ ...given, signal }, gpu.cache, timedGpu, isForGrade);
    },
    expectProfile(countsTensorOperations) {
      // On a busy host it would mostly be given up before its kernels came, having taken a core and a turn at the counters.
      if (gpu.hasProfiler && !isHostBusy()) standby ??= startProfiler(given, card, countsTensorOperations);
    },
    async profile(trials, withLines, signal) {
      if (!gpu.hasProfiler) return trials.map(() => fact('not-measured/no-profiler', nowhere));
      const profiler = profilerOf({ ...given, signal }, card, standby);
      // ncu's figures are for the whole kernel. The CPU engine tells which lines they come from.
      const [profiled, lines] = await allFinished([
        rehearseAndProfile((untried) => replays.replayOnce(untried, signal), profiler, trials),
        countLines(engine, trials.slice(0, withLines), signal),
      ]);
      return profiled.map((result, i) => ('profile' in result ? { ...result, lines: lines[i] ?? [] } : result));
    },
  };
}
