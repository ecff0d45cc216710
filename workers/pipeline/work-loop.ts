/**
 * Keeps up to `atOnce` pieces of work going. `startNext` is asked whenever there is room, so it can choose by what the
 * earlier pieces found. It returns nothing if there is nothing to start now. After a failure the rest are waited for.
 */
export async function whileThereIsWork(atOnce: number, startNext: () => Promise<void> | undefined): Promise<void> {
  const running = new Set<Promise<void>>();
  try {
    for (;;) {
      const started = running.size < atOnce ? startNext() : undefined;
      if (started) {
        const work = started.then(() => {
          running.delete(work);
        });
        running.add(work);
      } else if (running.size > 0) await Promise.race(running);
      else return;
    }
  } finally {
    await Promise.allSettled(running);
  }
}
