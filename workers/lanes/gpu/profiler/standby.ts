import { EventEmitter, once } from 'node:events';
import { MiB } from '../../../sandbox/job/limits.ts';
import { bytesOfTrial, type Trial } from '../../lane.ts';
import { type Batch, type ReplayerJob, type ReplayerRun, type ReplayerSetup, withReplayerJob } from '../../replayer.ts';
import { acquire, type Card, type Lease, withLease } from '../lease/lease.ts';
import { startCued } from './cued-replayer.ts';

/** A replayer under ncu that has been through its start-up, and waits with an idle context for its plan. */
export interface Standby {
  /** Resolves once the profiler has finished starting up, or has failed. */
  settled: Promise<unknown>;
  /** Measures the trials. Null if they are too large, or if the process has failed, been used or been closed. */
  run(trials: Trial[], signal?: AbortSignal): Promise<Batch | null>;
  /** Resolves once the process has ended and its leases are released. */
  close(): Promise<void>;
}

/** A waiting profiler holds a core and a context, which a slow examination should not tie up for long. */
const defaultMaxIdleMs = 15_000;
/** The largest trial that the profiler reserves room for. ncu needs as much again for its copy. */
const mostTrialBytes = 256 * MiB;

export function standBy(setup: ReplayerSetup, run: ReplayerRun, card: Card, maxIdleMs = defaultMaxIdleMs): Standby {
  const events = new EventEmitter();
  const closing = new AbortController();
  const planned = once(events, 'planned') as Promise<[Trial[]]>;
  let isFree = true;

  /** The replayer's `standby` mode takes two steps after making its context: it warms ncu up, and then it measures. */
  async function serve(replayer: ReplayerJob, signal: AbortSignal): Promise<Batch> {
    await replayer.write([]);
    const { started, nextStep, ended: running } = await startCued(setup.sandbox, replayer, maxIdleMs, signal);
    const unlessEnded = <T>(step: Promise<T>): Promise<T> =>
      Promise.race([step, running.then(() => Promise.reject(new Error('The profiler ended early.')))]);
    let expiry: NodeJS.Timeout | undefined;
    try {
      await started;
      await withLease(card, { kind: 'counters' }, nextStep, signal);
      events.emit('warm');
      expiry = setTimeout(() => closing.abort(), maxIdleMs);
      const [trials] = await unlessEnded(planned);
      clearTimeout(expiry);
      await replayer.write(trials);
      await withLease(card, { kind: 'counters' }, nextStep, signal);
      return await replayer.read(trials, await running);
    } finally {
      clearTimeout(expiry);
      closing.abort();
      await Promise.allSettled([running]);
    }
  }

  async function start(): Promise<Batch> {
    const leases: Lease[] = [];
    try {
      leases.push(await acquire(card, { kind: 'standby' }, closing.signal));
      const memory = await acquire(
        card,
        { kind: 'shared', bytes: 2 * mostTrialBytes, graceSeconds: 0 },
        closing.signal,
      );
      leases.push(memory);
      return await withReplayerJob(setup, run, (replayer) =>
        serve(replayer, AbortSignal.any([closing.signal, memory.wanted])),
      );
    } finally {
      for (const lease of leases) await lease.release();
    }
  }
  // A failure is dropped here. The caller then starts a new profiler, which reports the fault if it lasts.
  const ended = start().catch(() => null);

  async function close(): Promise<void> {
    closing.abort();
    await ended;
  }
  return {
    settled: Promise.race([once(events, 'warm'), ended]),
    close,
    async run(trials, signal) {
      if (!isFree) return null;
      isFree = false;
      if (signal?.aborted || trials.some((trial) => bytesOfTrial(trial) > mostTrialBytes)) await close();
      signal?.addEventListener('abort', close, { once: true, signal: closing.signal });
      events.emit('planned', trials);
      return ended;
    },
  };
}
