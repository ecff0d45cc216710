// Orders that look random but follow from a seed, so that a run can be repeated.
import { createHash } from 'node:crypto';

/** The same seed and length always give the same order. */
export function shuffled<T>(items: T[], seed: string): T[] {
  const keyOf = (position: number): string => createHash('sha256').update(`${seed}/${position}`).digest('hex');
  return items
    .map((item, position) => ({ item, key: keyOf(position) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);
}

/** The first of each list, then the second of each, and so on. Any start of the result draws evenly on the lists. */
export function interleaved<T>(lists: T[][]): T[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, round) => lists.flatMap((list) => list.slice(round, round + 1))).flat();
}
