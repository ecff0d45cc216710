import { expect, it } from 'vitest';
import { compareOutput, mayComeFromCut } from './compare-output.ts';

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

it.each([
  ['sum 4', 'aa bb cc d\nd ee', 'part', true],
  ['aa bb cc dd ee', 'aa bb cc d\nd ee', 'whole', true],
  ['xx bb cc dd ee', 'aa bb cc d\nd ee', 'whole', false],
  ['sum 4', 'aa bb cc d\n', 'part', false],
] as const)('knows whether %j may have been cut out of %j as a %s', (expected, output, match, mayBeCut) => {
  const expectation = { expected, match, tolerance: 0 };
  expect(mayComeFromCut(output, 10, expectation, compareOutput(output, expectation))).toBe(mayBeCut);
});
