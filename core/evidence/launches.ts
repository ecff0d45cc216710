import type { Dim3, LaunchProfile, LineTraffic, Measurements, Solution } from './evidence.ts';

/** The threads of a block, or the blocks of a grid. */
export const volume = ([x, y, z]: Dim3): number => x * y * z;

/** The launch to judge by. On a tiny problem, the partly filled warps at its edge would decide every figure. */
export const fullestLaunch = ({ own, filled }: Measurements): LaunchProfile => filled ?? own;

/** The active lanes per shared store of an `if (t < stride)` tree: the values that it stores over its warp-wide stores. */
export function sequentialLanes(threads: number): number {
  return (2 * threads - 1) / (2 * Math.ceil(threads / 32) + 4);
}

/** Shuffles and shared atomics leave one lane of each warp storing by design, so lane counts say nothing about them. */
export function reducesByWarp({ launch }: Solution): boolean {
  return launch !== null && (launch.usesShuffles || launch.usesSharedAtomics);
}

export const scaledLines = (lines: LineTraffic[], factor: number): LineTraffic[] =>
  lines.map((counts) => ({
    ...counts,
    requests: Math.round(counts.requests * factor),
    lanes: Math.round(counts.lanes * factor),
    bytes: Math.round(counts.bytes * factor),
    transactions: Math.round(counts.transactions * factor),
    fewestTransactions: Math.round(counts.fewestTransactions * factor),
  }));
