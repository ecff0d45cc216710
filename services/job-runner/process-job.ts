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

/** A step that kills its worker never gets to report a failure, so its starts are counted instead. */
export const mostStarts = 10;

const refusedMs = 2000;
const excusedMs = 30_000;

/** What all the deliveries to one process share. */
export interface RunnerContext {
  store: Pick<Storage, 'db' | 'queues'>;
  database: DatabaseWatch;
  log: Logger;
  metrics: WorkerMetrics;
  watchdogMs: number;
  /** Aborts when the process is told to stop, and `drainExpired` when its time to finish is up. */
  draining: AbortSignal;
  drainExpired: AbortSignal;
}

/** How far a delivery has got. */
interface JobProgress<Row> {
  id: number;
  log: Logger;
  /** Of the database, when it arrived. */
  mark: number;
  startsBefore?: number;
  row?: Row;
  /** Its own failure or answer made the grader check itself. */
  isSuspect: boolean;
}

/** False if there was nothing to do. */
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
    // Not the job's own: a newer submission may have taken this place in the queue.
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

/** Why a failure is not the job's own, and whether its start is taken back too. Null if it is the job's own. */
async function reasonToGiveBack<Row extends StartedRow>(
  runner: RunnerContext,
  { health, isEnvironmentAtFault }: Processor<Row>,
  progress: JobProgress<Row>,
  error: unknown,
): Promise<{ giveBack: GiveBack; isFree: boolean } | null> {
  const free = (giveBack: GiveBack) => ({ giveBack, isFree: true });
  // A signal to the whole process group ends the step's own processes too.
  if (runner.draining.aborted) return free(runner.draining.reason);
  // A suspect keeps its start, or a kernel that wedges every GPU would be run for ever.
  if (error instanceof GiveBack) return { giveBack: error, isFree: !progress.isSuspect };

  if (health && progress.row) {
    const { trust } = health;
    await health.check();
    if (trust.aborted) return { giveBack: trust.reason, isFree: false };
  }
  if (await runner.database.wasLostSince(progress.mark, runner.drainExpired))
    return free(new GiveBack('Postgres was away'));
  if (!progress.row) return free(new GiveBack('Postgres refused to begin it', refusedMs));
  return (await isEnvironmentAtFault?.()) ? free(new GiveBack('no grader passes its self-check', excusedMs)) : null;
}

/** Holds on to the job until that is written, however long Postgres is away. */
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

/** Does a job under the watchdog, and decides between giving it back, trying again and a visible failure. */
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
    // The queue stores what it is thrown, and could not store a student's NUL. The cause is in the log.
    if (!lastAttempt) throw new Error('The step failed and will be tried again');
    if (progress.row) await processor.giveUp(progress.row, err);
  }
}
