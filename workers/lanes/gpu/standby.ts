import { EventEmitter, once } from 'node:events';
import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Outcome, Sandbox } from '../../sandbox/sandbox.ts';
import type { Trial } from '../lane.ts';
import { type Batch, type Desk, type ReplayerRun, type ReplayerSetup, withDesk } from '../replayer.ts';
import { withLease } from './lease.ts';

/** A replayer under ncu that has been through its start-up, and waits with an idle context for its plan. */
export interface Standby {
  /** It is warm, or has failed. */
  settled: Promise<unknown>;
  /** Takes the GPU alone for the trials. Null if the process has failed, been used or been given up. */
  run(trials: Trial[]): Promise<Batch | null>;
  /** Resolves once nothing of it is left. */
  close(): Promise<void>;
}

/** Its context takes device memory, which a slow examination should not tie up. */
const defaultPatienceMs = 60_000;

const countersOf = (gpu: string): string => `${gpu}-counters`;

const cue = ({ plan }: Desk): Promise<void> => appendFile(join(plan, 'cue'), '.');

/**
 * The replayer's `standby` mode says `waiting` when it has a context and when it is warm, and goes on each time that
 * /plan/cue grows. It says so once more when it has finished with the GPU.
 */
async function warmUp(sandbox: Sandbox, desk: Desk, gpu: string, patienceMs: number) {
  const [heard, stop] = [new EventEmitter(), new AbortController()];
  // Both exist from the start, which is when the sandbox makes files readable to the job.
  await Promise.all([desk.write([]), writeFile(join(desk.plan, 'cue'), '')]);
  const first = once(heard, 'waiting');
  const running: Promise<Outcome> = sandbox.run({
    ...desk.job,
    limits: { ...desk.job.limits, timeMs: desk.job.limits.timeMs + patienceMs },
    signal: stop.signal,
    onStderr: (said) => said.includes('waiting') && heard.emit('waiting'),
  });
  const end = async (): Promise<void> => {
    stop.abort();
    await Promise.allSettled([running]);
  };
  const unlessEnded = (step: Promise<unknown>) =>
    Promise.race([step, running.then(() => Promise.reject(new Error('The profiler ended before it was warm.')))]);
  try {
    await unlessEnded(first);
    // The warm-up's figures are dropped, so others may run beside it, but only one process can hold the counters.
    await withLease(countersOf(gpu), 'exclusive', () => unlessEnded(Promise.all([once(heard, 'waiting'), cue(desk)])));
    return { running, end, heard };
  } catch (error) {
    await end();
    throw error;
  }
}

export function standBy(setup: ReplayerSetup, run: ReplayerRun, gpu: string, patienceMs = defaultPatienceMs): Standby {
  const events = new EventEmitter();
  const decided = once(events, 'decided') as Promise<[Trial[] | null]>;
  let isFree = true;
  function decide(trials: Trial[] | null): void {
    isFree = false;
    events.emit('decided', trials);
  }

  const ended = withDesk(setup, run, async (desk): Promise<Batch | null> => {
    const { running, end, heard } = await withLease(gpu, 'shared', () => warmUp(setup.sandbox, desk, gpu, patienceMs));
    events.emit('warm');
    const expiry = setTimeout(decide, patienceMs, null);
    try {
      const decision = await Promise.race([decided, running.then(() => null)]);
      if (!decision) return null;
      const [trials] = decision;
      // Even the end of a context is work for the GPU.
      if (!trials) return await withLease(gpu, 'shared', end).then(() => null);
      await desk.write(trials);
      heard.once('waiting', () => events.emit('measured'));
      await cue(desk);
      return await desk.read(trials, await running);
    } finally {
      isFree = false;
      clearTimeout(expiry);
      await end();
    }
    // A profiler started afresh meets the same fault, if it lasts, and reports it.
  }).catch(() => null);

  const settled = Promise.race([once(events, 'warm'), ended]);
  async function measure(trials: Trial[]): Promise<boolean> {
    if (!isFree) return false;
    decide(trials);
    await Promise.race([once(events, 'measured'), ended]);
    return true;
  }
  return {
    settled,
    async run(trials) {
      // Until then it needs a share of the GPU.
      await settled;
      // Others' warm-ups have to end first anyway, one by one. Until then new jobs may as well run beside them.
      if (isFree) await withLease(countersOf(gpu), 'shared', async () => {});
      return isFree && (await withLease(gpu, 'exclusive', () => measure(trials))) ? ended : null;
    },
    async close() {
      decide(null);
      await ended;
    },
  };
}
