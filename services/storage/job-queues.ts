import { type BackendClasses, DelayedError, type IQueueBackend, type JobsOptions, WaitingError } from 'bullmq';
import type { Logger } from '../runtime/log.ts';
import type { Lane, Step } from './generated/enums.ts';

/** Where a job waits. A build can only be examined on the lane and architecture that it was compiled for. */
export interface QueueAddress {
  step: Step | 'report' | 'study' | 'batch';
  /** Null for a build that any worker may take. */
  lane: Lane | null;
  architecture: string | null;
}

export interface Job extends QueueAddress {
  /** Of the run, or for `report` of the reading, or for `batch` of the batch. */
  id: number;
  submissionId: string | null;
  /** Lower turns are delivered first, and equal ones in the order added. */
  turn: number;
}

export interface ActiveJob {
  id: number;
  submissionId: string | null;
  /** If the handler throws now, the queue will not try again. */
  lastAttempt: boolean;
}

/** Thrown by a handler to put its job back with no attempt spent: at its old place, or else after a delay. */
export class GiveBack extends Error {
  override readonly name = 'GiveBack';
  readonly delayMs: number;

  constructor(why: string, delayMs = 0) {
    super(why);
    this.delayMs = delayMs;
  }
}

export interface QueueWorker {
  /** Takes no more jobs, and waits for the deliveries in hand. With Redis away, that may be for ever. */
  close(): Promise<void>;
}

export interface Queues {
  /** Adding a job that is already in its queue changes nothing. */
  add(jobs: Job[]): Promise<void>;
  /** The same, for many jobs of which few are missing. Returns how many were. */
  refill(jobs: Job[]): Promise<number>;
  /** A job may be delivered more than once. */
  startWorker(queue: QueueAddress, concurrency: number, processJob: (job: ActiveJob) => Promise<void>): QueueWorker;
  close(): Promise<void>;
}

/** For jobs that are committed: if the queue is away just now, nobody waits, and the reconciler adds them. */
export function queueSoon(queues: Queues, jobs: Job[], log: Pick<Logger, 'warn'>): void {
  queues.add(jobs).catch((err: unknown) => log.warn({ err }, 'could not queue the job yet'));
}

type JobData = Omit<ActiveJob, 'lastAttempt'>;

const attempts = 3;

/** BullMQ refuses a larger number. */
const lowestPriority = 2 ** 21 - 1;

/** The outcome is in the run's row, so a finished job has nothing to keep. */
const jobOptions: JobsOptions = {
  attempts,
  backoff: { type: 'exponential', delay: 1000 },
  removeOnComplete: true,
  removeOnFail: true,
};

/** A dead worker's job moves on within about 20 s. The run's own count of starts ends a job that keeps stalling. */
const leaseOptions = { lockDuration: 15_000, stalledInterval: 3000, maxStalledCount: 1000 };

/** BullMQ's own wait after a lost connection is 15 s. */
const runRetryDelay = 1000;

/** So that a refill does not hold Redis, or the embedded database, for long at a time. */
const mostAddedAtOnce = 500;

const jobIdOf = ({ step, id }: Job): string => `${step}-${id}`;

function byQueue(jobs: Job[]): Map<string, Job[]> {
  const groups = new Map<string, Job[]>();
  for (const job of jobs) {
    const name = queueName(job);
    const group = groups.get(name) ?? [];
    group.push(job);
    groups.set(name, group);
  }
  return groups;
}

function queueName({ step, lane, architecture }: QueueAddress): string {
  return {
    checkout: 'checkout',
    build: lane ? `build-${lane}` : 'build',
    examine: `examine-${lane}-${architecture}`,
    report: 'report',
    study: `study-${lane}-${architecture}`,
    batch: 'batch',
  }[step];
}

export function createQueues<Backend extends IQueueBackend, Connection>(
  { Queue, Worker }: BackendClasses<Backend, Connection>,
  connection: Connection,
  log: Logger,
): Queues {
  const logErrorOf = (queue: string) => (err: Error) => log.warn({ err, queue }, 'queue error');
  const open = (name: string) => new Queue<JobData>(name, { connection }).on('error', logErrorOf(name));
  const opened = new Map<string, ReturnType<typeof open>>();

  function queueOf(name: string): ReturnType<typeof open> {
    const queue = opened.get(name) ?? open(name);
    opened.set(name, queue);
    return queue;
  }

  async function addTo(name: string, jobs: Job[]): Promise<void> {
    const entries = jobs.map((job) => ({
      name: job.step,
      data: { id: job.id, submissionId: job.submissionId },
      opts: { ...jobOptions, jobId: jobIdOf(job), priority: Math.min(job.turn, lowestPriority) },
    }));
    for (let start = 0; start < entries.length; start += mostAddedAtOnce) {
      await queueOf(name).addBulk(entries.slice(start, start + mostAddedAtOnce));
    }
  }

  return {
    async add(jobs) {
      for (const [name, own] of byQueue(jobs)) await addTo(name, own);
    },

    async refill(jobs) {
      let added = 0;
      for (const [name, own] of byQueue(jobs)) {
        const present = new Set(await queueOf(name).getRanges(['prioritized', 'wait', 'delayed', 'active'], 0, -1));
        const missing = own.filter((job) => !present.has(jobIdOf(job)));
        await addTo(name, missing);
        added += missing.length;
      }
      return added;
    },

    startWorker(queue, concurrency, processJob) {
      const name = queueName(queue);
      return new Worker<JobData>(
        name,
        async (job, token) => {
          try {
            await processJob({ ...job.data, lastAttempt: job.attemptsMade + 1 >= attempts });
          } catch (error) {
            if (!(error instanceof GiveBack)) throw error;
            const moving = error.delayMs ? job.moveToDelayed(Date.now() + error.delayMs, token) : job.moveToWait(token);
            // It fails where the job was lost with Redis's data, and the reconciler then queues it again.
            await moving.catch(logErrorOf(name));
            throw error.delayMs ? new DelayedError() : new WaitingError();
          }
        },
        { connection, concurrency, runRetryDelay, ...leaseOptions },
      ).on('error', logErrorOf(name));
    },

    async close() {
      await Promise.all([...opened.values()].map((queue) => queue.close()));
    },
  };
}
