import { describe, expect, it } from 'vitest';
import { wordsOf } from './definitions.ts';
import { gridFormula } from './grid-formula.ts';

/** The grid for n = 1000 of a launch on the last line. */
function gridOf(source: string, header = '') {
  const formula = gridFormula([wordsOf(source), wordsOf(header)], source.split('\n').length, [256, 1, 1]);
  return formula?.gridWith(new Map([['n', 1000]])) ?? null;
}

describe("a host's grid formula", () => {
  it.each([
    ['k<<<(n + 255) / 256, 256>>>(a, n);', 4],
    ['k<<<n / 256, 256>>>(a, n);', 3],
    ['k<<<ceil(n / 256.0), 256>>>(a, n);', 4],
    ['k<<<ceil(n / 256), 256>>>(a, n);', 3],
    ['int t = 256;\nint blocks = (n - 1) / t + 1;\nk<<<blocks, t>>>(a, n);', 4],
    ['#define UP(a, b) (((a) + (b) - 1) / (b))\nk<<<UP(n, 256), 256>>>(a, n);', 4],
    ['// int blocks = 9;\nint blocks = n / 128;\nk<<<blocks, 128>>>(a, n);', 7],
  ])('follows C arithmetic in %j', (source, blocks) => {
    expect(gridOf(source)).toEqual([blocks, 1, 1]);
  });

  it('reads dim3 members, and names from a header', () => {
    const source = 'dim3 b(TILE, TILE);\ndim3 g(n / b.x, (n + b.y - 1) / b.y);\nk<<<g, b>>>(a, n);';
    expect(gridOf(source, '#define TILE 16\n')).toEqual([62, 63, 1]);
  });

  it.each([
    ['looks at the remainder', 'if (n % 256) return 1;\nk<<<n / 256, 256>>>(a, n);'],
    ['calls what we cannot see', 'k<<<blocksFor(n), 256>>>(a, n);'],
    ['is defined in a circle', '#define A B\n#define B A\nk<<<A, 256>>>(a, n);'],
  ])('gives no grid for one that %s', (_, source) => {
    expect(gridOf(source)).toBeNull();
  });
});
