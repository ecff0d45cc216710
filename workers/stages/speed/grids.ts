import { uniqBy } from 'es-toolkit';
import type { Dim3 } from '../../../core/evidence/evidence.ts';
import { type Sizes, sizeOf } from '../../../core/tasks/reference/task.ts';

const mostGrids = 6;

/** A length that one axis of a grid may be meant to cover, as it is and as it will be. */
interface Extent {
  own: number;
  wanted: number;
}

/** Each count of blocks that the host's formula may give for an axis, the likeliest first. */
function blocksAlong(blocks: number, threads: number, extents: Extent[]): number[] {
  // A block covers one element for each thread, or several, or is given a whole row.
  const covers = [1, 2, 4, 8, 16, 32].map((each) => each * threads).concat(1);
  const byFormula = extents.flatMap(({ own, wanted }) => {
    const cover = covers.find((one) => Math.ceil(own / one) === blocks);
    return cover ? [Math.ceil(wanted / cover)] : [];
  });
  return byFormula.length > 0 ? byFormula : extents.map(({ own, wanted }) => Math.ceil((blocks * wanted) / own));
}

/**
 * The grids that a program may launch at other sizes. The last is its own, which is right for a grid-stride loop. They
 * are guesses, so each has to be shown to give the right result.
 */
export function gridsFor({ grid, block }: { grid: Dim3; block: Dim3 }, own: Sizes, wanted: Sizes): Dim3[] {
  const sides = Object.keys(own).map((name) => ({ own: sizeOf(own, name), wanted: sizeOf(wanted, name) }));
  const areas = sides.flatMap((one, i) =>
    sides.slice(i + 1).map((other) => ({ own: one.own * other.own, wanted: one.wanted * other.wanted })),
  );
  const isPlanar = grid[1] > 1 || block[1] > 1;
  const across = blocksAlong(grid[0], block[0], isPlanar ? sides : [...areas, ...sides]);
  const down = isPlanar ? blocksAlong(grid[1], block[1], sides) : [1];
  const guesses = across.flatMap((x) => down.map((y): Dim3 => [x, y, grid[2]]));
  return uniqBy([...uniqBy(guesses, String).slice(0, mostGrids), grid], String);
}
