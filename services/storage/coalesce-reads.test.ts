import { expect, it } from 'vitest';
import { coalesceReads } from './coalesce-reads.ts';

it('answers those who ask during a read together, and from a later one', async () => {
  const reads: string[][] = [];
  const read = coalesceReads(async (keys) => {
    const number = reads.push(keys);
    return new Map(keys.filter((key) => key !== 'absent').map((key) => [key, number]));
  }, 100);
  expect(await Promise.all(['a', 'a', 'b', 'a', 'absent'].map(read))).toEqual([1, 2, 2, 2, undefined]);
  expect(reads).toEqual([['a'], ['a', 'b', 'absent']]);
});

it('fails only the callers of a read that fails', async () => {
  const read = coalesceReads(async (keys) => {
    if (keys.includes('bad')) throw new Error('No database');
    return new Map(keys.map((key) => [key, key]));
  }, 100);
  const outcomes = await Promise.allSettled([read('bad'), read('good')]);
  expect(outcomes).toMatchObject([{ status: 'rejected' }, { value: 'good' }]);
});
