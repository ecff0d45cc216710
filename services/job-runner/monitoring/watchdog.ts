export interface Watch {
  /** The longest that the work may go without calling `alive`. Default: no limit. */
  quietMs?: number;
  /** When one of these aborts, the wait ends with that signal's reason. */
  signals?: (AbortSignal | undefined)[];
  /** Called when the time is up. If it returns true, the work gets another `quietMs`. */
  mayBeWaiting?: (() => Promise<boolean>) | undefined;
}

export interface Watched {
  /** Aborts once the work has been abandoned. From then on the work must store nothing. */
  signal: AbortSignal;
  alive(): void;
}

/**
 * Runs work that may hang. Abandoned work is told to stop but is not waited for, because a call into a hung container
 * engine or driver cannot be interrupted. Its result is dropped.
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
  function alive(): void {
    if (!isOver) timer?.refresh();
  }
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
