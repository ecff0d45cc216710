import type { Verdict } from '../grade/report-grade.ts';
import type { CheckReason } from '../messages/grade/report-checks.ts';

/** What checking one claim came to. */
export interface Check {
  verdict: Verdict;
  reason: CheckReason;
  /** Our figure in the claim's unit, or the resource that limits. */
  ours: number | string | null;
  /** `ours` is the most that is possible. */
  isBound?: boolean;
  /** The GPU and the kernel that it was checked for. */
  gpu?: string;
  kernel?: string;
}

export const open = (reason: CheckReason, ours: Check['ours'] = null): Check => ({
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

/** From the nearest pair, so that an ambiguous figure gets its kindest reading. */
export function distanceBetween(stated: number[], ours: number[]): number {
  return Math.min(...stated.flatMap((value) => ours.map((own) => Math.abs(value - own))));
}

/** Between `near` and `far`, another problem size or another version of the tools could explain the difference. */
export function compared(stated: number[], ours: number[], near: number, far: number): Check {
  const distance = distanceBetween(stated, ours);
  const nearest = ours.find((own) => distanceBetween(stated, [own]) === distance);
  if (nearest === undefined) return open('not-measured');
  if (distance <= near) return confirmed('measured', nearest);
  return distance <= far ? open('close', nearest) : contradicted('measured', ours[0] ?? nearest);
}
