import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

/** However busy the host is, the clock runs at least a quarter as fast as the wall's. */
export const mostSlowdown = 4;

const tickMs = 50;

/** How fast the clock runs while that many threads want a core. One more than there are cores is ordinary use. */
export const rateOf = (threads: number, cores: number): number =>
  Math.min(1, Math.max(1 / mostSlowdown, (cores + 1) / threads));

/**
 * How many threads want a core, from the text of /proc/loadavg. Threads that wait for the GPU's driver are asleep, so
 * only the load average shows them.
 */
export function demandIn(loadavg: string): number {
  const [lastMinute = '', , , runnableOfAll = ''] = loadavg.split(' ');
  // The thread that reads the file counts as runnable itself.
  const runnable = Number.parseInt(runnableOfAll, 10) - 1;
  return Math.max(1, runnable, Number(lastMinute));
}

const currentRate = (): number => rateOf(demandIn(readFileSync('/proc/loadavg', 'latin1')), availableParallelism());

/** Whether the host has more work than cores just now. */
export const isHostBusy = (): boolean => currentRate() < 1;

let counted = 0;
let countedAt = performance.now();
let rate = 1;
let rateReadAt = Number.NEGATIVE_INFINITY;

/**
 * Seconds on a clock that slows down while the host has more work than cores. Budgets are kept on this clock, so that a
 * submission is not charged for its neighbours' work. The load is sampled only when the clock is read, so it has to be
 * read often.
 */
export function fairSeconds(): number {
  const now = performance.now();
  // Every running job asks at each tick, and one reading of the load serves them all.
  if (now - rateReadAt >= tickMs) {
    rate = currentRate();
    rateReadAt = now;
  }
  counted += ((now - countedAt) / 1000) * rate;
  countedAt = now;
  return counted;
}

/** Calls `tick` twenty times a second with the fair seconds since this call, until `until` aborts. */
export function everyTick(until: AbortSignal, tick: (elapsed: number) => void): void {
  if (until.aborted) return;
  const started = fairSeconds();
  const timer = setInterval(() => tick(fairSeconds() - started), tickMs).unref();
  until.addEventListener('abort', () => clearInterval(timer), { once: true });
}

/** Aborts after that many fair seconds, unless `until` aborts first. */
export function fairTimeout(seconds: number, until: AbortSignal): AbortSignal {
  const timeout = new AbortController();
  everyTick(until, (elapsed) => elapsed >= seconds && timeout.abort());
  return timeout.signal;
}

/**
 * Calls `act` when `from` aborts, and again every second until `until` aborts. A job may miss the first call, or undo
 * its effect.
 */
export function repeatAfterAbort(from: AbortSignal, until: AbortSignal, act: () => void): void {
  function begin(): void {
    if (until.aborted) return;
    act();
    const timer = setInterval(act, 1000).unref();
    until.addEventListener('abort', () => clearInterval(timer), { once: true });
  }
  if (from.aborted) begin();
  else from.addEventListener('abort', begin, { once: true, signal: until });
}
