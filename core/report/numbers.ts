import type { Span } from './text.ts';

export type Unit = 'percent' | 'bytes' | 'rate' | 'time' | 'factor';

export interface Quantity extends Span {
  /** In the unit's base: per cent, bytes or GB/s. Several where the spelling allows more than one. */
  values: number[];
  /** The same with no unit applied. */
  plain: number[];
  unit: Unit | null;
  /** Written as `16×16`, which stands for the product. */
  isShape: boolean;
  hasDecimals: boolean;
}

const units: [pattern: string, unit: Unit, factors: number[]][] = [
  ['%|por ?ciento|per ?cent\\b', 'percent', [1]],
  ['t(?:b|byte)/s(?:ec(?:ond)?)?\\b', 'rate', [1000]],
  ['g(?:i?b|bytes?)(?:/s(?:ec(?:ond)?|eg)?|ps)\\b', 'rate', [1]],
  ['m(?:i?b|byte)/s(?:ec(?:ond)?)?\\b', 'rate', [0.001]],
  ['k(?:i?b|(?:ilo)?bytes?)\\b', 'bytes', [1000, 1024]],
  ['m(?:i?b|bytes?)\\b', 'bytes', [1e6, 2 ** 20]],
  ['g(?:i?b|bytes?)\\b', 'bytes', [1e9, 2 ** 30]],
  ['(?:bytes?|b)\\b', 'bytes', [1]],
  ['[mμun]?s(?:econds?)?\\b', 'time', [1]],
  ['(?:[x×](?! ?[\\d(a-z])|veces\\b|times\\b)', 'factor', [1]],
];
const unitPatterns = units.map(([pattern, unit, factors]) => ({
  next: new RegExp(`^ ?(?:${pattern})`),
  named: new RegExp(`(?<![a-z/])(?:${pattern})`),
  unit,
  factors,
}));

/** The unit that a table's heading or unit column gives. */
export function unitNamedIn(text: string): { unit: Unit; factors: number[] } | undefined {
  return unitPatterns.find(({ named, unit }) => unit !== 'factor' && named.test(text));
}

/** A dot or a comma may group thousands or start the decimals, and `1.024` does not say which. */
export function readingsOf(written: string): number[] {
  const parts = written.replaceAll(' ', '').split(/[.,]/);
  const marks = written.match(/[.,]/g) ?? [];
  const whole = Number(parts.join(''));
  if (marks.length === 0) return [whole];
  const decimal = Number(`${parts.slice(0, -1).join('')}.${parts.at(-1)}`);
  const mayGroup = /^[1-9]\d{0,2}([.,]\d{3})+$/.test(written) && new Set(marks).size === 1;
  if (mayGroup) return marks.length > 1 ? [whole] : [whole, decimal];
  return /^\d[\d ]*([.,]\d{3})*[.,]\d+$/.test(written) ? [decimal] : [];
}

const shape = String.raw`\d{1,4} ?[x×*] ?\d{1,4}(?: ?[x×*] ?\d{1,2})?(?![.,]?\d)|\(\d{1,7}, ?\d{1,5}, ?\d{1,5}\)|(?<=(?:size|dim|block|bloque) ?)\(\d{1,4}, ?\d{1,4}\)`;
const number = String.raw`\d{1,3}(?: \d{3}){1,4}(?!\d)(?:[.,]\d{1,9})?|\d{1,15}(?:[.,]\d{1,15}){0,5}`;
// Not the digits of `H100` or `sm_90`, but those at the end of words that ran together.
const standsAlone = String.raw`(?:(?<![\w^]|\d[.,])|(?=\()|(?<=[a-z]{12})|(?<=[a-z]{2})(?=[\d.,]{1,6} ?%))`;

/** The quantities in folded text. With `shapes` off, `16×16` is two numbers. */
export function quantitiesIn(text: string, shapes = true): Quantity[] {
  const pattern = new RegExp(shapes ? `${standsAlone}(?:(${shape})|${number})` : `(?<![\\d.,])(?:${number})`, 'g');
  return [...text.matchAll(pattern)].flatMap((match) => {
    const isShape = match[1] !== undefined;
    const plain = isShape
      ? [(match[0].match(/\d+/g) ?? []).reduce((product, side) => product * Number(side), 1)]
      : readingsOf(match[0]);
    const digitsEnd = match.index + match[0].length;
    const after = text.slice(digitsEnd, digitsEnd + 16);
    const found = isShape ? undefined : unitPatterns.find(({ next }) => next.test(after));
    if (plain.length === 0) return [];
    return {
      start: match.index,
      end: digitsEnd + (found?.next.exec(after)?.[0].length ?? 0),
      plain,
      values: plain.flatMap((value) => (found?.factors ?? [1]).map((factor) => value * factor)),
      unit: found?.unit ?? null,
      isShape,
      hasDecimals: !isShape && /[.,]/.test(match[0]),
    };
  });
}

/** The quantity that a table's cell consists of, with at most a unit's name, a remark or nvprof's other two columns after it. */
export function soleQuantity(text: string): Quantity | undefined {
  const [first] = quantitiesIn(text.slice(0, 40));
  if (!first || !/^[~≈ ]*$/.test(text.slice(0, first.start))) return undefined;
  const rest = /^ ?(\(.{0,24}\)|= ?\d+|hilos|threads|reg\w*|bloques|blocks|warps|[\d.]+% [\d.]+%|\/ ?32|\*)?$/;
  return rest.test(text.slice(first.end)) ? first : undefined;
}
