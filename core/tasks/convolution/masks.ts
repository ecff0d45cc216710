import { type Operand, orderedPairs, type Shape } from '../reference/task.ts';

/** A mask, in a buffer or written into the kernel. */
export type Mask = {
  side: number;
  /** The number of rows, for a mask that is not square. */
  rows?: number;
  /** The distance between rows. It is more than `side` in a two-dimensional array declared for a larger mask. */
  pitch: number;
  /** What the weighted sum is divided by: a number, all the weights, or those that fall inside the image. */
  divisor: number | 'weights' | 'inside';
  /** A nonlinear filter's result. The weighted sum is then used only to bound the error. */
  ofWindow?(pixels: number[]): number;
  /** With `corner`, the mask's corner lies on the pixel. With `full`, every overlap with the image is in the output. */
  anchor?: 'corner' | 'full';
  /** Applied to each result, such as to clamp it. */
  finish?(value: number): number;
  /** Whole-number inputs do not make the result exact. */
  rounds?: boolean;
  /** The weights were worked out from the kernel's own output. */
  learnt?: boolean;
} & (
  | {
      operand: Operand;
      /** The buffer holds one row, which is applied along each axis in turn. */
      separable?: boolean;
    }
  | { operand: null; weights: number[] }
);

/** An integer argument may be a mask's side or its radius. */
const statedSides = (shape: Shape): number[] => shape.integers.flatMap((value) => [value, 2 * value + 1]);

/** The sums of the usual Gaussian masks, by their side. */
const gaussianSums: Record<number, number[]> = { 3: [16], 5: [256, 273, 159] };

/** The masks that a buffer may hold. */
export function masksIn(shape: Shape, operand: Operand): Mask[] {
  const declared = Math.sqrt(operand.count);
  const sides = [...new Set([declared, ...statedSides(shape), 3, 5, 7, 9])];
  return sides
    .filter((side) => Number.isInteger(side) && side > 1 && side <= Math.min(declared, 63))
    .flatMap((side) => {
      const divisors = [1, 'weights', 'inside', side ** 2, ...(gaussianSums[side] ?? [])] as const;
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

const boxRow = (side: number): number[] => new Array<number>(side).fill(1);
const binomialRow3 = [1, 2, 1];
const binomialRow5 = [1, 4, 6, 4, 1];
const differenceRow = [-1, 0, 1];

const laplacians = (s: number): Mask[] => [
  fixed([0, s, 0, s, -4 * s, s, 0, s, 0]),
  fixed([s, s, s, s, -8 * s, s, s, s, s]),
];

/** The filters that courses write straight into a kernel: box, binomial, Sobel, Laplacian and sharpening. */
export function usualMasks(shape: Shape): Mask[] {
  const sides = [...new Set([3, 5, 7, ...statedSides(shape)])].filter(
    (side) => side > 1 && side < 32 && side % 2 === 1,
  );
  const smoothing = [...sides.map(boxRow), binomialRow3, binomialRow5];
  return [
    ...smoothing.flatMap((row) => [fixed(outer(row), 'weights'), fixed(outer(row), 'inside')]),
    fixed(outer(boxRow(3))),
    fixed(outer(binomialRow3, differenceRow)),
    fixed(outer(differenceRow, binomialRow3)),
    ...laplacians(1),
    ...laplacians(-1),
    fixed([0, -1, 0, -1, 5, -1, 0, -1, 0]),
  ];
}

const clampTo = (most: number) => (value: number) => Math.min(Math.max(value, 0), most);
const finishes = [clampTo(255), clampTo(1), Math.abs, (value: number) => Math.min(Math.abs(value), 255)];

const weightedSum = (pixels: number[], weights: number[]): number =>
  weights.reduce((sum, weight, tap) => sum + weight * (pixels[tap] ?? 0), 0);
const manhattan = (x: number, y: number): number => Math.abs(x) + Math.abs(y);
const median = (pixels: number[]): number => pixels.sort((a, b) => a - b)[Math.floor(pixels.length / 2)] ?? 0;

function gradientMagnitude(smoothingRow: number[], magnitude: (x: number, y: number) => number): Mask {
  const across = outer(smoothingRow, differenceRow);
  const down = outer(differenceRow, smoothingRow);
  const ofWindow = (pixels: number[]): number => magnitude(weightedSum(pixels, across), weightedSum(pixels, down));
  return { ...fixed(outer(smoothingRow)), ofWindow, rounds: true };
}

/** The gradient magnitudes of Sobel and Prewitt, and medians. */
function nonlinearMasks(): Mask[] {
  const gradients = [binomialRow3, boxRow(3)].flatMap((row) => [
    gradientMagnitude(row, Math.hypot),
    gradientMagnitude(row, manhattan),
  ]);
  const medians = [3, 5].map((side) => ({ ...fixed(outer(boxRow(side))), ofWindow: median, rounds: true }));
  return [...gradients, ...medians];
}

/** The sum of the usual 5×5 Gaussian's weights. A larger argument is a size. */
const mostDivisor = 273;

/** The divisors that the kernel's arguments may give. A floating-point one may also be a factor. */
function statedDivisors({ integers, reals }: Shape): number[] {
  const whole = integers.filter((divisor) => divisor > 1 && divisor <= mostDivisor).slice(0, 3);
  const scales = reals.slice(0, 2).filter((real) => real !== 0 && real !== 1);
  return [...whole, ...scales.flatMap((real) => [real, 1 / real])];
}

/** The buffer as an oblong or a separable mask, or as one of the `plain` masks with a scale from an argument. */
function rarerMasksIn(operand: Operand, shape: Shape, plain: Mask[]): Mask[] {
  const sides = [...new Set([3, 5, 7, ...statedSides(shape)])].filter((side) => side > 1);
  const masks: Mask[] = orderedPairs(sides)
    .filter(([side, rows]) => side * rows === operand.count)
    .map(([side, rows]) => ({ operand, side, rows, pitch: side, divisor: 1 }));
  const { count } = operand;
  if (count % 2 === 1 && count < 32) {
    masks.push({ operand, side: count, pitch: count, divisor: 1, separable: true, rounds: true });
  }
  const scaled = statedDivisors(shape).flatMap((divisor) => plain.map((mask) => ({ ...mask, divisor })));
  return [...masks, ...scaled];
}

const anchors = ['corner', 'full'] as const;

/** The masks to try when none of the `usual` ones fits, including those whose results are kept in range. */
export function rarerMasks(shape: Shape, usual: Mask[]): Mask[] {
  const operand = usual[0]?.operand;
  const plain = usual.filter(({ divisor }) => divisor === 1);
  const others = operand ? rarerMasksIn(operand, shape, plain) : nonlinearMasks();
  const anchored = operand ? plain.flatMap((mask) => anchors.map((anchor) => ({ ...mask, anchor }))) : [];
  const finished = [...plain, ...others].flatMap((mask) => finishes.map((finish) => ({ ...mask, finish })));
  return [...others, ...anchored, ...finished];
}
