import { setTimeout as sleep } from 'node:timers/promises';

/** Under load, the shortest time between the starts of two reads. */
const spacingMs = 20;

/**
 * Batches concurrent lookups into one `readMany` call at a time. Every caller is served by a read that began after they
 * asked, so no result is staler than their own query would be. A lone caller does not wait.
 */
export function coalesceReads<Value>(
  readMany: (keys: string[]) => Promise<Map<string, Value>>,
  mostKeys: number,
): (key: string) => Promise<Value | undefined> {
  const waiting: { key: string; resolve(value: Value | undefined): void; reject(error: unknown): void }[] = [];
  let isReading = false;

  async function readUntilDone(): Promise<void> {
    isReading = true;
    while (waiting.length > 0) {
      const callers = waiting.splice(0, mostKeys);
      const began = performance.now();
      try {
        const values = await readMany([...new Set(callers.map(({ key }) => key))]);
        for (const { key, resolve } of callers) resolve(values.get(key));
      } catch (error) {
        for (const { reject } of callers) reject(error);
      }
      const restMs = began + spacingMs - performance.now();
      const isBusy = callers.length + waiting.length > 1;
      if (isBusy && waiting.length < mostKeys && restMs >= 1) await sleep(restMs);
    }
    isReading = false;
  }

  return (key) =>
    new Promise((resolve, reject) => {
      waiting.push({ key, resolve, reject });
      if (!isReading) void readUntilDone();
    });
}
