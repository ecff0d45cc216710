import { CheckoutError } from '../../core/git/checkout-error.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { restoreStarts, startsOf } from '../queue/starts.ts';
import type { Logger } from '../runtime/log.ts';
import type { DatabaseWatch } from '../storage/database-watch.ts';
import { type ActiveJob, GiveBack, queueSoon } from '../storage/job-queues.ts';
import type { Storage } from '../storage/storage.ts';
import { watched } from './monitoring/watchdog.ts';
import type { WorkerMetrics } from './monitoring/worker-metrics.ts';
import type { Processor, StartedRow } from './processors/processor.ts';
import { isPackFault } from './processors/processor.ts';

/**
 * A job is given up after this many starts. A job that kills its process never reports a failure, so starts are counted
 * in the database.
 */
export const mostStarts = 10;

const refusedDelayMs = 2000;
const unhealthyDelayMs = 30_000;

/** What all the jobs of one process share. */
export interface RunnerContext {
  store: Pick<Storage, 'db' | 'queues'>;
  database: DatabaseWatch;
  log: Logger;
  metrics: WorkerMetrics;
  watchdogMs: number;
  /** Aborts when the process is told to stop. `drainExpired` aborts later, when active jobs have had their time. */
  draining: AbortSignal;
  drainExpired: AbortSignal;
}

/** How far a job has got, for deciding what to do if it fails. */
interface JobProgress<Row> {
  id: number;
  log: Logger;
  /** The database watch's mark from when the job was taken. */
  mark: number;
  startsBefore?: number;
  row?: Row;
  /** Whether the job's own result has triggered a health check that has not passed yet. */
  isSuspect: boolean;
}

/** Runs a job's processor under the watchdog. False if there was nothing to do. */
function runProcessor<Row extends StartedRow>(
  runner: RunnerContext,
  processor: Processor<Row>,
  progress: JobProgress<Row>,
): Promise<boolean> {
  const { db, queues } = runner.store;
  const { step, health, mayBeWaiting } = processor;
  const watch = { quietMs: runner.watchdogMs, signals: [runner.drainExpired, health?.trust], mayBeWaiting };
  return watched(watch, async ({ signal, alive }) => {
    runner.draining.throwIfAborted();
    progress.startsBefore = await startsOf(db, step, progress.id);
    signal.throwIfAborted();
    const row = await processor.begin(progress.id);
    if (!row) return false;
    progress.row = row;
    // The row's submission is logged rather than the job's, because a newer one may have taken its place in the queue.
    if (row.submissionId) progress.log = runner.log.child({ submissionId: row.submissionId, id: progress.id, step });
    const { log } = progress;
    if (row.starts > mostStarts) {
      log.error('giving up on a step that never finishes');
      await processor.giveUp(row, new Error(`Workers began the ${step} step ${mostStarts} times and none finished it`));
      return false;
    }

    async function confirmGraderHealthy({ suspect }: { suspect: boolean }): Promise<void> {
      signal.throwIfAborted();
      progress.isSuspect = suspect;
      await (suspect ? health?.check() : health?.pendingChecks());
      signal.throwIfAborted();
      progress.isSuspect = false;
    }
    log.info('step started');
    await withScratch(async (scratch) =>
      queueSoon(queues, await processor.work(row, { scratch, signal, alive, log, confirmGraderHealthy }), log),
    );
    return true;
  });
}

/**
 * Decides whether a failure was caused from outside the job, in which case the job goes back to its queue. `isFree`
 * says that the start is not counted either. Null means that the failure is the job's own.
 */
async function reasonToGiveBack<Row extends StartedRow>(
  runner: RunnerContext,
  { health, isEnvironmentAtFault }: Processor<Row>,
  progress: JobProgress<Row>,
  error: unknown,
): Promise<{ giveBack: GiveBack; isFree: boolean } | null> {
  const free = (giveBack: GiveBack) => ({ giveBack, isFree: true });
  // A stop signal sent to the whole process group also kills the job's child processes, which looks like a failure.
  if (runner.draining.aborted) return free(runner.draining.reason);
  // A job that triggered the failed health check keeps its start, or a kernel that hangs every GPU would run for ever.
  if (error instanceof GiveBack) return { giveBack: error, isFree: !progress.isSuspect };

  if (health && progress.row) {
    const { trust } = health;
    await health.check();
    if (trust.aborted) return { giveBack: trust.reason, isFree: false };
  }
  if (await runner.database.wasLostSince(progress.mark, runner.drainExpired)) {
    return free(new GiveBack('Postgres was away'));
  }
  if (!progress.row) return free(new GiveBack('Postgres refused to begin it', refusedDelayMs));
  return (await isEnvironmentAtFault?.())
    ? free(new GiveBack('no grader passes its health check', unhealthyDelayMs))
    : null;
}

/** Undoes the counting of a job's start. The job stays active until that is written, however long Postgres is down. */
async function takeBackStart<Row extends StartedRow>(
  runner: RunnerContext,
  { step }: Processor<Row>,
  progress: JobProgress<Row>,
): Promise<void> {
  if (progress.startsBefore === undefined) return;
  for (;;) {
    const mark = runner.database.mark();
    try {
      return await restoreStarts(runner.store.db, step, progress.id, progress.startsBefore);
    } catch (err) {
      if (await runner.database.wasLostSince(mark, runner.drainExpired).catch(() => false)) continue;
      return progress.log.warn({ err }, 'could not take the start back');
    }
  }
}

/** Processes one job. If it fails, the job is given back, left for the queue to retry, or recorded as failed. */
export async function processJob<Row extends StartedRow>(
  runner: RunnerContext,
  processor: Processor<Row>,
  { id, submissionId, lastAttempt }: ActiveJob,
): Promise<void> {
  const { step } = processor;
  const log = runner.log.child({ submissionId, id, step });
  const progress: JobProgress<Row> = { id, log, mark: runner.database.mark(), isSuspect: false };
  const stopClock = runner.metrics.jobSeconds.startTimer({ step });
  try {
    if (!(await runProcessor(runner, processor, progress))) return;
    progress.log.info({ ms: Math.round(1000 * stopClock({ outcome: 'done' })) }, 'step finished');
  } catch (err) {
    const giveBackReason = await watched({ signals: [runner.drainExpired] }, () =>
      reasonToGiveBack(runner, processor, progress, err),
    ).catch(() => ({
      giveBack: new GiveBack('the worker is stopping'),
      isFree: true,
    }));
    stopClock({ outcome: giveBackReason ? 'given-back' : 'failed' });
    if (giveBackReason) {
      progress.log.warn({ err, why: giveBackReason.giveBack.message }, 'job given back');
      if (giveBackReason.isFree) await takeBackStart(runner, processor, progress);
      throw giveBackReason.giveBack;
    }
    progress.log[err instanceof CheckoutError ? 'info' : 'error']({ err, willRetry: !lastAttempt }, 'step failed');
    // BullMQ stores the error, and could not store a NUL from a student's output. The real cause is in the log.
    if (!lastAttempt && !isPackFault(err)) throw new Error('The step failed and will be tried again');
    if (progress.row) await processor.giveUp(progress.row, err);
  }
}
