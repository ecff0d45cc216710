import { type Operand, orderedPairs, type Shape } from '../reference/task.ts';

/** A mask, in a buffer or written into the kernel. */
export type Mask = {
  side: number;
  /** Of one that is not square. */
  rows?: number;
  /** More than `side` in a two-dimensional array declared for the largest mask. */
  pitch: number;
  /** What the weighted sum is divided by: a number, all the weights, or those that fall inside the image. */
  divisor: number | 'weights' | 'inside';
  /** Takes the place of the weighted sum, whose size then only bounds the error. */
  ofWindow?(pixels: number[]): number;
  /** Its corner lies on the pixel, and not its centre; or the output has every place where it overlaps the image. */
  anchor?: 'corner' | 'full';
  finish?(value: number): number;
  /** Whole-number inputs do not make its result exact. */
  rounds?: boolean;
  /** The weights were worked out from the kernel's own output. */
  learnt?: boolean;
} & (
  | { operand: Operand /** It holds one row, applied along each axis in turn. */; separable?: boolean }
  | { operand: null; weights: number[] }
);

const statedSides = (shape: Shape): number[] => shape.integers.flatMap((value) => [value, 2 * value + 1]);

export function masksIn(shape: Shape, operand: Operand): Mask[] {
  const declared = Math.sqrt(operand.count);
  const sides = [...new Set([declared, ...statedSides(shape), 3, 5, 7, 9])];
  return sides
    .filter((side) => Number.isInteger(side) && side > 1 && side <= Math.min(declared, 63))
    .flatMap((side) => {
      // The last two are the sums of the usual Gaussian masks.
      const divisors = [
        1,
        'weights',
        'inside',
        side ** 2,
        ...(side === 3 ? [16] : side === 5 ? [256, 273, 159] : []),
      ] as const;
      const pitches = [...new Set([side, declared])].filter(Number.isInteger);
      return pitches.flatMap((pitch) => divisors.map((divisor) => ({ operand, side, pitch, divisor })));
    });
}

const outer = (column: number[], row = column): number[] =>
  column.flatMap((above) => row.map((weight) => above * weight));

function fixed(weights: number[], divisor: Mask['divisor'] = 1): Mask {
  const side = Math.sqrt(weights.length);
  return { operand: null, weights, side, pitch: side, divisor };
}

/** The filters that courses write straight into a kernel: box, binomial, Sobel, Laplacian and sharpening. */
export function usualMasks(shape: Shape): Mask[] {
  const sides = [...new Set([3, 5, 7, ...statedSides(shape)])].filter(
    (side) => side > 1 && side < 32 && side % 2 === 1,
  );
  const smoothing = [...sides.map((side) => new Array<number>(side).fill(1)), [1, 2, 1], [1, 4, 6, 4, 1]];
  return [
    ...smoothing.flatMap((row) => [fixed(outer(row), 'weights'), fixed(outer(row), 'inside')]),
    fixed(outer([1, 1, 1])),
    fixed(outer([1, 2, 1], [-1, 0, 1])),
    fixed(outer([-1, 0, 1], [1, 2, 1])),
    ...[1, -1].flatMap((s) => [fixed([0, s, 0, s, -4 * s, s, 0, s, 0]), fixed([s, s, s, s, -8 * s, s, s, s, s])]),
    fixed([0, -1, 0, -1, 5, -1, 0, -1, 0]),
  ];
}

const within = (most: number) => (value: number) => Math.min(Math.max(value, 0), most);
const finishes = [within(255), within(1), Math.abs, (value: number) => Math.min(Math.abs(value), 255)];

/** Gradient magnitudes after Sobel and Prewitt, and medians. */
function nonlinearMasks(): Mask[] {
  const weighed = (pixels: number[], weights: number[]): number =>
    weights.reduce((sum, weight, tap) => sum + weight * (pixels[tap] ?? 0), 0);
  const gradients = [
    [1, 2, 1],
    [1, 1, 1],
  ].flatMap((row) =>
    [Math.hypot, (x: number, y: number) => Math.abs(x) + Math.abs(y)].map((length): Mask => {
      const [across, down] = [outer(row, [-1, 0, 1]), outer([-1, 0, 1], row)];
      const ofWindow = (pixels: number[]): number => length(weighed(pixels, across), weighed(pixels, down));
      return { ...fixed(outer(row)), ofWindow, rounds: true };
    }),
  );
  const ofWindow = (pixels: number[]): number => pixels.sort((a, b) => a - b)[pixels.length >> 1] ?? 0;
  return [
    ...gradients,
    ...[9, 25].map((taps) => ({ ...fixed(new Array<number>(taps).fill(1)), ofWindow, rounds: true })),
  ];
}

/** The sum of the usual 5×5 Gaussian's weights. A larger argument is a size. */
const mostDivisor = 273;

/** Oblong and separable masks, a scale given as an argument, filters that are not sums, and results kept in range. */
export function rarerMasks(shape: Shape, usual: Mask[]): Mask[] {
  const operand = usual[0]?.operand;
  const sides = [...new Set([3, 5, 7, ...statedSides(shape)])].filter((side) => side > 1);
  const plain = usual.filter(({ divisor }) => divisor === 1);
  const others: Mask[] = operand
    ? [
        ...orderedPairs(sides)
          .filter(([side, rows]) => side * rows === operand.count)
          .map(([side, rows]) => ({ operand, side, rows, pitch: side, divisor: 1 })),
        ...[operand.count]
          .filter((side) => side % 2 === 1 && side < 32)
          .map((side) => ({ operand, side, pitch: side, divisor: 1, separable: true, rounds: true })),
        ...shape.integers
          .filter((divisor) => divisor > 1 && divisor <= mostDivisor)
          .slice(0, 3)
          .flatMap((divisor) => plain.map((mask) => ({ ...mask, divisor }))),
        ...shape.reals
          .slice(0, 2)
          .filter((real) => real !== 0 && real !== 1)
          .flatMap((real) => [real, 1 / real].flatMap((divisor) => plain.map((mask) => ({ ...mask, divisor })))),
      ]
    : nonlinearMasks();
  const anchored = operand
    ? plain.flatMap((mask) => (['corner', 'full'] as const).map((anchor) => ({ ...mask, anchor })))
    : [];
  return [
    ...others,
    ...anchored,
    ...[...plain, ...others].flatMap((mask) => finishes.map((finish) => ({ ...mask, finish }))),
  ];
}
