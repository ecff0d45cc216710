import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sampleProblem, valuesOf } from '../../test/support/sample-problem.ts';
import { convolution } from './convolution/convolution.ts';
import { dotProduct } from './dot-product.ts';
import { gemm } from './gemm.ts';
import { reduction } from './reduction.ts';
import { agrees } from './reference/compare.ts';
import { dataPeriod, readerOf } from './reference/data.ts';
import { taskByName } from './tasks.ts';
import { vectorAdd } from './vector-add.ts';

const range = 31;
const between = (min: number, max: number) => fc.integer({ min, max });
const holds = <T>(input: fc.Arbitrary<T>, check: (value: T, seed: number) => void, numRuns = 30) =>
  fc.assert(fc.property(input, fc.nat(), check), { seed: 7, numRuns });
const at = (values: number[] | undefined, index: number) => values?.[index] ?? Number.NaN;
const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

/** Some reading accepts the result, and none does once its last element is off by one. */
function expectExactly({ comparisons }: ReturnType<typeof sampleProblem>, result: number[]): void {
  expect(comparisons(result).some(agrees)).toBe(true);
  expect(comparisons(result.with(-1, at(result, result.length - 1) + 1)).some(agrees)).toBe(false);
}

it('vector-add is a[i] + b[i]', () => {
  holds(between(2, 500), (n, seed) => {
    const problem = sampleProblem(vectorAdd, { inputs: [n, n], output: n, integers: [n], seed, range });
    const [a, b] = problem.values;
    const sums = valuesOf(n, (i) => at(a, i) + at(b, i));
    expectExactly(problem, sums);
  });
});

it.each([1, 4])('dot-product is the sum of a[i]·b[i], in %i parts', (parts) => {
  holds(between(16, 500), (n, seed) => {
    const problem = sampleProblem(dotProduct, { inputs: [n, n], output: parts, integers: [n], seed, range });
    const [a, b] = problem.values;
    const partial = (part: number) => total(valuesOf(n, (i) => (i % parts === part ? at(a, i) * at(b, i) : 0)));
    expectExactly(problem, valuesOf(parts, partial));
  });
});

it('reduction is the sum of its input', () => {
  holds(between(2, 500), (n, seed) => {
    const problem = sampleProblem(reduction, { inputs: [n], output: 1, integers: [n], seed, range });
    expectExactly(problem, [total(problem.values[0] ?? [])]);
  });
});

it.each([0, 1])('reduction is also a scan that ends %i past each element, but not a copy', (past) => {
  holds(between(100, 300), (n, seed) => {
    const problem = sampleProblem(reduction, { inputs: [n], output: n, integers: [n], seed, range: 4000 });
    const [input = []] = problem.values;
    const scan = valuesOf(n, (i) => total(input.slice(0, i + past)));
    expectExactly(problem, scan);
    expect(problem.comparisons(input).some(agrees)).toBe(false);
  });
});

it.each([
  { reals: [], alpha: 1, beta: 0 },
  { reals: [], alpha: 1, beta: 1 },
  { reals: [2, -3], alpha: 2, beta: -3 },
])('gemm is $alpha·A·B + $beta·C for any M, N and K', ({ reals, alpha, beta }) => {
  holds(fc.tuple(between(2, 12), between(2, 12), between(2, 12)), ([m, n, k], seed) => {
    const sizes = { inputs: [m * k, k * n], output: m * n, integers: [k, m, n] };
    const problem = sampleProblem(gemm, { ...sizes, reals, accumulates: beta !== 0, seed, range });
    const [a, b, before] = problem.values;
    const c: number[] = [];
    for (let row = 0; row < m; row++) {
      for (let column = 0; column < n; column++) {
        const product = total(valuesOf(k, (i) => at(a, row * k + i) * at(b, i * n + column)));
        c.push(alpha * product + (before ? beta * at(before, c.length) : 0));
      }
    }
    expectExactly(problem, c);
  });
});

/** Each lays out a row with a margin of `r` on both sides, so that the filter below needs no border logic. */
const paddings: Record<string, <T>(row: T[], r: number, zero: T) => T[]> = {
  valid: (row) => row,
  zero: (row, r, zero) => [...Array(r).fill(zero), ...row, ...Array(r).fill(zero)],
  clamp: (row, r) => [...Array(r).fill(row[0]), ...row, ...Array(r).fill(row.at(-1))],
  mirror: (row, r) => [...row.slice(1, r + 1).reverse(), ...row, ...row.slice(-r - 1, -1).reverse()],
  reflect: (row, r) => [...row.slice(0, r).reverse(), ...row, ...row.slice(-r).reverse()],
  wrap: (row, r) => [...row.slice(-r), ...row, ...row.slice(0, r)],
};

it.each(Object.entries(paddings))('convolution with %s borders is a filter over the padded image', (border, pad) => {
  const shapes = fc.tuple(between(7, 14), between(7, 14), between(1, 2), fc.boolean());
  const check = ([width, height, r, flipped]: [number, number, number, boolean], seed: number) => {
    const side = 2 * r + 1;
    const [columns, rows] = border === 'valid' ? [width - 2 * r, height - 2 * r] : [width, height];
    const sizes = { inputs: [width * height, side * side], output: columns * rows, integers: [width, height] };
    const problem = sampleProblem(convolution, { ...sizes, seed, range });
    const [image = [], mask = []] = problem.values;
    const lines = Array.from({ length: height }, (_, y) => pad(image.slice(y * width, (y + 1) * width), r, 0));
    const padded = pad<number[]>(lines, r, Array(width + 2 * r).fill(0));
    const weights = flipped ? mask.toReversed() : mask;
    const filtered: number[] = [];
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        const window = padded.slice(y, y + side).flatMap((line) => line.slice(x, x + side));
        filtered.push(total(window.map((pixel, tap) => pixel * at(weights, tap))));
      }
    }
    expectExactly(problem, filtered);
  };
  holds(shapes, check, 8);
});

it.each([
  ['matrixMul', null, 'gemm'],
  ['kernel', 'src/reduccion.cu', 'reduction'],
  ['convertToGrey', 'main.cu', undefined],
  ['dotReduce', 'dot.cu', undefined],
])('guesses by the names %s and %s: %s', (kernel, file, id) => {
  expect(taskByName(kernel, file)?.id).toBe(id);
});

it('a scan over several periods of data, and the zeros after them, equals adding one element after another', () => {
  const filled = 2 * dataPeriod + 77;
  const n = filled + 10;
  const read = readerOf({ kind: 'integers', seed: 5, range }, 'f32', filled);
  const { shape } = sampleProblem(reduction, { inputs: [8], output: 8, integers: [8], seed: 5, range });
  const [inclusive] = reduction.readings(shape).filter((one) => one.at(one.sizes).result.kind === 'elements');
  const sumsWith = (periodicLength: number) => {
    const expectedAt = inclusive
      .at({ n })
      .result.expected({ reader: () => read, periodicLength: () => periodicLength });
    return [5, dataPeriod - 1, dataPeriod, 2 * dataPeriod - 1, filled - 1, n - 1].map((index) => {
      const { value, norm, terms } = expectedAt(index);
      return { value, norm, terms };
    });
  };
  expect(sumsWith(filled)).toEqual(sumsWith(0));
});
