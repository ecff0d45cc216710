import { EventEmitter, once } from 'node:events';
import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Outcome, Sandbox } from '../../../sandbox/job/sandbox.ts';
import type { ReplayerJob } from '../../replayer.ts';

/**
 * A replayer that works in steps, so that it needs the counters only for some of them. It says `waiting` after each
 * step, and goes on each time that /plan/cue grows.
 */
export interface CuedReplayer {
  ended: Promise<Outcome>;
  /** Resolves once the process has made its context, or has ended. */
  started: Promise<unknown>;
  /** Resolves once the process has taken its next step, or has ended. */
  nextStep(): Promise<unknown>;
}

/** `waitMs` is how long the process may be kept waiting, on top of its usual time. Its plan must already exist. */
export async function startCued(
  sandbox: Sandbox,
  { job, plan }: ReplayerJob,
  waitMs: number,
  signal: AbortSignal,
): Promise<CuedReplayer> {
  const cue = join(plan, 'cue');
  // The file has to exist before the job starts, which is when the sandbox makes files readable to it.
  await writeFile(cue, '');
  const events = new EventEmitter();
  const hasContext = once(events, 'waiting');
  const ended = sandbox.run({
    ...job,
    limits: { ...job.limits, timeMs: job.limits.timeMs + waitMs },
    signal,
    onStderr: (said) => said.includes('waiting') && events.emit('waiting'),
  });
  return {
    ended,
    started: Promise.race([hasContext, ended]),
    nextStep: () => Promise.race([Promise.all([once(events, 'waiting'), appendFile(cue, '.')]), ended]),
  };
}
