import { CheckoutError } from '../../core/git/checkout-error.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { restoreStarts, startsOf } from '../queue/starts.ts';
import type { Logger } from '../runtime/log.ts';
import type { DatabaseWatch } from '../storage/database-watch.ts';
import { type Delivery, GiveBack, queueSoon } from '../storage/job-queues.ts';
import type { Storage } from '../storage/storage.ts';
import { watched } from './monitoring/watchdog.ts';
import type { WorkerMetrics } from './monitoring/worker-metrics.ts';
import type { Begun, Chore } from './processors/processor.ts';

/** A step that kills its worker never gets to report a failure, so its starts are counted instead. */
export const mostStarts = 10;

const [refusedMs, excusedMs] = [2000, 30_000];

/** What all the deliveries to one process share. */
export interface Shift {
  store: Pick<Storage, 'db' | 'queues'>;
  database: DatabaseWatch;
  log: Logger;
  metrics: WorkerMetrics;
  watchdogMs: number;
  /** Aborts when the process is told to stop, and `over` when its time to finish is up. */
  draining: AbortSignal;
  over: AbortSignal;
}

/** How far a delivery has got. */
interface Try<Row> {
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
function perform<Row extends Begun>(shift: Shift, chore: Chore<Row>, attempt: Try<Row>): Promise<boolean> {
  const { db, queues } = shift.store;
  const { step, health, mayBeWaiting } = chore;
  const watch = { quietMs: shift.watchdogMs, signals: [shift.over, health?.trust], mayBeWaiting };
  return watched(watch, async ({ signal, alive }) => {
    shift.draining.throwIfAborted();
    attempt.startsBefore = await startsOf(db, step, attempt.id);
    signal.throwIfAborted();
    const row = await chore.begin(attempt.id);
    if (!row) return false;
    attempt.row = row;
    // Not the job's own: a newer submission may have taken this place in the queue.
    if (row.submissionId) attempt.log = shift.log.child({ submissionId: row.submissionId, id: attempt.id, step });
    const { log } = attempt;
    if (row.starts > mostStarts) {
      log.error('giving up on a step that never finishes');
      await chore.giveUp(row, new Error(`Workers began the ${step} step ${mostStarts} times and none finished it`));
      return false;
    }

    async function vouch({ suspect }: { suspect: boolean }): Promise<void> {
      signal.throwIfAborted();
      attempt.isSuspect = suspect;
      await (suspect ? health?.check() : health?.settled());
      signal.throwIfAborted();
      attempt.isSuspect = false;
    }
    log.info('step started');
    await withScratch(async (scratch) =>
      queueSoon(queues, await chore.work(row, { scratch, signal, alive, log, vouch }), log),
    );
    return true;
  });
}

/** Why a failure is not the job's own, and whether its start is taken back too. Null if it is the job's own. */
async function excuseFor<Row extends Begun>(
  shift: Shift,
  { health, isExcused }: Chore<Row>,
  attempt: Try<Row>,
  error: unknown,
): Promise<{ giveBack: GiveBack; isFree: boolean } | null> {
  const free = (giveBack: GiveBack) => ({ giveBack, isFree: true });
  // A signal to the whole process group ends the step's own processes too.
  if (shift.draining.aborted) return free(shift.draining.reason);
  // A suspect keeps its start, or a kernel that wedges every GPU would be run for ever.
  if (error instanceof GiveBack) return { giveBack: error, isFree: !attempt.isSuspect };

  if (health && attempt.row) {
    const { trust } = health;
    await health.check();
    if (trust.aborted) return { giveBack: trust.reason, isFree: false };
  }
  if (await shift.database.wasLostSince(attempt.mark, shift.over)) return free(new GiveBack('Postgres was away'));
  if (!attempt.row) return free(new GiveBack('Postgres refused to begin it', refusedMs));
  return (await isExcused?.()) ? free(new GiveBack('no grader passes its self-check', excusedMs)) : null;
}

/** Holds on to the job until that is written, however long Postgres is away. */
async function takeBackStart<Row extends Begun>(shift: Shift, { step }: Chore<Row>, attempt: Try<Row>): Promise<void> {
  if (attempt.startsBefore === undefined) return;
  for (;;) {
    const mark = shift.database.mark();
    try {
      return await restoreStarts(shift.store.db, step, attempt.id, attempt.startsBefore);
    } catch (err) {
      if (await shift.database.wasLostSince(mark, shift.over).catch(() => false)) continue;
      return attempt.log.warn({ err }, 'could not take the start back');
    }
  }
}

/** Does a job under the watchdog, and decides between giving it back, trying again and a visible failure. */
export async function handleDelivery<Row extends Begun>(
  shift: Shift,
  chore: Chore<Row>,
  { id, submissionId, lastAttempt }: Delivery,
): Promise<void> {
  const { step } = chore;
  const log = shift.log.child({ submissionId, id, step });
  const attempt: Try<Row> = { id, log, mark: shift.database.mark(), isSuspect: false };
  const stopClock = shift.metrics.jobSeconds.startTimer({ step });
  try {
    if (!(await perform(shift, chore, attempt))) return;
    attempt.log.info({ ms: Math.round(1000 * stopClock({ outcome: 'done' })) }, 'step finished');
  } catch (err) {
    const excuse = await watched({ signals: [shift.over] }, () => excuseFor(shift, chore, attempt, err)).catch(() => ({
      giveBack: new GiveBack('the worker is stopping'),
      isFree: true,
    }));
    stopClock({ outcome: excuse ? 'given-back' : 'failed' });
    if (excuse) {
      attempt.log.warn({ err, why: excuse.giveBack.message }, 'job given back');
      if (excuse.isFree) await takeBackStart(shift, chore, attempt);
      throw excuse.giveBack;
    }
    attempt.log[err instanceof CheckoutError ? 'info' : 'error']({ err, willRetry: !lastAttempt }, 'step failed');
    // The queue stores what it is thrown, and could not store a student's NUL. The cause is in the log.
    if (!lastAttempt) throw new Error('The step failed and will be tried again');
    if (attempt.row) await chore.giveUp(attempt.row, err);
  }
}
