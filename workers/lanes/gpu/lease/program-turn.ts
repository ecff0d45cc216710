import { abortableBy, type Job, type Outcome, type Sandbox } from '../../../sandbox/job/sandbox.ts';
import type { ProgramNeeds } from '../../lane.ts';
import { acquire, type Card, type Claim, type Lease } from './lease.ts';

export type ProgramClaim = Extract<Claim, { kind: 'shared' | 'alone' }> & { graceSeconds: number };

/** A program may never make a context, or not say so, and must not keep others from starting. */
const longestStartMs = 3000;
const longestGraceSeconds = 8;

/** The same job, which gives up its place among the starting programs once its trace shows that it has a context. */
function releasingOnceStarted(job: Job, place: Lease): Job {
  return {
    ...job,
    onStart(running) {
      const timer = setTimeout(place.release, longestStartMs);
      running.ended.addEventListener('abort', () => clearTimeout(timer));
      job.onStart?.(running);
    },
    onStderr(chunk) {
      if (chunk.includes('{"op":"allocate"')) void place.release();
      job.onStderr?.(chunk);
    },
  };
}

/**
 * Runs a student's program when its turn comes. One that has to give way starts again with twice the grace, so that
 * programs which all need longer than the first grace do not stop each other for ever.
 */
export async function runInProgramTurn(
  sandbox: Sandbox,
  card: Card,
  claim: ProgramClaim,
  job: Job,
  whileQueued: NonNullable<ProgramNeeds['whileQueued']> = (wait) => wait(),
): Promise<Outcome> {
  for (let { graceSeconds } = claim; ; graceSeconds = Math.min(2 * graceSeconds, longestGraceSeconds)) {
    const place = await whileQueued(() => acquire(card, { kind: 'start' }, job.signal));
    let lease: Lease | undefined;
    try {
      lease = await whileQueued(() => acquire(card, { ...claim, graceSeconds }, job.signal));
      return await abortableBy(lease.wanted, sandbox).run(releasingOnceStarted(job, place));
    } catch (error) {
      if (!lease?.wanted.aborted) throw error;
    } finally {
      await Promise.all([place.release(), lease?.release()]);
    }
  }
}
