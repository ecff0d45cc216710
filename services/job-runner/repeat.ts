import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '../runtime/log.ts';

/** Runs `round` now and again after each rest, until `signal` aborts. A failure is logged and the loop goes on. */
export async function repeat(
  { restMs, signal, log, what }: { restMs: number; signal: AbortSignal; log: Logger; what: string },
  round: () => Promise<unknown>,
): Promise<void> {
  do {
    await round().catch((err: unknown) => log.warn({ err }, `could not ${what}`));
    // An abort cuts the rest short by rejecting it.
    await sleep(restMs, undefined, { signal }).catch(() => {});
  } while (!signal.aborted);
}
