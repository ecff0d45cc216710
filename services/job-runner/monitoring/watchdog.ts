export interface Watch {
  /** The longest that the work may go without a sign of life. Default: any time. */
  quietMs?: number;
  /** Each ends the wait early, with its own reason. */
  signals?: (AbortSignal | undefined)[];
  /** Asked when the time is up. True grants as much again. */
  mayBeWaiting?: (() => Promise<boolean>) | undefined;
}

export interface Watched {
  /** Aborted once nobody waits for the work any more. It must then store nothing. */
  signal: AbortSignal;
  alive(): void;
}

/**
 * Waits for work that may never end. Work that is abandoned is told to stop, but a call into a hung engine or driver
 * cannot, so it is not waited for and whatever it ends with is dropped.
 */
export async function watched<Result>(
  { quietMs, signals = [], mayBeWaiting }: Watch,
  work: (watched: Watched) => Promise<Result>,
): Promise<Result> {
  for (const each of signals) each?.throwIfAborted();
  const abandon = new AbortController();
  const { signal } = abandon;
  const abandoned = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const follow = () => abandon.abort(signals.find((each) => each?.aborted)?.reason);
  for (const each of signals) each?.addEventListener('abort', follow);

  let isOver = false;
  const alive = () => void (isOver || timer?.refresh());
  async function onTimeout(ms: number): Promise<void> {
    if (await mayBeWaiting?.().catch(() => false)) alive();
    else abandon.abort(new Error(`No sign of life for ${ms / 1000} s. The GPU or the container engine may be hung.`));
  }
  const timer = quietMs === undefined ? undefined : setTimeout(() => onTimeout(quietMs), quietMs).unref();
  try {
    return await Promise.race([abandoned, work({ signal, alive })]);
  } finally {
    isOver = true;
    clearTimeout(timer);
    for (const each of signals) each?.removeEventListener('abort', follow);
  }
}
