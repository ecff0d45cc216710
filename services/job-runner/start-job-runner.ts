import { setMaxListeners } from 'node:events';
import type { Registry } from 'prom-client';
import { type ActiveJob, GiveBack, type QueueWorker } from '../storage/job-queues.ts';
import { type GraderStatus, startHeartbeat } from './heartbeat.ts';
import { GraderHealth } from './monitoring/grader-health.ts';
import { watched } from './monitoring/watchdog.ts';
import { createWorkerMetrics } from './monitoring/worker-metrics.ts';
import { startReconciler } from './reconciler.ts';
import { hostRoomMeter, isDriverKeepingUp, withSpareSlots } from './spare-slots.ts';
import type { JobRunnerParts, WorkerSpec } from './worker-specs.ts';
import { workerSpecs } from './worker-specs.ts';

export interface Condition {
  /** Whether this process could take a run now. */
  ready: boolean;
  database: 'ok' | 'unavailable';
  queues: 'ok' | 'unavailable';
  graders: GraderStatus[];
}

export interface JobRunner {
  condition(): Condition;
  metrics: Registry;
  /** Takes no more jobs, lets the active ones finish within the drain time, and gives the rest back. */
  close(): Promise<void>;
}

const longestCheckMs = 3 * 60_000;
const closingMs = 4000;

/** Waits for the work, but no longer than `quietMs`. False if it has not ended by then. */
const endsWithin = (quietMs: number, work: Promise<unknown>): Promise<boolean> =>
  watched({ quietMs }, () => work).then(
    () => true,
    () => false,
  );

export function startJobRunner(parts: JobRunnerParts): JobRunner {
  const { config, store, log, metrics = createWorkerMetrics() } = parts;
  const { drainMs, watchdogMs, recheckMs } = config.timeouts;
  const times = { checkMs: Math.min(watchdogMs, longestCheckMs), recheckMs };
  const graders = [parts.grader].flat().map((grader) => new GraderHealth(grader, times, log));
  const draining = new AbortController();
  const drainExpired = new AbortController();
  const database = store.watchDatabase();
  setMaxListeners(0, drainExpired.signal);
  const runner = {
    store,
    database,
    log,
    metrics,
    watchdogMs,
    draining: draining.signal,
    drainExpired: drainExpired.signal,
  };

  const statusOf = (health?: GraderHealth): GraderStatus => ({
    lane: health?.grader.lane ?? null,
    architecture: health?.grader.architecture ?? null,
    gpu: health?.grader.gpu ?? null,
    slots: config.concurrency.examine,
    state: draining.signal.aborted ? 'draining' : (health?.state ?? 'ready'),
    cause: health?.cause ?? null,
  });
  // A process with no grader still announces itself, as a worker that can only fetch repositories.
  const statusReaders = graders.length > 0 ? graders.map((health) => () => statusOf(health)) : [statusOf];
  const heartbeat = startHeartbeat(store.db, log, statusReaders);
  const reconciler = startReconciler(store, config, log, graders);

  const specs = workerSpecs(parts, runner, graders);
  const workers = new Map<WorkerSpec, QueueWorker>();
  const closingWorkers = new Set<Promise<unknown>>();
  const activeJobs = new Set<Promise<void>>();

  function startWorker(spec: WorkerSpec): QueueWorker {
    const { queue, concurrency, grader } = spec;
    function processAndTrack(job: ActiveJob): Promise<void> {
      const processing = spec.processJob(job).finally(() => activeJobs.delete(processing));
      activeJobs.add(processing);
      return processing;
    }
    const { step } = queue;
    const hasSpareSlots = (step === 'build' || step === 'examine') && config.hasSpareSlots[step];
    if (!hasSpareSlots) return store.queues.startWorker(queue, concurrency, processAndTrack);

    const startOnThisQueue = store.queues.startWorker.bind(store.queues, queue);
    const hostHasRoom = hostRoomMeter();
    const gpuHasRoom = async () => (await isDriverKeepingUp()) && !(await grader?.isBacklogged?.());
    const hasRoom = async () => hostHasRoom() && (grader?.lane !== 'gpu' || (await gpuHasRoom()));
    return withSpareSlots(startOnThisQueue, concurrency, processAndTrack, hasRoom);
  }

  /** Starts the workers that should be running and closes the others. */
  function updateWorkers(): void {
    for (const spec of specs) {
      const worker = workers.get(spec);
      const shouldRun = spec.isEnabled() && !draining.signal.aborted;
      if (shouldRun && !worker) workers.set(spec, startWorker(spec));
      if (!shouldRun && worker) {
        workers.delete(spec);
        const closing = worker.close().finally(() => closingWorkers.delete(closing));
        closingWorkers.add(closing);
      }
    }
    heartbeat.beat();
  }
  updateWorkers();
  for (const health of graders) {
    health.on('change', () => {
      updateWorkers();
      if (health.state === 'ready' && !draining.signal.aborted) reconciler.pickUpWaitingJobs();
    });
  }

  async function drain(): Promise<void> {
    draining.abort(new GiveBack('the worker is stopping'));
    updateWorkers();
    const reconciled = reconciler.close();
    // This waits for the jobs rather than for the workers, which cannot close while Redis is unreachable.
    const finished = Promise.allSettled(activeJobs);
    if (!(await endsWithin(drainMs, finished))) log.warn('giving back the work that is still in hand');
    drainExpired.abort(draining.signal.reason);
    for (const health of graders) health.close();
    await endsWithin(closingMs, Promise.all([...closingWorkers, reconciled, heartbeat.close()]));
    await endsWithin(closingMs, database.close());
  }
  let drained: Promise<void> | undefined;

  return {
    metrics: metrics.registry,
    condition() {
      const all = graders.map(statusOf);
      const hasDatabase = database.isUp();
      const hasQueues = store.queuesConnected();
      return {
        ready: hasDatabase && hasQueues && all.some(({ state }) => state === 'ready'),
        database: hasDatabase ? 'ok' : 'unavailable',
        queues: hasQueues ? 'ok' : 'unavailable',
        graders: all,
      };
    },
    close: () => (drained ??= drain()),
  };
}
