import { agrees, type Comparison, compare, type Output } from './compare.ts';
import type { Data, Misreading, Problem, Reading } from './task.ts';

export type Cause = Misreading['cause'] | 'edges' | 'last-block' | 'first-block';

const budget = 300_000;

function misread(reading: Reading, problem: Problem, data: Data, { operand, source }: Misreading): [Problem, Data] {
  const { result } = problem;
  if (operand === reading.output && result.kind === 'elements') {
    const expected: typeof result.expected = (inputs) => {
      const right = result.expected(inputs);
      return (index) => right(source(index));
    };
    return [{ ...problem, result: { ...result, expected } }, data];
  }
  const reader: Data['reader'] = (asked) => {
    const read = data.reader(asked);
    return asked === operand ? (index) => (source(index) < 0 ? 0 : read(source(index))) : read;
  };
  return [problem, { reader, once: (_, compute) => compute() }];
}

function byPosition({ result }: Problem, { wrong, matched }: Comparison, threadsPerBlock: number): Cause | null {
  if (result.kind !== 'elements' || wrong.length === 0 || matched === 0) return null;
  const { count, layout } = result;
  if (!layout) {
    if (wrong.every((index) => index >= count - threadsPerBlock)) return 'last-block';
    return wrong[0] === threadsPerBlock && wrong.length > matched / 2 ? 'first-block' : null;
  }
  const { columns, channels, margin } = layout;
  const sizes = [columns, count / channels / columns];
  const coordinates = (index: number): number[] => [
    Math.floor(index / channels) % columns,
    Math.floor(index / channels / columns),
  ];
  const allWithin = (test: (at: number, size: number) => boolean): boolean =>
    wrong.every((index) => coordinates(index).some((at, axis) => test(at, sizes[axis] ?? 0)));
  if (margin > 0 && allWithin((at, size) => at < margin || at >= size - margin)) return 'edges';
  return allWithin((at, size) => size > 32 && at >= size - (size % 32)) ? 'last-tile' : null;
}

/** A usual mistake that gives exactly this wrong output, or else what the places of the wrong elements suggest. */
export function likelyCause(reading: Reading, data: Data, output: Output, threadsPerBlock: number): Cause | null {
  const problem = reading.at(reading.sizes);
  const explains = (misreading: Misreading): boolean =>
    agrees(compare(reading, ...misread(reading, problem, data, misreading), output, true, budget));
  const mistake =
    problem.work < 2 ** 24 || problem.result.kind === 'elements' ? problem.misreadings?.().find(explains) : null;
  return (
    mistake?.cause ?? byPosition(problem, compare(reading, problem, data, output, true, 10 * budget), threadsPerBlock)
  );
}
