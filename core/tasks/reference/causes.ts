import { agrees, type Comparison, compare } from './compare.ts';
import type { Data, Misreading, Output, Problem, Reading } from './task.ts';

export type Cause = Misreading['cause'] | 'edges' | 'last-block' | 'first-block';

const budget = 300_000;

/** The problem and the data as a kernel with this mistake would see them. */
function withMistake(
  reading: Reading,
  problem: Problem,
  data: Data,
  { operand, source }: Misreading,
): { problem: Problem; data: Data } {
  const { result } = problem;
  if (operand === reading.output && result.kind === 'elements') {
    const expected: typeof result.expected = (inputs) => {
      const right = result.expected(inputs);
      return (index) => right(source(index));
    };
    return { problem: { ...problem, result: { ...result, expected } }, data };
  }
  const reader: Data['reader'] = (asked) => {
    const read = data.reader(asked);
    if (asked !== operand) return read;
    return (index) => (source(index) < 0 ? 0 : read(source(index)));
  };
  return { problem, data: { reader, once: (_, compute) => compute() } };
}

function byPosition({ result }: Problem, { wrong, matched }: Comparison, threadsPerBlock: number): Cause | null {
  if (result.kind !== 'elements' || wrong.length === 0 || matched === 0) return null;
  const { count, layout } = result;
  if (!layout) {
    if (wrong.every((index) => index >= count - threadsPerBlock)) return 'last-block';
    return wrong[0] === threadsPerBlock && wrong.length > matched / 2 ? 'first-block' : null;
  }
  const { columns, channels, margin } = layout;
  const rows = count / channels / columns;
  // Every wrong element passes the test along its row or along its column.
  const allWithin = (test: (at: number, size: number) => boolean): boolean =>
    wrong.every((index) => {
      const pixel = Math.floor(index / channels);
      return test(pixel % columns, columns) || test(Math.floor(pixel / columns), rows);
    });
  if (margin > 0 && allWithin((at, size) => at < margin || at >= size - margin)) return 'edges';
  return allWithin((at, size) => size > 32 && at >= size - (size % 32)) ? 'last-tile' : null;
}

/** A usual mistake that gives exactly this wrong output, or else what the places of the wrong elements suggest. */
export function likelyCause(reading: Reading, data: Data, output: Output, threadsPerBlock: number): Cause | null {
  const problem = reading.at(reading.sizes);
  const explains = (misreading: Misreading): boolean => {
    const mistaken = withMistake(reading, problem, data, misreading);
    return agrees(compare(reading, mistaken.problem, mistaken.data, output, true, budget));
  };
  // A long total cannot be sampled, and is too slow to work out again for each mistake.
  const isAffordable = problem.work < 2 ** 24 || problem.result.kind === 'elements';
  const mistake = isAffordable ? problem.misreadings?.().find(explains) : undefined;
  if (mistake) return mistake.cause;
  return byPosition(problem, compare(reading, problem, data, output, true, 10 * budget), threadsPerBlock);
}
