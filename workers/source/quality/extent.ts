import type { Fact } from '../../../core/evidence/evidence.ts';
import type { Extent } from '../../../core/evidence/tidiness.ts';
import type { Sign } from './sign.ts';

/** A file, and its signs of one kind of untidiness. */
export interface JudgedFile {
  /** The number of statements in the file. */
  size: number;
  signs: Sign[];
}

/** The shares of a repository's statements that must be in files with a clear sign. */
export interface Tolerance {
  widespread: number;
  borderline: number;
}

/** The tolerance for what makes a file hard to read at all. One program in five is enough to ask a person. */
export const strict: Tolerance = { widespread: 1 / 3, borderline: 1 / 8 };
/** The tolerance for what most real repositories have somewhere, such as an earlier version of a kernel. */
export const lenient: Tolerance = { widespread: 1 / 2, borderline: 0.3 };

/** Signs that are not clear ask a person only if they are in this much of the code. */
const borderlineIfAny = 1 / 2;

const mostFactsOfOneKind = 3;

const isClearIn = ({ signs }: JudgedFile): boolean => signs.some(({ isClear }) => isClear);
const sizeOf = (files: JudgedFile[]): number => files.reduce((sum, { size }) => sum + size, 0);

function extentIn(files: JudgedFile[], tolerance: Tolerance): Extent {
  const total = Math.max(1, sizeOf(files));
  const clearShare = sizeOf(files.filter(isClearIn)) / total;
  const anyShare = sizeOf(files.filter(({ signs }) => signs.length > 0)) / total;
  if (clearShare >= tolerance.widespread) return 'widespread';
  return clearShare >= tolerance.borderline || anyShare >= borderlineIfAny ? 'borderline' : 'isolated';
}

/** The findings of one kind, from its largest files, each marked with how far that kind goes in the repository. */
export function withExtent(files: JudgedFile[], tolerance: Tolerance): Fact[] {
  const extent = extentIn(files, tolerance);
  const clearFirst = files.toSorted((a, b) => Number(isClearIn(b)) - Number(isClearIn(a)) || b.size - a.size);
  return clearFirst
    .flatMap(({ signs }) => signs)
    .filter(({ isClear }) => isClear || extent === 'borderline')
    .slice(0, mostFactsOfOneKind)
    .map(({ fact }) => ({ ...fact, values: { ...fact.values, extent } }));
}
