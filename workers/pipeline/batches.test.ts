import { expect, it } from 'vitest';
import { batcher } from './batches.ts';

const never = () => new Promise<string>(() => {});
const ready = (name: string) => async () => name;

function collecting(waitSeconds: number) {
  const batches: string[][] = [];
  return { batches, ...batcher<string>({ waitSeconds, mostItems: 3 }, async (items) => void batches.push(items)) };
}

it('sends together what is ready together, a full batch at a time', async () => {
  const { add, batches } = collecting(1000);
  const later = (name: string, turns: number) => async () => {
    for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
    return name;
  };
  expect(await Promise.all([...'abcd'].map((name, i) => add(later(name, i))))).toEqual([...'abcd']);
  expect(batches).toEqual([['a', 'b', 'c'], ['d']]);
});

it('does not wait long for a program that never ends', async () => {
  const { add, batches } = collecting(0.001);
  void add(never);
  await add(ready('a'));
  expect(batches).toEqual([['a']]);
});

it('passes a failure on to everything in the batch', async () => {
  const { add } = batcher<string>({ waitSeconds: 0.001, mostItems: 3 }, () => Promise.reject(new Error('no driver')));
  const results = await Promise.allSettled([add(ready('a')), add(ready('b'))]);
  expect(results).toMatchObject(Array(2).fill({ reason: { message: 'no driver' } }));
});

it('does not wait for a program whose watching has failed', async () => {
  const { add, batches } = collecting(1000);
  const failing = () => new Promise<string>((_, reject) => setImmediate(reject, new Error('no sandbox')));
  const results = await Promise.allSettled([add(failing), add(ready('a'))]);
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
  expect(batches).toEqual([['a']]);
});
