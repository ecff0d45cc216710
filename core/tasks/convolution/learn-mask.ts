import type { Reader } from '../reference/data.ts';
import { isFloat } from '../reference/element.ts';
import type { Operand, Output } from '../reference/task.ts';
import type { Mask } from './masks.ts';

/** An image with interleaved channels, and what a kernel made of it. */
export interface Filtered {
  width: number;
  height: number;
  channels: number;
  pixel: Reader;
  output: Output;
  type: Operand['type'];
}

/** Least squares, by Gauss-Jordan elimination on the normal equations. The last number of each row is its target. */
function solve(rows: number[][]): number[] {
  const size = (rows[0]?.length ?? 1) - 1;
  const equations = Array.from({ length: size }, () => new Float64Array(size + 1));
  const addTo = (equation: Float64Array, row: ArrayLike<number>, factor: number): void => {
    for (let j = 0; j <= size; j++) equation[j] = (equation[j] ?? 0) + factor * (row[j] ?? 0);
  };
  for (const row of rows) {
    for (const [i, equation] of equations.entries()) addTo(equation, row, row[i] ?? 0);
  }
  for (const [i, pivot] of equations.entries()) {
    for (const other of equations) {
      if (other !== pivot) addTo(other, pivot, -(other[i] ?? 0) / (pivot[i] ?? 0));
    }
  }
  return equations.map((equation, i) => (equation[size] ?? 0) / (equation[i] ?? 0));
}

/** Fits the weights of a mask with this side, and after them a constant. Null if they do not explain the output. */
function fitWeights({ width, height, channels, pixel, output, type }: Filtered, side: number): number[] | null {
  const reach = Math.floor(side / 2);
  const offsets = Array.from(
    { length: side ** 2 },
    (_, tap) => (Math.floor(tap / side) - reach) * width + (tap % side) - reach,
  );
  const rows: number[][] = [];
  // Rounding to integers is noise, which takes more samples to average out.
  const wanted = isFloat(type) ? 2 * side ** 2 : 1000;
  const end = Math.min((height - reach) * width, 2 ** 18);
  for (let at = reach * width; at < end && rows.length < wanted; at++) {
    const got = output.at(at * channels);
    const isSaturated = got === 0 || got === 255;
    const isNearEdge = at % width < reach || at % width >= width - reach;
    if (isNearEdge || isSaturated || output.untouched(at * channels)) continue;
    // The constant takes up the half that an integer result loses by truncation.
    rows.push([...offsets.map((offset) => pixel((at + offset) * channels)), 1, got]);
  }
  if (rows.length < 2 * side ** 2) return null;
  const weights = solve(rows);
  const explains = (row: number[]): boolean => {
    const error = weights.reduce((rest, weight, i) => rest - weight * (row[i] ?? 0), row.at(-1) ?? 0);
    return Math.abs(error) < (isFloat(type) ? 1e-5 * Math.hypot(...row) : 1.1);
  };
  return rows.every(explains) ? weights : null;
}

/**
 * The mask of a kernel whose weights are in its code, worked out from what it made of a random image. Null unless
 * the kernel is one linear filter throughout, which mixes both rows and columns.
 */
export function learnMask(filtered: Filtered): Mask | null {
  const sides = isFloat(filtered.type) ? [3, 5, 7, 9, 11] : [3, 5, 7];
  for (const side of sides) {
    const weights = fitWeights(filtered, side);
    if (!weights) continue;
    const constant = weights.pop() ?? 0;
    const offset = isFloat(filtered.type) ? {} : { finish: (value: number) => value + constant };
    const largest = Math.max(...weights.map(Math.abs));
    const taps = weights.flatMap((weight, tap) => (Math.abs(weight) > largest / 50 ? [tap] : []));
    const spans = (axis: (tap: number) => number): boolean => new Set(taps.map(axis)).size > 1;
    const isPlanar = spans((tap) => tap % side) && spans((tap) => Math.floor(tap / side));
    return isPlanar
      ? { operand: null, weights, side, pitch: side, divisor: 1, rounds: true, learnt: true, ...offset }
      : null;
  }
  return null;
}
