import { linesOf } from './reference/data.ts';
import { bytesOf } from './reference/element.ts';
import { namedLike } from './reference/other-work.ts';
import { type RowLength, rowBytes, statesEachSize, withPitches } from './reference/pitch.ts';
import { Sum } from './reference/sum.ts';
import {
  dimension,
  type Operand,
  orderedPairs,
  type Problem,
  type Reading,
  type Shape,
  type Sizes,
  type Task,
  transposed,
  withoutLastTile,
} from './reference/task.ts';

/** C = alpha·A·B + beta·C, row-major. A column-major product is the same with A and B exchanged. */
interface Product {
  a: Operand;
  b: Operand;
  c: Operand;
  alpha: number;
  beta: number;
}

function problem({ a, b, c, alpha, beta }: Product, sizes: Sizes): Problem {
  const { m = 0, n = 0, k = 0 } = sizes;
  return {
    lengths: [
      [a, m * k],
      [b, k * n],
      [c, m * n],
    ],
    work: m * n * k,
    misreadings: () => [
      transposed(c, m, n),
      transposed(a, m, k),
      transposed(b, k, n),
      ...withoutLastTile(a, k, [8, 16, 32]),
    ],
    result: {
      kind: 'elements',
      count: m * n,
      required: m * n,
      layout: { columns: n, channels: 1, margin: 0 },
      expected: (data) => {
        const left = data.reader(a);
        const right = data.reader(b);
        const before = beta === 0 ? null : data.reader(c);
        const rowOf = linesOf(k, (row, i) => alpha * left(row * k + i));
        const columnOf = linesOf(k, (column, i) => right(i * n + column));
        return (index) => {
          const sum = new Sum().addProducts(rowOf(Math.floor(index / n)), columnOf(index % n));
          return before ? sum.add(beta * before(index)) : sum;
        };
      },
    },
  };
}

/** The sizes that fill the three buffers exactly, then those that the arguments name and the buffers can hold. */
function sizeChoices(shape: Shape, a: Operand, b: Operand, c: Operand): Sizes[] {
  const rows = Math.sqrt((a.count * c.count) / b.count);
  const exact = { m: rows, n: c.count / rows, k: a.count / rows };
  const stated = [...new Set(shape.integers)].filter((size) => size > 1).slice(0, 6);
  const named = stated.flatMap((m) => stated.flatMap((n) => stated.map((k) => ({ m, n, k }))));
  const fitting = [exact, ...named]
    .filter((sizes) => Object.values(sizes).every((size) => Number.isInteger(size) && size > 1))
    .filter(({ m, n, k }) => m * k <= a.count && k * n <= b.count && m * n <= c.count);
  // Where the arguments name the whole problem, a grid that misses some rows must not pass for a smaller one.
  const isWholeStated = statesEachSize(shape, exact);
  const likely = fitting.filter((sizes) => !isWholeStated || statesEachSize(shape, sizes));
  return [...new Map(likely.map((sizes) => [Object.values(sizes).join(), sizes])).values()];
}

/** The values that alpha and beta may have: the kernel's floating-point arguments, or those of a plain product. */
function scalings(shape: Shape, accumulates: boolean): Pick<Product, 'alpha' | 'beta'>[] {
  const reals = shape.reals.slice(0, 2);
  const alphas = [...new Set([...reals, 1])].filter((alpha) => alpha !== 0);
  const betas = accumulates ? [...new Set([...reals, 1, 0])] : [0];
  return alphas.flatMap((alpha) => betas.map((beta) => ({ alpha, beta })));
}

function readingOf(product: Product, own: Sizes, shape: Shape): Reading {
  const { a, b, c } = product;
  return {
    task: gemm,
    data: [a, b],
    output: c,
    sizes: own,
    quantities: [
      ...['m', 'n', 'k'].map(dimension),
      ...rowBytes(own, 'k', bytesOf(a.type)),
      ...rowBytes(own, 'n', bytesOf(c.type)),
    ],
    explainsReals: shape.reals.length <= 2,
    at: (sizes) => problem(product, sizes),
  };
}

function readingsInto(c: Operand, shape: Shape): Reading[] {
  const factors = orderedPairs(shape.inputs.filter((input) => input !== c));
  const scales = scalings(shape, shape.inputs.includes(c));
  return factors.flatMap(([a, b]) =>
    sizeChoices(shape, a, b, c).flatMap((own) => scales.map((scale) => readingOf({ a, b, c, ...scale }, own, shape))),
  );
}

/** The rows of A have `k` elements, and those of B and C have `n`. */
function rowLengths(reading: Reading, { n = 0, k = 0 }: Sizes): RowLength[] {
  return [...reading.data, reading.output].map((operand, i) => ({ operand, columns: i === 0 ? k : n }));
}

export const gemm: Task = {
  id: 'gemm',
  isNamedBy: namedLike(/gemm|mat\w*(mul|prod)|(mul|prod)\w*mat|^mm/i),
  operationsPerTerm: 2,
  awkwardSizes: [
    { m: 67, n: 45, k: 83 },
    { m: 5, n: 7, k: 3 },
  ],
  argumentOrders: [
    ['m', 'k', 'k', 'n', 'm', 'n'],
    ['k', 'm', 'n', 'k', 'n', 'm'],
  ],
  readings: (shape) => shape.outputs.flatMap((c) => readingsInto(c, shape)),
  rarerReadings: (shape) =>
    gemm.readings(shape).flatMap((reading) => withPitches(reading, shape, (sizes) => rowLengths(reading, sizes))),
};
