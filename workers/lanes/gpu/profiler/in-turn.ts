import { eitherOf } from '../../../sandbox/job/sandbox.ts';
import { bytesOfLargest, type Trial } from '../../lane.ts';
import { type Batch, type ReplayerJob, type ReplayerRun, type ReplayerSetup, withReplayerJob } from '../../replayer.ts';
import { acquire, type Card, withLease } from '../lease/lease.ts';
import { type CuedReplayer, startCued } from './cued-replayer.ts';

/**
 * Runs a profiler when its turn comes. The counters serve one profiler at a time, so a whole class queues for them.
 * Each profiler therefore starts up while the one before it measures, and gives the counters up before it shuts down.
 */
export function runInTurn(setup: ReplayerSetup, run: ReplayerRun, card: Card, trials: Trial[]): Promise<Batch> {
  async function measure(replayer: ReplayerJob, stopped: AbortSignal): Promise<Batch> {
    await replayer.write(trials);
    const place = await acquire(card, { kind: 'next-profiler' }, stopped);
    const done = new AbortController();
    let process: CuedReplayer | undefined;
    try {
      // The profiler before this one may use all its time.
      const waitMs = replayer.job.limits.timeMs;
      process = await startCued(setup.sandbox, replayer, waitMs, AbortSignal.any([stopped, done.signal]));
      const { started, nextStep, ended } = process;
      await started;
      await withLease(card, { kind: 'counters' }, () => Promise.all([place.release(), nextStep()]), stopped);
      return await replayer.read(trials, await ended);
    } finally {
      done.abort();
      await Promise.allSettled([process?.ended, place.release()]);
    }
  }
  // ncu keeps a copy of the buffers, to restore them between its passes.
  const bytes = 2 * bytesOfLargest(trials);
  const work = (wanted: AbortSignal) =>
    withReplayerJob(setup, run, (replayer) => measure(replayer, eitherOf(wanted, setup.signal)));
  return withLease(card, { kind: 'shared', bytes }, work, setup.signal);
}
