import { expect, it } from 'vitest';
import { gridsFor } from './grids.ts';

it("follows the host's formula, and does not multiply its rounding", () => {
  expect(gridsFor({ grid: [1, 1, 1], block: [256, 1, 1] }, { n: 10 }, { n: 2560 })).toEqual([
    [10, 1, 1],
    [1, 1, 1],
  ]);
  expect(gridsFor({ grid: [2, 1, 1], block: [256, 1, 1] }, { n: 1000 }, { n: 5120 })[0]).toEqual([10, 1, 1]);
});

it('tries each side on each axis where the sides were equal', () => {
  const grids = gridsFor(
    { grid: [4, 4, 1], block: [16, 16, 1] },
    { rows: 64, columns: 64 },
    { rows: 160, columns: 320 },
  );
  expect(grids).toEqual(
    expect.arrayContaining([
      [10, 20, 1],
      [20, 10, 1],
    ]),
  );
});
