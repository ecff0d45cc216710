import { type Fact, nowhere } from '../../../../core/evidence/evidence.ts';
import { fact } from '../../../../core/messages/findings/fact.ts';
import type { Profiled, Replayed, Trial } from '../../lane.ts';
import { toolsRoot } from '../../native-tools.ts';
import { type Batch, failureMessage, type ReplayerRun, type ReplayerSetup, toolReportPath } from '../../replayer.ts';
import type { Card } from '../lease/lease.ts';
import { runInTurn } from './in-turn.ts';
import { metricNames, parseNcuLog, profileOf, withoutWarmUp } from './ncu-report.ts';
import { type Standby, standBy } from './standby.ts';
import { tensorMetricNames } from './tensor-metrics.ts';

// The GPU's clocks belong to its owner, so ncu is told to leave them alone.
const underProfiler = (mode: 'cued' | 'standby', withTensorCores: boolean): ReplayerRun => ({
  command: [
    ...['ncu', '--clock-control', 'none', '--csv', '--print-units', 'base', '--log-file', toolReportPath],
    // Only metrics are asked for, and loading the stock sections and their rules would take a third of a second.
    ...['--section-folder', '/dev/shm', '--apply-rules', 'no'],
    ...[
      '--metrics',
      [...metricNames, ...(withTensorCores ? tensorMetricNames : [])].join(','),
      `${toolsRoot}/gpu-replayer`,
      mode,
    ],
  ],
  gpu: 'counters',
  slowdown: 3,
});

/**
 * One start of ncu. It shares the GPU, because ncu keeps other contexts off it for each pass over a kernel: beside a
 * kernel that never ends, counts are the same and times grow by about 3 µs.
 */
export type Profiler = (trials: Trial[]) => Promise<Batch>;

/** Takes ncu through its start-up before there is anything to measure. */
export const startProfiler = (setup: ReplayerSetup, card: Card, withTensorCores = false): Standby =>
  standBy(setup, underProfiler('standby', withTensorCores), card);

/** Uses the profiler that is standing by if it can, and otherwise starts a new one. */
export const profilerOf =
  (setup: ReplayerSetup, card: Card, standby?: Pick<Standby, 'run'>): Profiler =>
  async (trials) => {
    const early = await standby?.run(trials, setup.signal);
    const report = early && early.replayed.length > 0 ? withoutWarmUp(early.report) : null;
    if (early && report !== null) return { ...early, report };
    const withTensorCores = trials.some(({ countsTensorOperations }) => countsTensorOperations);
    return runInTurn(setup, underProfiler('cued', withTensorCores), card, trials);
  };

/** On a busy GPU, about one start of ncu in seven ends with an error that is no fault of the kernel's. */
const mostRetries = 2;

/** Profiles all the trials in one start of ncu, unless one of them ends it or it ends by itself. */
export async function profile(
  profiler: Profiler,
  trials: Trial[],
  retries = mostRetries,
): Promise<(Profiled | Fact)[]> {
  if (trials.length === 0) return [];
  const { replayed, report, outcome } = await profiler(trials);
  if (report.includes('ERR_NVGPUCTRPERM')) return trials.map(() => fact('not-measured/counters-denied', nowhere));
  const failed = (message: string): Fact => fact('not-measured/profiler-failed', nowhere, { message });
  const launches = parseNcuLog(report);
  // ncu numbers the launches that it saw, so its numbers are the trials' only up to the first that went wrong.
  const firstFault = trials.findIndex((_, i) => replayed[i]?.status !== 'ok');
  const isRetried = retries > 0 && firstFault === replayed.length && outcome.stoppedBy === null;
  const settled = firstFault < 0 ? trials : trials.slice(0, isRetried ? firstFault : firstFault + 1);
  const results = settled.map(({ steps: [launch] }, id) => {
    const values = id === firstFault ? undefined : launches.get(id);
    if (!values || launch?.kind !== 'launch')
      return failed(/==ERROR== (.*)/.exec(report)?.[1] ?? failureMessage(outcome));
    const measured = profileOf(values, launch.grid, launch.block);
    return typeof measured === 'string' ? failed(`${measured}: n/a`) : { profile: measured, lines: [] };
  });
  const rest = trials.slice(results.length);
  if (replayed.length === 0 && !isRetried) return [...results, ...rest.map(() => failed(failureMessage(outcome)))];
  return [...results, ...(await profile(profiler, rest, isRetried ? retries - 1 : retries))];
}

/**
 * As `profile`, but a launch that has never run is first tried by `rehearse`. A fault under ncu would cost a new start
 * of it, for which every other submission waits.
 */
export async function rehearseAndProfile(
  rehearse: (trials: Trial[]) => Promise<Replayed[]>,
  profiler: Profiler,
  trials: Trial[],
): Promise<(Profiled | Fact)[]> {
  const untried = trials.filter(({ isUntried }) => isUntried);
  const rehearsed = await rehearse(untried);
  // A launch that was not run, as for want of memory, may still work under ncu.
  const failing = untried.filter((_, i) => !['ok', 'not-run'].includes(rehearsed[i]?.status ?? 'not-run'));
  const sound = trials.filter((trial) => !failing.includes(trial));
  const results = await profile(profiler, sound);
  return trials.map((trial) => results[sound.indexOf(trial)] ?? fact('not-measured/kernel-fails', nowhere));
}
