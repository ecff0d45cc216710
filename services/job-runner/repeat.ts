import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '../runtime/log.ts';

/** Does something now and after each rest until `signal` aborts. A failure is logged and waits for the next round. */
export async function repeat(
  { restMs, signal, log, what }: { restMs: number; signal: AbortSignal; log: Logger; what: string },
  round: () => Promise<unknown>,
): Promise<void> {
  do await round().catch((err: unknown) => log.warn({ err }, `could not ${what}`));
  while (await sleep(restMs, true, { signal }).catch(() => false));
}
