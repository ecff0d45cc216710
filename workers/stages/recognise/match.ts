import { partition } from 'es-toolkit/array';
import { volume } from '../../../core/evidence/launches.ts';
import { recomputeReferences } from '../../../core/tasks/reference/calls.ts';
import { agrees, type Comparison } from '../../../core/tasks/reference/compare.ts';
import { elementsIn, isTotal, type Reading, type Task } from '../../../core/tasks/reference/task.ts';
import type { Probe } from './probe.ts';
import type { Sequence } from './sequence.ts';
import { judge } from './trial.ts';

export interface Match {
  reading: Reading;
  comparison: Comparison;
}

/** How many readings get a full comparison. */
const shortlist = 8;

const shareOf = ({ matched, checked }: Comparison): number => (checked > 0 ? matched / checked : 0);

/**
 * Among thousands of guessed filters, some allow an error as large as their results, so that unrelated outputs agree with
 * them. An integer may be off by 1, for example, and one filter clamps its results to 1.
 */
const agreesVacuously = ({ reading, comparison }: Match): boolean =>
  reading.speculative === true && agrees(comparison) && comparison.telling === 0;

/** Ranks by agreement, then by the share of right elements. Similarity only breaks ties. */
function meritOf(comparison: Comparison): number {
  if (comparison.overreaches) return -1;
  return 4 * Number(agrees(comparison)) + 2 * shareOf(comparison) + Math.round(comparison.similarity * 10) / 100;
}

const byMerit = (a: Match, b: Match): number => meritOf(b.comparison) - meritOf(a.comparison);

/** A reading that a quick comparison finds mostly wrong is ranked on this many terms, a tenth of a full comparison's. */
const roughBudget = 300_000;
const isMostlyWrong = ({ comparison }: Match): boolean => comparison.checked >= 16 && shareOf(comparison) < 0.25;

/**
 * The readings that best explain a probe's output, best first. A quick comparison of a few elements picks the readings
 * that are worth a closer one. The best always has a full comparison.
 */
export function bestMatches(readings: Reading[], { prepared, replayed }: Probe): Match[] {
  function matchOf(reading: Reading, budget?: number): Match[] {
    const comparison = judge(reading, reading.sizes, prepared, replayed, budget);
    return comparison ? [{ reading, comparison }] : [];
  }
  const promising = readings
    .flatMap((reading) => matchOf(reading, 0))
    .filter(({ comparison }) => comparison.matched > 0 || comparison.similarity > 0.3)
    .sort(byMerit);
  // A quick comparison passes every border rule, and similarity is the same for every divisor of a mask, so many
  // readings may look perfect. All of those then go on to the full comparison.
  const perfect = promising.filter(({ comparison }) => agrees(comparison)).slice(0, 4 * shortlist);
  const chosen = perfect.length > shortlist ? perfect : promising.slice(0, shortlist);
  const [farOff, close] = partition(chosen, isMostlyWrong);

  // A few elements may all be near zero by chance, so only a full comparison can be vacuous.
  const inFull = (reading: Reading): Match[] => matchOf(reading).filter((match) => !agreesVacuously(match));
  const matches: Match[] = [];
  for (const { reading } of close) {
    const [match] = inFull(reading);
    if (match && agrees(match.comparison)) return [match];
    if (match) matches.push(match);
  }
  const [bestRough, ...otherRough] = farOff.flatMap(({ reading }) => matchOf(reading, roughBudget)).sort(byMerit);
  const [best, ...others] = [...matches, ...(bestRough ? inFull(bestRough.reading) : [])].sort(byMerit);
  return best ? [best, ...[...others, ...otherRough].sort(byMerit)] : [];
}

/**
 * The readings that are worth ranking. A thorough task's many readings are first compared on a few elements each, on which
 * a wrong one may agree by chance. So only the most promising are kept, and those get a larger sample.
 */
export async function sifted(readings: Reading[], { prepared, replayed }: Probe): Promise<Reading[]> {
  const thorough = readings.filter(({ task }) => task.described?.isThorough);
  if (thorough.length <= 2 * shortlist) return readings;
  const matches = thorough.flatMap((reading) => {
    const comparison = judge(reading, reading.sizes, prepared, replayed);
    return comparison ? [{ reading, merit: meritOf(comparison) }] : [];
  });
  const best = matches
    .sort((a, b) => b.merit - a.merit)
    .slice(0, 2 * shortlist)
    .map(({ reading }) => reading);
  await recomputeReferences(
    best.map((reading) => reading.at(reading.sizes)),
    prepared.data,
  );
  return readings.filter((reading) => best.includes(reading) || !reading.task.described?.isThorough);
}

export const tellingShare = (match: Match | undefined): number =>
  (match?.comparison.telling ?? 0) / (match?.comparison.checked || 1);

export const sharesElements = ({ comparison: { telling, checked } }: Match): boolean =>
  telling >= Math.max(4, checked / 5);

/** Whether more elements are right, or close to right, than chance would explain. */
export const isNear = (match: Match): boolean =>
  !isTotal(match.reading) &&
  !match.comparison.overreaches &&
  (sharesElements(match) || (match.comparison.checked >= 64 && match.comparison.similarity >= 0.6));

/** Whether a kernel comes so close to an instructor's own task that it is hardly meant for anything else. */
export const mirrorsOwnTask = (task: Task, comparison: Comparison | null): boolean =>
  task.described?.isFromLibrary === false && comparison !== null && comparison.similarity >= 0.9;

/**
 * Finds a total that equals the sum of just the elements that the grid reaches, which shows that the grid is too small.
 */
export function shortSum(readings: Reading[], sequence: Sequence, { prepared, replayed }: Probe): Match | null {
  const { grid, block } = sequence.first.call;
  for (const reading of readings.filter(isTotal)) {
    const n = elementsIn(reading.sizes);
    const full = judge(reading, reading.sizes, prepared, replayed);
    // A kernel that writes more elements than its grid reaches has a loop, and is doing something else.
    const written = replayed.outputs.get(reading.output.buffer)?.changed ?? 0;
    const reachableLengths = [1, 2, 4, 8]
      .map((elementsPerThread) => elementsPerThread * volume(grid) * volume(block))
      .filter((length) => written <= length && length < n);
    for (const reached of reachableLengths) {
      const prefix = judge(reading, { n: reached }, prepared, replayed);
      if (full && prefix && agrees(prefix) && prefix.telling > 0)
        return { reading, comparison: { ...full, uncovered: { count: n - reached, index: reached } } };
    }
  }
  return null;
}

/**
 * Whether, on constant input, the kernel reduces many elements to a few numbers whose sum is of the right magnitude.
 */
export function sumsSomething(reading: Reading, { prepared, replayed }: Probe): boolean {
  const output = replayed.outputs.get(reading.output.buffer);
  const first = isTotal(reading) && judge(reading, reading.sizes, prepared, replayed)?.first;
  const n = elementsIn(reading.sizes);
  if (!output || !first || output.changed * 4 > n) return false;
  const elements = (first.got / first.expected) * n;
  return elements >= 2 * output.changed && elements >= n / 64 && elements <= 2.2 * n;
}

/** Whether most of the output is right on constant input, which is what a kernel with a wrong index gives. */
export const passesOnConstants = ({ comparison }: Match): boolean =>
  !comparison.overreaches && comparison.telling > 0 && shareOf(comparison) >= 0.6;
