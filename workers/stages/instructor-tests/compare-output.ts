import type { InstructorTest } from '../../../core/pack/instructor-tests.ts';

/** Where an output first departs from the expected one, with a few words of each from there on. */
export interface Difference {
  /** Counts the expected words from 1. */
  index: number;
  expected: string;
  got: string;
}

type Expectation = Pick<InstructorTest, 'expected' | 'match' | 'tolerance'>;

const number = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/i;
const word = new RegExp(`${number.source}|[\\p{L}_][\\p{L}\\d_]*|\\S`, 'giu');
const wordsOf = (text: string): string[] => text.normalize().match(word) ?? [];

/** Whole numbers have to be equal. Any other may be off by the tolerance, relative to its size or to 1. */
function agrees(expected: string, got: string | undefined, tolerance: number): boolean {
  if (expected === got) return true;
  const allowed = /^[-+]?\d+$/.test(expected) ? 0 : tolerance * Math.max(1, Math.abs(Number(expected)));
  return Math.abs(Number(got) - Number(expected)) <= allowed;
}

/** Compares word by word, so spaces and line ends never matter. Null means that the output is right. */
export function compareOutput(output: string, { expected, match, tolerance }: Expectation): Difference | null {
  const wanted = wordsOf(expected);
  const got = wordsOf(output);
  const best = { start: 0, length: 0 };
  const lastStart = match === 'part' ? got.length - 1 : 0;
  for (let start = 0; start <= lastStart && best.length < Math.min(wanted.length, got.length - start); start++) {
    const differsAt = wanted.findIndex((one, i) => !agrees(one, got[start + i], tolerance));
    const length = differsAt < 0 ? wanted.length : differsAt;
    if (length > best.length) Object.assign(best, { start, length });
  }
  if (best.length === wanted.length && (match === 'part' || got.length === wanted.length)) return null;
  const excerpt = (words: string[], from: number): string =>
    words
      .slice(from, from + 5)
      .join(' ')
      .slice(0, 200);
  return {
    index: best.length + 1,
    expected: excerpt(wanted, best.length),
    got: excerpt(got, best.start + best.length),
  };
}

/** Whether a difference may come from our keeping only the ends of a long output, each of `keptBytes`. */
export function mayComeFromCut(
  output: string,
  keptBytes: number,
  { match }: Expectation,
  { index }: Difference,
): boolean {
  const bytes = Buffer.from(output);
  // A line end is put between the two ends, even where it splits a word.
  if (bytes.length <= keptBytes + 1) return false;
  return match === 'part' || index >= wordsOf(bytes.toString('utf8', 0, keptBytes)).length - 1;
}
