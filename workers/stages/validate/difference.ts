import type { Comparison, Difference } from '../../../core/tasks/reference/compare.ts';
import type { Sizes } from '../../../core/tasks/reference/task.ts';
import { describeSizes } from './size-plans.ts';

/** The witness of a wrong element. `input` is the kind of secret data, or else a formula for each array. */
export type DifferenceValues = {
  input: string;
  size: string;
  index: number;
  expected: string;
  got: string;
};

const shown = (value: number): string => String(Number(value.toPrecision(9)));

export function describeDifference(difference: Partial<Difference>, sizes: Sizes, input: string): DifferenceValues {
  const { index = 0, expected = Number.NaN, got } = difference;
  return {
    input,
    size: describeSizes(sizes),
    index,
    expected: shown(expected),
    got: got === undefined ? '—' : shown(got),
  };
}

export function differenceOf({ first, uncovered }: Comparison, sizes: Sizes, input: string): DifferenceValues {
  const gap = uncovered && { ...uncovered, expected: uncovered.expected ?? Number.NaN };
  return describeDifference(first ?? gap ?? {}, sizes, input);
}
