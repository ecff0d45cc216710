import { EventEmitter, once } from 'node:events';
import type { Grader } from '../../../workers/grader/grader.ts';
import { openGrader } from '../../../workers/grader/open-grader.ts';
import { withProcessPool } from '../../../workers/grader/process-pool.ts';
import type { Stage } from '../../../workers/pipeline/progress.ts';
import { countingGpuJobs } from '../../../workers/sandbox/count-gpu-jobs.ts';
import type { Sandbox } from '../../../workers/sandbox/job/sandbox.ts';
import type { GraderSettings } from '../../../workers/settings/grader-settings.ts';
import { type BenchStage, type Cost, stages } from './figures.ts';

export interface Meter {
  grader: Grader;
  /** Resolves when the worker's first health check has passed. */
  checked: Promise<unknown>;
  /** What each stage has cost since the last call. Stages can be told apart only with one submission in hand. */
  read(): Record<BenchStage, Cost>;
}

const benchStages: Partial<Record<Stage, BenchStage>> = {
  build: 'build',
  observe: 'run',
  recognise: 'validate and profile',
};

const nothing = () =>
  Object.fromEntries(stages.map((stage) => [stage, { seconds: 0, gpuSeconds: 0, contexts: 0 }])) as Record<
    BenchStage,
    Cost
  >;

/** The real grader, with a clock on its stages and on the jobs that get the GPU. */
export async function openMeter(settings: GraderSettings, sandbox: Sandbox): Promise<Meter> {
  let costs = nothing();
  let onGpu = 0;
  let since = performance.now();
  let stage: BenchStage | null = null;
  function account(): void {
    const seconds = (performance.now() - since) / 1000;
    since = performance.now();
    if (stage) costs[stage].seconds += seconds;
    if (onGpu > 0) costs[stage ?? 'validate and profile'].gpuSeconds += seconds;
  }
  function enter(next: BenchStage | null): void {
    account();
    stage = next;
  }
  function gpuJobs(change: number): void {
    account();
    onGpu += change;
    if (change > 0) costs[stage ?? 'validate and profile'].contexts++;
  }
  const real = withProcessPool(await openGrader(settings, countingGpuJobs(sandbox, gpuJobs)), settings, { gpuJobs });
  const watching = (progress?: (stage: Stage) => void) => (next: Stage) => {
    enter(benchStages[next] ?? stage);
    progress?.(next);
  };
  const events = new EventEmitter();
  return {
    checked: once(events, 'checked'),
    grader: {
      ...real,
      checkHealth: async () => {
        await real.checkHealth?.();
        events.emit('checked');
      },
      build: (source, into, options) =>
        real.build(source, into, { ...options, progress: watching(options?.progress) }).finally(() => enter(null)),
      examine: (built, seed, options) =>
        real.examine(built, seed, { ...options, progress: watching(options?.progress) }).finally(() => enter(null)),
    },
    read() {
      account();
      const read = costs;
      costs = nothing();
      return read;
    },
  };
}
