import { describe, expect, it } from 'vitest';
import { sampleProblem, valuesOf } from '../../../test/support/sample-problem.ts';
import { convolution } from '../convolution/convolution.ts';
import { dotProduct } from '../dot-product.ts';
import { vectorAdd } from '../vector-add.ts';
import { agrees } from './compare.ts';
import { exactRange } from './data.ts';
import { roundToHalf } from './element.ts';
import { Sum } from './sum.ts';

type Round = (value: number) => number;

const seeds = valuesOf(20, (i) => 1000 * i + 1);
const sequential = (terms: number[], round: Round) => terms.reduce((sum, term) => round(sum + term), 0);

function tree(terms: number[], round: Round): number {
  if (terms.length === 1) return terms[0] ?? 0;
  const half = terms.length >> 1;
  return round(tree(terms.slice(0, half), round) + tree(terms.slice(half), round));
}

function dot(n: number, seed: number, more: { type?: 'f64'; range?: number } = {}) {
  const { values, comparisons } = sampleProblem(dotProduct, {
    inputs: [n, n],
    output: 1,
    integers: [n],
    seed,
    ...more,
  });
  const [a = [], b = []] = values;
  return {
    terms: (round: Round) => a.map((value, i) => round(round(value) * round(b[i] ?? 0))),
    passes: (result: number) => comparisons([result]).some(agrees),
  };
}

describe.each([19, 3001, 20_000])('the error bound on a sum of %i products', (n) => {
  const problems = seeds.map((seed) => dot(n, seed));
  const passing = (compute: (problem: ReturnType<typeof dot>) => number) =>
    problems.filter((problem) => problem.passes(compute(problem))).length;

  it.each([tree, sequential])('passes single precision summed as %o', (sum) => {
    expect(passing(({ terms }) => sum(terms(Math.fround), Math.fround))).toBe(seeds.length);
  });

  it.each([Number.NaN, Number.POSITIVE_INFINITY, 0])('fails %d', (result) => {
    expect(passing(() => result)).toBe(0);
  });

  // The errors of a long sum cancel by chance about once in a hundred inputs, and then the result is right.
  it('fails a sum kept in half precision, on all but a lucky input', () => {
    expect(passing(({ terms }) => sequential(terms(roundToHalf), roundToHalf))).toBeLessThanOrEqual(1);
  });
});

it('holds double-precision buffers to double precision', () => {
  const { terms, passes } = dot(3001, 1, { type: 'f64' });
  expect(passes(sequential(terms(Number), Number))).toBe(true);
  expect(passes(sequential(terms(Math.fround), Math.fround))).toBe(false);
});

it('matches no output with a filter that is divided by the sum of a mask that adds up to zero', () => {
  const problems = valuesOf(100, (i) => i + 1).map((seed) =>
    sampleProblem(convolution, { inputs: [256, 9], output: 256, integers: [16, 16], seed, range: 4 }),
  );
  const dividesByZero = problems.find(({ values: [, mask = []] }) => sequential(mask, Number) === 0);
  const matched = dividesByZero?.comparisons(Array(256).fill(1e6)).map((comparison) => comparison.matched);
  expect(new Set(matched)).toEqual(new Set([0]));
});

it('chooses integers on which every order agrees, and one dropped term shows', () => {
  const n = 2 ** 18;
  const { terms, passes } = dot(n, 1, { range: exactRange(n) });
  const products = terms(Math.fround);
  const sum = tree(products, Math.fround);
  expect(sequential(products, Math.fround)).toBe(sum);
  expect([passes(sum), passes(sum - 1), passes(sum + 1)]).toEqual([true, false, false]);
  expect(products).not.toContain(0);
});

describe('element by element', () => {
  const n = 100;
  const { values, comparisons } = sampleProblem(vectorAdd, { inputs: [n, n], output: n + 8, integers: [n], seed: 1 });
  const sums: (number | null)[] = values[0]?.map((a, i) => Math.fround(a + (values[1]?.[i] ?? 0))) ?? [];

  it('takes half precision for lost precision, and zeros and NaN for wrong', () => {
    const [half] = comparisons(sums.map((sum) => roundToHalf(sum ?? 0)));
    expect(half?.imprecise).toBeGreaterThan(n / 2);
    expect(half?.matched).toBe(n - (half?.imprecise ?? 0));
    expect(comparisons(sums.map(() => 0))[0]).toMatchObject({ checked: n, matched: 0, similarity: 0 });
    expect(comparisons(sums.with(41, Number.NaN))[0]).toMatchObject({
      matched: n - 1,
      imprecise: 0,
      first: { index: 41 },
    });
  });

  it('counts the elements that were never written', () => {
    expect(comparisons(sums.map((sum, i) => (i < 96 ? sum : null)))[0]).toMatchObject({
      matched: 96,
      uncovered: { count: 4, index: 96 },
    });
  });

  it('rejects a write past the result', () => {
    expect([sums, [...sums, 1]].map((result) => comparisons(result).some(agrees))).toEqual([true, false]);
  });
});

it('keeps in a reference the terms that a plain double sum loses', () => {
  expect(new Sum().add(1).add(1e100).add(1).add(-1e100).value).toBe(2);
});
