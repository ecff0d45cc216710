import type { Logger } from './log.ts';

/** The time allowed after the drain, for giving jobs back and closing connections. */
const marginMs = 15_000;

/** The first signal lets active jobs finish. A second one ends the process at once, and those jobs are redone later. */
export function closeOnSignal(close: () => Promise<void>, drainMs: number, log: Logger): void {
  function giveUp(err: unknown): void {
    log.error({ err }, 'could not stop cleanly');
    process.exit(1);
  }
  const stop = (signal: NodeJS.Signals) => {
    process.off('SIGINT', stop).off('SIGTERM', stop);
    log.info({ signal, withinSeconds: (drainMs + marginMs) / 1000 }, 'stopping once the work in hand is done');
    setTimeout(() => giveUp(new Error('A connection would not close')), drainMs + marginMs);
    close().then(() => process.exit(0), giveUp);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
}
