import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import type { Registry } from 'prom-client';
import type { Grader } from '../../workers/grader/grader.ts';
import type { Config } from '../runtime/config.ts';
import type { Logger } from '../runtime/log.ts';
import { type Consumer, type Delivery, GiveBack, type Station } from '../storage/job-queues.ts';
import type { Store } from '../storage/open-store.ts';
import { builderChoice } from './choose-builder.ts';
import { type GraderNews, startHeartbeat } from './heartbeat.ts';
import { GraderHealth } from './monitoring/grader-health.ts';
import { watched } from './monitoring/watchdog.ts';
import { createWorkerMetrics, type WorkerMetrics } from './monitoring/worker-metrics.ts';
import { handleDelivery, type Shift } from './process-job.ts';
import { batchChore } from './processors/batch.ts';
import type { Begun, Chore } from './processors/processor.ts';
import { reportChore } from './processors/report.ts';
import { buildStep, checkoutStep, examineStep } from './processors/run-steps.ts';
import { studyChore } from './processors/study.ts';
import { startReconciler } from './reconciler.ts';
import { hostRoomMeter, isDriverKeepingUp, mostSpareSlots, withSpareSlots } from './spare-slots.ts';

export interface WorkerParts {
  config: Pick<
    Config,
    'gitHosts' | 'concurrency' | 'hasSpareSlots' | 'study' | 'patience' | 'cpuFallbackMs' | 'retention'
  >;
  store: Store;
  log: Logger;
  /** One, or one for each GPU. With none, commits are still pinned and their source kept. */
  grader: Grader | Grader[];
  metrics?: WorkerMetrics | undefined;
}

export interface Condition {
  /** It would take a run now. */
  ready: boolean;
  database: 'ok' | 'unavailable';
  queues: 'ok' | 'unavailable';
  graders: GraderNews[];
}

export interface Consumers {
  condition(): Condition;
  metrics: Registry;
  /** Takes no more jobs, lets those in hand finish within the drain time, and gives the rest back. */
  close(): Promise<void>;
}

/** A place at one queue, which is taken only while `isOpen`. */
interface Post {
  station: Station;
  concurrency: number;
  handle(delivery: Delivery): Promise<void>;
  isOpen(): boolean;
  /** The grader that does its work, if it is always the same one. */
  grader?: Grader | undefined;
}

const longestCheckMs = 3 * 60_000;
const farewellMs = 4000;

function postsOf({ config, store }: WorkerParts, shift: Shift, graders: GraderHealth[]): Post[] {
  const { db } = store;
  const { concurrency } = config;
  function post<Row extends Begun>(chore: Chore<Row>, jobs: number): Post {
    const { step, health } = chore;
    return {
      station: { step, lane: health?.grader.lane ?? null, architecture: health?.grader.architecture ?? null },
      concurrency: jobs,
      handle: (delivery) => handleDelivery(shift, chore, delivery),
      grader: health?.grader,
      isOpen: () => !health || health.state === 'ready',
    };
  }
  const [first, ...others] = graders;
  const withoutGrader = [
    post(checkoutStep(db, config.gitHosts, store.vault), concurrency.checkout),
    post(batchChore(store), 1),
  ];
  if (!first) return withoutGrader;

  const [limit, withBuilder] = [
    pLimit(concurrency.build + (config.hasSpareSlots.build ? mostSpareSlots : 0)),
    builderChoice(db, graders),
  ];
  const buildPost = (lane: Station['lane']): Post => ({
    station: { step: 'build', lane, architecture: null },
    concurrency: concurrency.build,
    handle: (delivery) =>
      limit(() =>
        withBuilder(async (builder) => {
          if (!builder) throw new GiveBack('no grader is in the pool');
          await handleDelivery(shift, buildStep(db, builder), delivery);
        }),
      ),
    isOpen: () => graders.some(({ state }) => state === 'ready'),
  });
  return [
    ...withoutGrader,
    buildPost(null),
    ...(first.grader.lane === 'gpu' ? [buildPost('gpu')] : []),
    post(reportChore(db, [first, ...others]), concurrency.report),
    ...graders.flatMap((health) => [
      post(examineStep(db, health, { study: config.study, metrics: shift.metrics }), concurrency.examine),
      post(studyChore(db, health), 1),
    ]),
  ];
}

/** False if it had not ended in time. */
const endsWithin = (quietMs: number, work: Promise<unknown>): Promise<boolean> =>
  watched({ quietMs }, () => work).then(
    () => true,
    () => false,
  );

export function startConsumers(parts: WorkerParts): Consumers {
  const { config, store, log, metrics = createWorkerMetrics() } = parts;
  const { drainMs, watchdogMs, recheckMs } = config.patience;
  const times = { checkMs: Math.min(watchdogMs, longestCheckMs), recheckMs };
  const graders = [parts.grader].flat().map((grader) => new GraderHealth(grader, times, log));
  const [draining, over, database] = [new AbortController(), new AbortController(), store.watchDatabase()];
  setMaxListeners(0, over.signal);
  const shift = { store, database, log, metrics, watchdogMs, draining: draining.signal, over: over.signal };

  const news = (health?: GraderHealth): GraderNews => ({
    lane: health?.grader.lane ?? null,
    architecture: health?.grader.architecture ?? null,
    gpu: health?.grader.gpu ?? null,
    slots: config.concurrency.examine,
    state: draining.signal.aborted ? 'draining' : (health?.state ?? 'ready'),
    cause: health?.cause ?? null,
  });
  const heartbeat = startHeartbeat(store.db, log, () => (graders.length > 0 ? graders.map(news) : [news()]));
  const reconciler = startReconciler(store, config, log, graders);

  const posts = postsOf(parts, shift, graders);
  const [taken, leaving] = [new Map<Post, Consumer>(), new Set<Promise<unknown>>()];
  const inHand = new Set<Promise<void>>();
  function consume({ station, concurrency, handle, grader }: Post): Consumer {
    function handleAndTrack(delivery: Delivery): Promise<void> {
      const handled = handle(delivery).finally(() => inHand.delete(handled));
      inHand.add(handled);
      return handled;
    }
    const { step } = station;
    const hasSpareSlots = (step === 'build' || step === 'examine') && config.hasSpareSlots[step];
    if (!hasSpareSlots) return store.queues.consume(station, concurrency, handleAndTrack);
    const consumeHere = store.queues.consume.bind(store.queues, station);
    const hostHasRoom = hostRoomMeter();
    const gpuHasRoom = async () => (await isDriverKeepingUp()) && !(await grader?.isBacklogged?.());
    const hasRoom = async () => hostHasRoom() && (grader?.lane !== 'gpu' || (await gpuHasRoom()));
    return withSpareSlots(consumeHere, concurrency, handleAndTrack, hasRoom);
  }
  function staffPosts(): void {
    for (const post of posts) {
      const [consumer, isOpen] = [taken.get(post), post.isOpen() && !draining.signal.aborted];
      if (isOpen && !consumer) taken.set(post, consume(post));
      if (!isOpen && consumer) {
        taken.delete(post);
        const left = consumer.close().finally(() => leaving.delete(left));
        leaving.add(left);
      }
    }
    heartbeat.beat();
  }
  staffPosts();
  for (const health of graders) {
    health.on('change', () => {
      staffPosts();
      if (health.state === 'ready' && !draining.signal.aborted) reconciler.welcome();
    });
  }

  async function drain(): Promise<void> {
    draining.abort(new GiveBack('the worker is stopping'));
    staffPosts();
    const reconciled = reconciler.close();
    // The work itself is waited for, and not its consumers, which cannot close while Redis is away.
    const finished = Promise.allSettled(inHand);
    if (!(await endsWithin(drainMs, finished))) log.warn('giving back the work that is still in hand');
    over.abort(draining.signal.reason);
    for (const health of graders) health.close();
    await endsWithin(farewellMs, Promise.all([...leaving, reconciled, heartbeat.close()]));
    await endsWithin(farewellMs, database.close());
  }
  let drained: Promise<void> | undefined;

  return {
    metrics: metrics.registry,
    condition() {
      const all = graders.map(news);
      const [hasDatabase, hasQueues] = [database.isUp(), store.queuesConnected()];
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
