import type { Claim } from '../../evidence/report.ts';
import type { Verdict } from '../../grade/report-grade.ts';
import type { CheckReason } from '../../messages/grade/report-checks.ts';
import type { MeasuredKernel, PredictedOccupancy, RegisterRange, Target } from './targets.ts';

/** The outcome of checking one claim. */
export interface Check {
  verdict: Verdict;
  reason: CheckReason;
  /** Our figure in the claim's unit, or the resource that limits. */
  ours: number | string | null;
  /** `ours` is the most that is possible. */
  isBound?: boolean;
  /** The GPU and the kernel that the claim was checked for. */
  gpu?: string;
  kernel?: string;
}

export const notCheckable = (reason: CheckReason, ours: Check['ours'] = null): Check => ({
  verdict: 'not-checkable',
  reason,
  ours,
});
export const confirmed = (reason: CheckReason, ours: Check['ours']): Check => ({ verdict: 'confirmed', reason, ours });
export const contradicted = (reason: CheckReason, ours: Check['ours']): Check => ({
  verdict: 'contradicted',
  reason,
  ours,
});

/** The distance between the nearest pair, so that an ambiguous figure is taken in the way that suits the student. */
export function distanceBetween(stated: number[], ours: number[]): number {
  return Math.min(...stated.flatMap((value) => ours.map((own) => Math.abs(value - own))));
}

export interface Tolerance {
  /** A figure this close to ours is confirmed. */
  near: number;
  /** A figure further off is contradicted. Up to here, another problem size or other tools could explain it. */
  far: number;
}

export function compared(stated: number[], ours: number[], { near, far }: Tolerance): Check {
  const distance = distanceBetween(stated, ours);
  const nearest = ours.find((own) => distanceBetween(stated, [own]) === distance);
  if (nearest === undefined) return notCheckable('not-measured');
  if (distance <= near) return confirmed('measured', nearest);
  return distance <= far ? notCheckable('close', nearest) : contradicted('measured', ours[0] ?? nearest);
}

/** One claim, set beside one kernel on one GPU. */
export interface Case {
  claim: Claim;
  kernel: MeasuredKernel;
  target: Target;
  /** The report ran this kernel on the problem that we ran it on. */
  isDefaultSize: boolean;
  /** The report tells of a run on some other problem. */
  triedOtherSizes: boolean;
  registers: RegisterRange;
  predicted: PredictedOccupancy | null;
}
