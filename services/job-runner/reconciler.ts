import { waitingBatches } from '../grades/batches/batches.ts';
import { updateDueStandings } from '../grades/standings/update-standings.ts';
import { claimPeriodicTask } from '../queue/periodic-tasks.ts';
import { rebuildStranded } from '../queue/stranded.ts';
import { forgetSilentWorkers } from '../queue/worker-registry.ts';
import type { Config } from '../runtime/config.ts';
import type { Logger } from '../runtime/log.ts';
import { sweepArtefacts } from '../storage/artefacts.ts';
import type { Storage } from '../storage/storage.ts';
import { startGpuReruns } from '../submissions/review/gpu-reruns.ts';
import { waitingReportJobs } from '../submissions/runs/report-jobs.ts';
import { forgetUnusedCacheEntries } from '../submissions/runs/result-cache.ts';
import { applyRetention } from '../submissions/runs/retention.ts';
import { unfinishedRuns } from '../submissions/runs/runs.ts';
import { waitingStudies } from '../submissions/runs/studies.ts';
import type { GraderHealth } from './monitoring/grader-health.ts';
import { watched } from './monitoring/watchdog.ts';
import { repeat } from './repeat.ts';

const roundMs = 10_000;
const sweepMs = 10 * 60_000;
const retentionMs = 60 * 60_000;

/** Queues every unfinished job that its queue lacks, and says how many those were. */
export async function refillQueues({ db, queues }: Pick<Storage, 'db' | 'queues'>): Promise<number> {
  return queues.refill([
    ...(await unfinishedRuns(db)),
    ...(await waitingReportJobs(db)),
    ...(await waitingBatches(db)),
  ]);
}

export interface Reconciler {
  /** Picks up what waited for a grader that has just joined the pool. */
  pickUpWaitingJobs(): void;
  close(): Promise<void>;
}

/**
 * A job is committed first and queued second, and a process can die in between. Refilling the queues from the database
 * covers that and a Redis that has lost its data. Each task has a loop of its own, so that one that waits for Redis or
 * for a hung engine holds up no other.
 */
export function startReconciler(
  store: Storage,
  config: Pick<Config, 'cpuFallbackMs' | 'retention'>,
  log: Logger,
  graders: GraderHealth[],
): Reconciler {
  const { db, queues } = store;
  const stop = new AbortController();
  const { signal } = stop;
  const every = (restMs: number, what: string, round: () => Promise<unknown>) =>
    repeat({ restMs, signal, log, what }, round);

  /** Every worker does it on starting. After that, one of them does it in each period, however many there are. */
  function everyOnOneWorker(restMs: number, what: string, round: () => Promise<unknown>): Promise<void> {
    let isFirst = true;
    return every(restMs, what, async () => {
      // A little short, so that a lone worker's next round never comes too early.
      if ((await claimPeriodicTask(db, what, 0.95 * restMs)) || isFirst) await round();
      isFirst = false;
    });
  }

  async function pickUpOwn(): Promise<void> {
    const ready = graders.filter(({ state }) => state === 'ready').map(({ grader }) => grader);
    if (ready.some(({ lane }) => lane === 'gpu')) await queues.add(await startGpuReruns(db));
    for (const grader of new Map(ready.map((each) => [each.architecture, each])).values()) {
      await queues.refill(await waitingStudies(db, grader));
    }
  }
  const pickingUp = 'pick up what waits for a GPU';

  const loops = [
    everyOnOneWorker(roundMs, 'refill the queues', async () => {
      const runs = await rebuildStranded(db, config.cpuFallbackMs);
      if (runs > 0) log.warn({ runs }, 'rebuilding runs that no worker could examine');
      const jobs = await refillQueues(store);
      if (jobs > 0) log.info({ jobs }, 'queues refilled');
    }),
    every(roundMs, pickingUp, pickUpOwn),
    everyOnOneWorker(roundMs, 'settle what has fallen due', () => updateDueStandings(db)),
    everyOnOneWorker(sweepMs, 'sweep the store', async () => {
      await forgetSilentWorkers(db);
      await forgetUnusedCacheEntries(db);
      await sweepArtefacts(db);
    }),
    everyOnOneWorker(retentionMs, 'apply retention', async () => {
      const removed = await applyRetention(db, config.retention, signal);
      if (removed.attempts + removed.profiles > 0) log.info(removed, 'files past their time removed');
    }),
    every(sweepMs, 'sweep this host', async () => {
      for (const { grader } of graders) {
        if (!signal.aborted) await watched({ quietMs: sweepMs }, async () => grader.sweep?.());
      }
    }),
  ];
  return {
    pickUpWaitingJobs: () => void pickUpOwn().catch((err: unknown) => log.warn({ err }, `could not ${pickingUp}`)),
    async close() {
      stop.abort();
      await Promise.all(loops);
    },
  };
}
