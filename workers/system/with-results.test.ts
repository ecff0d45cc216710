import { expect, it } from 'vitest';
import { withResults } from './with-results.ts';

it('gives each item its own result, even an empty one', () => {
  expect(withResults(['a', 'b'], [null, 2])).toEqual([
    { item: 'a', result: null },
    { item: 'b', result: 2 },
  ]);
});

it('refuses a batch that has lost a result, since the rest could go to the wrong items', () => {
  expect(() => withResults(['a', 'b'], [1])).toThrow('2 items came back with 1 results');
});
