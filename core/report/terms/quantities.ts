import type { Span } from '../text/spans.ts';
import { numberWords, type Unit, unitSpellings } from '../vocabulary/numbers.ts';

/** A number in a text, with its unit. */
export interface Quantity extends Span {
  /** In per cent, bytes or GB/s. There are several where the spelling is ambiguous. */
  values: number[];
  /** The same values with no unit applied. */
  plain: number[];
  unit: Unit | null;
  /** The quantity is written as `16×16`, and its value is the product. */
  isShape: boolean;
  hasDecimals: boolean;
}

const unitPatterns = unitSpellings.map(({ spelling, unit, factors }) => ({
  afterNumber: new RegExp(`^ ?(?:${spelling})`),
  anywhere: new RegExp(`(?<![a-z/])(?:${spelling})`),
  unit,
  factors,
}));

const scaled = (plain: number[], factors: number[]): number[] =>
  plain.flatMap((value) => factors.map((factor) => value * factor));

/** The quantity in the unit that a table's heading names, if it names one. */
export function withUnitNamedIn(heading: string, quantity: Quantity): Quantity {
  const named = unitPatterns.find(({ anywhere, unit }) => unit !== 'factor' && anywhere.test(heading));
  return named ? { ...quantity, unit: named.unit, values: scaled(quantity.plain, named.factors) } : quantity;
}

/** A dot or a comma may group thousands or start the decimals, and `1.024` does not say which. */
export function possibleValuesOf(written: string): number[] {
  const parts = written.replaceAll(' ', '').split(/[.,]/);
  const marks = written.match(/[.,]/g) ?? [];
  const whole = Number(parts.join(''));
  if (marks.length === 0) return [whole];
  const decimal = Number(`${parts.slice(0, -1).join('')}.${parts.at(-1)}`);
  const mayGroup = /^[1-9]\d{0,2}([.,]\d{3})+$/.test(written) && new Set(marks).size === 1;
  if (mayGroup) return marks.length > 1 ? [whole] : [whole, decimal];
  return /^\d[\d ]*([.,]\d{3})*[.,]\d+$/.test(written) ? [decimal] : [];
}

const shape = [
  String.raw`\d{1,4} ?[x×*] ?\d{1,4}(?: ?[x×*] ?\d{1,2})?(?![.,]?\d)`,
  String.raw`\(\d{1,7}, ?\d{1,5}, ?\d{1,5}\)`,
  String.raw`(?<=(?:${numberWords.shapeNames}) ?)\(\d{1,4}, ?\d{1,4}\)`,
].join('|');
const number = String.raw`\d{1,3}(?: \d{3}){1,4}(?!\d)(?:[.,]\d{1,9})?|\d{1,15}(?:[.,]\d{1,15}){0,5}`;
/** Skips the digits of `H100` and `sm_90`, but not a number at the end of words that ran together. */
const standsAlone = String.raw`(?:(?<![\w^]|\d[.,])|(?=\()|(?<=[a-z]{12})|(?<=[a-z]{2})(?=[\d.,]{1,6} ?%))`;
const numberOrShape = new RegExp(`${standsAlone}(?:(${shape})|${number})`, 'g');
const numberOnly = new RegExp(`(?<![\\d.,])(?:${number})`, 'g');

export const productOf = (sides: string[]): number => sides.reduce((product, side) => product * Number(side), 1);

function quantitiesMatching(pattern: RegExp, text: string): Quantity[] {
  return [...text.matchAll(pattern)].flatMap((match) => {
    const written = match[0];
    const isShape = match[1] !== undefined;
    const plain = isShape ? [productOf(written.match(/\d+/g) ?? [])] : possibleValuesOf(written);
    if (plain.length === 0) return [];
    const digitsEnd = match.index + written.length;
    const after = text.slice(digitsEnd, digitsEnd + 16);
    const found = isShape ? undefined : unitPatterns.find(({ afterNumber }) => afterNumber.test(after));
    return {
      start: match.index,
      end: digitsEnd + (found?.afterNumber.exec(after)?.[0].length ?? 0),
      plain,
      values: scaled(plain, found?.factors ?? [1]),
      unit: found?.unit ?? null,
      isShape,
      hasDecimals: !isShape && /[.,]/.test(written),
    };
  });
}

/** The quantities in folded text. */
export const quantitiesIn = (text: string): Quantity[] => quantitiesMatching(numberOrShape, text);

/** The quantities in a formula, where `16×16` is two numbers. */
export const operandsIn = (text: string): Quantity[] => quantitiesMatching(numberOnly, text);

/** The quantity that a table's cell consists of, if the cell has no other words that matter. */
export function soleQuantity(text: string): Quantity | undefined {
  const [first] = quantitiesIn(text.slice(0, 40));
  if (!first || !/^[~≈ ]*$/.test(text.slice(0, first.start))) return undefined;
  return numberWords.valueCellAfter.test(text.slice(first.end)) ? first : undefined;
}
