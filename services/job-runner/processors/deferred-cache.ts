import type { ResultCache } from '../../../workers/system/result-cache.ts';

/** Keeps what is put until `commit`, so that what a sick grader worked out is not served to the next try. */
export function deferWrites(cache: ResultCache): ResultCache & { commit(): Promise<void> } {
  const held = new Map<string, Buffer>();
  return {
    get: async (key) => held.get(key) ?? cache.get(key),
    put: async (key, value) => void held.set(key, value),
    async commit() {
      for (const [key, value] of held) await cache.put(key, value);
    },
  };
}
