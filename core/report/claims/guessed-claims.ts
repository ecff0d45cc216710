// No list of patterns covers every way to give a figure. So a number that no pattern explains is tried as each thing
// that it could be. Checking keeps the guesses that our own figures confirm, and drops the rest.

import type { Claim, ClaimKind, Topic } from '../../evidence/report.ts';
import { latestTopicIn } from '../sentences/latest-topic.ts';
import type { Sentence } from '../sentences/sentence.ts';
import { subjectOf } from '../sentences/subject.ts';
import { isImagined } from '../sentences/suppositions.ts';
import { metricOf, valuesAs } from '../terms/labels.ts';
import { type Quantity, quantitiesIn } from '../terms/quantities.ts';
import { excerpt } from '../text/folding.ts';
import { overlaps, type Span } from '../text/spans.ts';
import { guessWords } from '../vocabulary/unlabelled-figures.ts';
import { wasteWords } from '../vocabulary/words.ts';
import { newClaim } from './new-claim.ts';

const warpSize = 32;
const sectorBytes = 32;

/** A number with no unit is a share only if it has decimals or is 100, and counts nothing. */
function couldBeShare({ unit, hasDecimals, values }: Quantity, after: string): boolean {
  if (unit !== null) return unit === 'percent';
  return !guessWords.countedNounAfter.test(after) && (hasDecimals || values.includes(100));
}

/** What the quantity could be a figure of. Outside its topic, only an average is distinctive enough to try. */
function kindsFor(quantity: Quantity, topic: Topic | undefined, after: string, hasKernel: boolean): ClaimKind[] {
  const { unit, values, hasDecimals } = quantity;
  const isShare = couldBeShare(quantity, after);
  const isCount = unit === null && values.every((value) => value <= warpSize);
  const isDistinctive = hasKernel && values.every((value) => !Number.isInteger(value));
  // A small number with no unit is a ratio or a count of waves, unless it is a fraction of 1.
  const isSmall = unit === null && values.every((value) => value > 1 && value < 10);
  const mayBeSectors = topic === 'coalescing' && (isDistinctive || guessWords.sectorsAfter.test(after));
  const mayBeLanes = (hasDecimals && guessWords.lanesAfter.test(after)) || (isDistinctive && topic === 'divergence');

  const kinds: ClaimKind[] = [];
  if (isShare && !isSmall && topic === 'occupancy') kinds.push('occupancy');
  if (isShare && (topic === 'coalescing' || isDistinctive)) kinds.push('load-efficiency');
  if (isCount && mayBeSectors) kinds.push('sectors-per-request');
  if (isCount && mayBeLanes) kinds.push('active-lanes');
  if (unit === 'percent' && hasDecimals && topic === 'divergence') kinds.push('divergence-cost');
  return kinds;
}

type Guess = Pick<Claim, 'kind' | 'values'>;

/** A share that is given as a part of a whole, or by what is left over. */
function impliedShare({ values, unit, hasDecimals }: Quantity, before: string, after: string): Guess | null {
  const shareOf = (whole: number): number[] => values.map((part) => (100 * part) / whole);
  if (guessWords.sectorSizeBefore.test(before) && hasDecimals && unit !== 'percent') {
    return { kind: 'load-efficiency', values: shareOf(sectorBytes) };
  }
  // "It throws away 18.5 % of what it loads."
  if (unit === 'percent' && wasteWords.test(`${before.slice(-30)} ${after.slice(0, 40)}`)) {
    return { kind: 'load-efficiency', values: values.map((wasted) => 100 - wasted) };
  }
  const slots = guessWords.ofWarpSlotsAfter.exec(after)?.[1];
  const countsWarps = guessWords.warpsAfter.test(after) && !guessWords.divergence.test(before + after);
  return slots && countsWarps && unit === null ? { kind: 'occupancy', values: shareOf(Number(slots)) } : null;
}

/** Guesses at the numbers of a sentence that lie outside `explained`. */
export function guessedClaims(sentence: Sentence, explained: Span[]): Claim[] {
  const { text, folded, mentions, context } = sentence;
  const taken = [...explained, ...mentions];
  const all = quantitiesIn(folded);
  const unexplained = all.filter((quantity) => !quantity.isShape && !taken.some((span) => overlaps(span, quantity)));
  return unexplained.flatMap((quantity) => {
    const before = folded.slice(0, quantity.start);
    const after = folded.slice(quantity.end);
    if (guessWords.notAFigureBefore.test(before) || guessWords.notAFigureAfter.test(after)) return [];

    const subject = subjectOf(sentence, quantity, all);
    const common = {
      ...subject,
      quote: excerpt(text, quantity.start),
      written: text.slice(quantity.start, quantity.end),
      imagined: isImagined(sentence, quantity.start),
      unsure: true,
      guessed: true,
    };
    const topic = latestTopicIn(sentence, quantity.start);
    const asWritten = kindsFor(quantity, topic, after, subject.kernels.length > 0).flatMap((kind) => {
      const metric = metricOf(kind);
      const values = metric ? valuesAs(metric, quantity) : quantity.values;
      return values ? { kind, values } : [];
    });
    const share = impliedShare(quantity, before, after);
    const guesses = share ? [share, ...asWritten.filter(({ kind }) => kind !== 'occupancy')] : asWritten;
    return guesses.map(({ kind, values }) => newClaim(kind, context, { ...common, values }));
  });
}
