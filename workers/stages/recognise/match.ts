import { volume } from '../../../core/evidence/launches.ts';
import { agrees, type Comparison } from '../../../core/tasks/reference/compare.ts';
import { isTotal, type Reading } from '../../../core/tasks/reference/task.ts';
import type { Replayed } from '../../lanes/lane.ts';
import type { Sequence } from './sequence.ts';
import { judge, type Prepared } from './trial.ts';

export interface Probe {
  prepared: Prepared;
  replayed: Replayed;
}

export interface Match {
  reading: Reading;
  comparison: Comparison;
}

const shortlist = 8;
const shareOf = ({ matched, checked }: Comparison): number => (checked > 0 ? matched / checked : 0);
const meritOf = (comparison: Comparison): number =>
  comparison.overreaches
    ? -1
    : 4 * Number(agrees(comparison)) + 2 * shareOf(comparison) + Math.round(comparison.similarity * 10) / 100;

/** The readings that best explain a probe's output, best first. A glance at each picks those worth a full comparison. */
export function bestMatches(readings: Reading[], { prepared, replayed }: Probe): Match[] {
  const ranked = (candidates: Reading[], budget?: number): Match[] => {
    const matches: Match[] = [];
    for (const reading of candidates) {
      const comparison = judge(reading, reading.sizes, prepared, replayed, budget);
      if (comparison && budget === undefined && agrees(comparison)) return [{ reading, comparison }];
      if (comparison) matches.push({ reading, comparison });
    }
    return matches.sort((a, b) => meritOf(b.comparison) - meritOf(a.comparison));
  };
  const promising = ranked(readings, 0).filter(
    ({ comparison }) => comparison.matched > 0 || comparison.similarity > 0.3,
  );
  // A glance cannot tell borders apart, nor does a likeness tell a mask's divisors apart.
  const perfect = promising.filter(({ comparison }) => agrees(comparison)).slice(0, 4 * shortlist);
  return ranked((perfect.length > shortlist ? perfect : promising.slice(0, shortlist)).map(({ reading }) => reading));
}

export const tellingShare = (match: Match | undefined): number =>
  (match?.comparison.telling ?? 0) / (match?.comparison.checked || 1);

export const sharesElements = ({ comparison: { telling, checked } }: Match): boolean =>
  telling >= Math.max(4, checked / 5);

/** Too many elements are right, or close, for chance. */
export const isNear = (match: Match): boolean =>
  !isTotal(match.reading) &&
  !match.comparison.overreaches &&
  (sharesElements(match) || (match.comparison.checked >= 64 && match.comparison.similarity >= 0.6));

/** The sum is exactly that of the elements which the grid reaches, so the rest are uncovered. */
export function shortSum(readings: Reading[], sequence: Sequence, { prepared, replayed }: Probe): Match | null {
  const { grid, block } = sequence.first.call;
  for (const reading of readings.filter(isTotal)) {
    const n = reading.sizes.n ?? 0;
    const full = judge(reading, reading.sizes, prepared, replayed);
    // A kernel that writes more elements than its grid reaches has a loop, and is doing something else.
    const written = replayed.outputs.get(reading.output.buffer)?.changed ?? 0;
    for (const reached of [1, 2, 4, 8]
      .map((each) => each * volume(grid) * volume(block))
      .filter((length) => written <= length && length < n)) {
      const prefix = judge(reading, { n: reached }, prepared, replayed);
      if (full && prefix && agrees(prefix) && prefix.telling > 0)
        return { reading, comparison: { ...full, uncovered: { count: n - reached, index: reached } } };
    }
  }
  return null;
}

/** On constant input, the kernel boils many elements down to a few numbers whose sum is of the right order. */
export function sumsSomething(reading: Reading, { prepared, replayed }: Probe): boolean {
  const output = replayed.outputs.get(reading.output.buffer);
  const first = isTotal(reading) && judge(reading, reading.sizes, prepared, replayed)?.first;
  const n = reading.sizes.n ?? 0;
  if (!output || !first || output.changed * 4 > n) return false;
  const elements = (first.got / first.expected) * n;
  return elements >= 2 * output.changed && elements >= n / 64 && elements <= 2.2 * n;
}

/** Right on constant input, as a wrong index is. */
export const passesOnConstants = ({ comparison }: Match): boolean =>
  !comparison.overreaches && comparison.telling > 0 && shareOf(comparison) >= 0.6;
