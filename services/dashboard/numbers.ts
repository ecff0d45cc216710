import type { Dim3 } from '../../core/evidence/evidence.ts';

// Both languages get the decimal point of the profiler and of the findings, with thin spaces between thousands.
const formats = [0, 1, 2].map(
  (digits) => new Intl.NumberFormat('en', { maximumFractionDigits: digits, useGrouping: 'min2' }),
);

export const short = (value: number, digits: 0 | 1 | 2 = 2): string =>
  formats[digits]?.format(value).replaceAll(',', '\u202f') ?? '';
export const percent = (value: number): string => `${short(value, 1)}\u00a0%`;
export const microseconds = (nanoseconds: number): string => `${short(nanoseconds / 1000, 1)}\u00a0µs`;
export const bytes = (count: number): string =>
  count < 1024 ? `${count}\u00a0B` : `${short(count / 1024, 1)}\u00a0KiB`;

/** `256` or `16×16`: trailing dimensions of 1 are left out. */
export const shape = ([x, y, z]: Dim3): string => (z > 1 ? [x, y, z] : y > 1 ? [x, y] : [x]).join('×');
