import { expect, it } from 'vitest';
import { compareOutput } from './compare-output.ts';

it.each([
  ['sum = 1.5\n', 'sum=1.50001\r\n\r\n', 'whole', null],
  ['3', '3.000', 'whole', null],
  ['100000', '100001', 'whole', 1],
  ['1.0', 'nan', 'whole', 1],
  ['1 2', '1 2 3', 'whole', 3],
  ['0', '', 'whole', 1],
  ['sum 4', 'took 3 ms, sum 3, sum 4, bye', 'part', null],
  ['sum 4', 'took 3 ms, sum 44', 'part', 2],
] as const)('compares %j with %j as a %s', (expected, output, match, index) => {
  expect(compareOutput(output, { expected, match, tolerance: 1e-4 })?.index ?? null).toBe(index);
});
