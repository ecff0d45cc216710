import { once } from 'es-toolkit/function';
import { dataPeriod, type Reader } from './reference/data.ts';
import { namedLike } from './reference/other-work.ts';
import { type Expected, Sum } from './reference/sum.ts';
import {
  type Data,
  type Operand,
  type Problem,
  type Reading,
  type Shape,
  sizeOf,
  type Task,
} from './reference/task.ts';
import { awkwardLengths, lengthQuantities, lengthsOf, totalReadings } from './reference/vectors.ts';

interface Scan {
  input: Operand;
  output: Operand;
  /** Each output element includes the input element at its own index. */
  inclusive: boolean;
  /** The running sum starts again after this many elements. */
  segment: number;
}

/** Gives the sum of the first `terms` elements of data that repeats for `length` elements, from one pass over its period. */
function periodicSums(read: Reader, length: number): (terms: number) => Expected {
  const values = new Float64Array(dataPeriod + 1);
  const squares = new Float64Array(dataPeriod + 1);
  for (const sum = new Sum(); sum.terms < dataPeriod; ) {
    sum.add(read(sum.terms));
    values[sum.terms] = sum.value;
    squares[sum.terms] = sum.squares;
  }
  function upTo(table: Float64Array, terms: number): number {
    const filled = Math.min(terms, length);
    return Math.floor(filled / dataPeriod) * (table[dataPeriod] ?? 0) + (table[filled % dataPeriod] ?? 0);
  }
  return (terms) => ({ value: upTo(values, terms), norm: Math.sqrt(upTo(squares, terms)), terms });
}

function runningSums({ input, inclusive, segment }: Scan, data: Data): (index: number) => Expected {
  const read = data.reader(input);
  const periodicLength = data.periodicLength?.(input) ?? 0;
  const isPeriodic = periodicLength > 2 * dataPeriod && segment === Number.POSITIVE_INFINITY;
  const overPeriods = once(() => periodicSums(read, periodicLength));
  let start = 0;
  let sum = new Sum();
  return (index) => {
    const end = inclusive ? index + 1 : index;
    if (isPeriodic && index >= dataPeriod) return overPeriods()(end);
    if (index - start >= segment) {
      start = index - (index % segment);
      sum = new Sum();
    }
    while (start + sum.terms < end) sum.add(read(start + sum.terms));
    return sum;
  };
}

function scanProblem(scan: Scan, n: number): Problem {
  return {
    lengths: [scan.input, scan.output].map((operand) => [operand, n]),
    work: n,
    result: { kind: 'elements', count: n, required: n, cumulative: true, expected: (data) => runningSums(scan, data) },
  };
}

/** The course calls this task "suma acumulada", so a prefix scan counts, inclusive or exclusive. */
function scanReadings(shape: Shape, input: Operand, output: Operand, segment = Number.POSITIVE_INFINITY): Reading[] {
  return lengthsOf(shape, [input, output]).flatMap((own) =>
    [true, false].map((inclusive) => ({
      task: reduction,
      data: [input],
      output,
      sizes: { n: own },
      quantities: lengthQuantities(input),
      explainsReals: shape.reals.length === 0,
      at: (sizes) => scanProblem({ input, output, inclusive, segment }, sizeOf(sizes, 'n')),
    })),
  );
}

const mayHoldScan = (output: Operand, input: Operand): boolean => output.count * 8 > input.count;

function hasSingleSlot(reading: Reading): boolean {
  const { result } = reading.at(reading.sizes);
  return result.kind === 'total' && result.slots.to - result.slots.from === 1;
}

function sumReadings(shape: Shape, input: Operand, output: Operand): Reading[] {
  const totals = totalReadings(reduction, shape, [input], output);
  // Copying the input would also keep its total, so the host must be left with fewer numbers to add.
  const reduces = output === input || (output.readBack.to - output.readBack.from) * 2 <= input.count;
  if (reduces) return totals;
  // The host may fetch a large output and use only one sum for each block, or only the first element.
  const perBlock = { ...output, readBack: { from: 0, to: Math.min(shape.blocks, input.count >> 1) } };
  return [...totalReadings(reduction, shape, [input], perBlock), ...totals.filter(hasSingleSlot)];
}

export const reduction: Task = {
  id: 'reduction',
  isNamedBy: namedLike(/reduc|scan|prefi[xj]|acumula|suma?_?(total|paralela)/i),
  operationsPerTerm: 1,
  awkwardSizes: awkwardLengths,
  readings: (shape) => {
    const longest = Math.max(...shape.inputs.map((input) => input.count));
    const [input, ...others] = shape.inputs.filter((operand) => operand.count * 2 > longest);
    if (!input || others.length > 0) return [];
    return shape.outputs.flatMap((output) => {
      const scans = mayHoldScan(output, input) ? scanReadings(shape, input, output) : [];
      return [...sumReadings(shape, input, output), ...scans];
    });
  },
  // Each block scans its own part, and the host carries the totals over.
  rarerReadings(shape) {
    const [input, ...others] = shape.inputs;
    if (!input || others.length > 0) return [];
    const segments = [shape.threadsPerBlock, 2 * shape.threadsPerBlock];
    return shape.outputs
      .filter((output) => mayHoldScan(output, input))
      .flatMap((output) => segments.flatMap((segment) => scanReadings(shape, input, output, segment)))
      .map((reading) => ({ ...reading, leftToHost: true, presumed: 'convention' }));
  },
};
