import type { ResultCache } from '../../../workers/system/result-cache.ts';

/** Holds writes to a cache until `commit`, so that the results of an unhealthy grader are never reused. */
export function deferWrites(cache: ResultCache): ResultCache & { commit(): Promise<void> } {
  const held = new Map<string, Buffer>();
  return {
    get: async (key) => held.get(key) ?? cache.get(key),
    async put(key, value) {
      held.set(key, value);
    },
    async commit() {
      for (const [key, value] of held) await cache.put(key, value);
    },
  };
}
