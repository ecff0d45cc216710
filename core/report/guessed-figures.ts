// No list of patterns covers every way to give a figure. So a number that no pattern explains is tried as each thing
// that it could be. Checking keeps the guesses that our own figures bear out, and drops the rest.

import type { Claim, ClaimKind, Topic } from '../evidence/report.ts';
import { draftClaim } from './draft.ts';
import { metricOf, valuesAs } from './metrics.ts';
import { type Quantity, quantitiesIn } from './numbers.ts';
import { isImagined, type Sentence, subjectOf } from './sentence.ts';
import { excerpt, overlaps, type Span } from './text.ts';
import { topicInHand } from './topic-in-hand.ts';
import { wasteWords } from './waste.ts';

const warpSize = 32;
const sectorBytes = 32;
/** A threshold, a difference, or a share of something else. */
const notAFigureBefore =
  /(\b(mas del?|menos del?|encima del?|debajo del?|over|above|below|under|than|between|entre|umbral del?|cerca\w* (del?|al?)|close to|near)( the| el)?|[<>≥≤±×*]|\d ?[:/-]) ?$/;
const notAFigureAfter =
  /^ ?([-–:×*/)] ?\d|(puntos|points|mas|menos|more|less|waves?|olas?|oleadas?|micro|mili|milli|seg|sec\b))/;

/** A whole number with no unit is a share only where it is 100, or an answer of 1. */
function couldBeShare({ unit, hasDecimals, values }: Quantity, after: string): boolean {
  if (unit !== null) return unit === 'percent';
  const countsSomething = /^ (warps?|bloques|blocks|hilos|threads|lanes|carriles|sect|reg|sms?\b|por\b|per\b)/.test(
    after,
  );
  return !countsSomething && (hasDecimals || values.includes(100));
}

/** What the quantity could be a figure of. Outside its topic, only an average is distinctive enough to try. */
function kindsFor(quantity: Quantity, topic: Topic | undefined, after: string, hasKernel: boolean): ClaimKind[] {
  const isShare = couldBeShare(quantity, after);
  const isCount = quantity.unit === null && quantity.values.every((value) => value <= warpSize);
  const isDistinctive = hasKernel && quantity.values.every((value) => !Number.isInteger(value));
  const kinds: ClaimKind[] = [];
  // A small number with no unit is a ratio or a count of waves, unless it is a fraction of 1.
  const isSmall = quantity.unit === null && quantity.values.every((value) => value > 1 && value < 10);
  if (isShare && !isSmall && topic === 'occupancy') kinds.push('occupancy');
  if (isShare && (topic === 'coalescing' || isDistinctive)) kinds.push('load-efficiency');
  if (isCount && topic === 'coalescing' && (isDistinctive || /^ sect/.test(after))) kinds.push('sectors-per-request');
  if (isCount && quantity.hasDecimals && /^ (\w+ )?(hilos|threads|lanes|carriles)/.test(after))
    kinds.push('active-lanes');
  else if (isCount && isDistinctive && topic === 'divergence') kinds.push('active-lanes');
  if (quantity.unit === 'percent' && quantity.hasDecimals && topic === 'divergence') kinds.push('divergence-cost');
  return kinds;
}

type Guess = Pick<Claim, 'kind' | 'values'>;

/** A share that is given as a part of a whole, or by what is left over. */
function shareWorkedOut({ values, unit, hasDecimals }: Quantity, before: string, after: string): Guess | null {
  const shareOf = (whole: number): number[] => values.map((part) => (100 * part) / whole);
  // "Of every 32 bytes, 26.1 are used."
  if (/\b32 (bytes|b)\b\D*$/.test(before) && hasDecimals && unit !== 'percent')
    return { kind: 'load-efficiency', values: shareOf(sectorBytes) };
  // "It throws away 18.5 % of what it loads."
  if (unit === 'percent' && wasteWords.test(`${before.slice(-30)} ${after.slice(0, 40)}`))
    return { kind: 'load-efficiency', values: values.map((wasted) => 100 - wasted) };
  // "38.6 of 48 warps."
  const slots = /^ (?:warps (?:\w+ )?)?(?:de|of|out of|\/) (?:los |the )?(32|48|64)\b/.exec(after)?.[1];
  const countsWarps = /^ [^,;]{0,16}warps/.test(after) && !/diverg/.test(before + after);
  return slots && countsWarps && unit === null ? { kind: 'occupancy', values: shareOf(Number(slots)) } : null;
}

/** Guesses at the numbers of a sentence that lie outside `explained`. */
export function guessedFigures(sentence: Sentence, explained: Span[]): Claim[] {
  const { text, folded, mentions, context } = sentence;
  const taken = [...explained, ...mentions];
  const all = quantitiesIn(folded);
  const left = all.filter((quantity) => !quantity.isShape && !taken.some((span) => overlaps(span, quantity)));
  return left.flatMap((quantity) => {
    const [before, after] = [folded.slice(0, quantity.start), folded.slice(quantity.end)];
    if (notAFigureBefore.test(before) || notAFigureAfter.test(after)) return [];

    const subject = subjectOf(sentence, quantity, all);
    const own = {
      ...subject,
      quote: excerpt(text, quantity.start),
      written: text.slice(quantity.start, quantity.end),
      imagined: isImagined(sentence, quantity.start),
      unsure: true,
      guessed: true,
    };
    const share = shareWorkedOut(quantity, before, after);
    const topic = topicInHand(sentence, quantity.start);
    const asWritten = kindsFor(quantity, topic, after, subject.kernels.length > 0).flatMap((kind) => {
      const metric = metricOf(kind);
      const values = metric ? valuesAs(metric, quantity) : quantity.values;
      return values ? { kind, values } : [];
    });
    const guesses = share ? [share, ...asWritten.filter(({ kind }) => kind !== 'occupancy')] : asWritten;
    return guesses.map(({ kind, values }) => draftClaim(kind, context, { ...own, values }));
  });
}
