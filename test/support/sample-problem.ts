import { type Comparison, compare, type Output } from '../../core/tasks/reference/compare.ts';
import { type DataPattern, readerOf } from '../../core/tasks/reference/data.ts';
import type { ElementType } from '../../core/tasks/reference/element.ts';
import type { Data, Operand, Shape, Task } from '../../core/tasks/reference/task.ts';

export interface ProblemOptions {
  /** The length of each input. */
  inputs: number[];
  output: number;
  integers: number[];
  reals?: number[];
  type?: ElementType;
  /** The output is read as well as written. */
  accumulates?: boolean;
  seed: number;
  /** Whole numbers up to this, instead of fractions. */
  range?: number;
}

export const valuesOf = (count: number, at: (index: number) => number): number[] =>
  Array.from({ length: count }, (_, index) => at(index));

/** Seeded inputs, and a way to compare a result with each of the task's readings of them. */
export function sampleProblem(task: Task, options: ProblemOptions) {
  const { type = 'f32', integers, reals = [], seed, range } = options;
  const operand = (count: number, buffer: number): Operand => ({
    buffer,
    type,
    count,
    readBack: { from: 0, to: count },
  });
  const output = operand(options.output, options.inputs.length);
  const inputs = [...options.inputs.map(operand), ...(options.accumulates ? [output] : [])];
  const shape: Shape = { inputs, outputs: [output], integers, reals, blocks: 4, threadsPerBlock: 256 };
  const patternOf = ({ buffer }: Operand): DataPattern =>
    range ? { kind: 'integers', seed: seed + buffer, range } : { kind: 'fractions', seed: seed + buffer };
  const data: Data = { reader: (of) => readerOf(patternOf(of), type), once: (_, compute) => compute() };

  /** Null stands for an element that the kernel left poisoned. */
  function comparisons(result: (number | null)[]): Comparison[] {
    const written: Output = {
      ranges: [{ from: 0, to: result.length }],
      at: (index) => result[index] ?? Number.NaN,
      untouched: (index) => result[index] === null,
      poisoned: true,
      changed: result.filter((value) => value !== null).length,
      firstUnchanged: result.indexOf(null),
      lastChanged: result.findLastIndex((value) => value !== null),
      partial: false,
    };
    return task
      .readings(shape)
      .map((reading) => compare(reading, reading.at(reading.sizes), data, written, range !== undefined, 1e7));
  }
  return { values: inputs.map((input) => valuesOf(input.count, data.reader(input))), shape, comparisons };
}
