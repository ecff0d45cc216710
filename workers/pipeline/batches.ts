import { fairTimeout } from '../budget/clock.ts';

/** Lets work that becomes ready at about the same time share one start on the GPU. */
export interface Batcher<Item> {
  /** Runs `prepare`, and resolves with its result once the batch that it joined has been handled. */
  add(prepare: () => Promise<Item>): Promise<Item>;
}

/**
 * A batch leaves when nothing more is being prepared, when it is full, or `waitSeconds` after its first item was ready. That
 * wait is on the fair clock, because a busy host spreads the items out just when fewer batches matter most.
 */
export function batcher<Item>(
  { waitSeconds, mostItems }: { waitSeconds: number; mostItems: number },
  handle: (items: Item[]) => Promise<void>,
): Batcher<Item> {
  let preparing = 0;
  let waiting: { item: Item; resolve(handled: Promise<void>): void }[] = [];
  let sent = new AbortController();

  function send(): void {
    sent.abort();
    sent = new AbortController();
    const batch = waiting;
    waiting = [];
    if (batch.length === 0) return;
    const handled = handle(batch.map(({ item }) => item));
    for (const { resolve } of batch) resolve(handled);
  }

  return {
    async add(prepare) {
      preparing++;
      const item = await prepare().catch((error: unknown) => {
        if (--preparing === 0) send();
        throw error;
      });
      preparing--;
      await new Promise<void>((resolve) => {
        waiting.push({ item, resolve });
        if (preparing === 0 || waiting.length >= mostItems) send();
        else if (waiting.length === 1) fairTimeout(waitSeconds, sent.signal).addEventListener('abort', send);
      });
      return item;
    },
  };
}
