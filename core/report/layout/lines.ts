import { tidy } from '../text/folding.ts';
import { around, type Box, heightOf, median, middleOf, type Word } from './geometry.ts';

export interface Cell extends Box {
  text: string;
  unsure: boolean;
}

export interface Line extends Box {
  /** The runs of words between gaps wider than a space. */
  cells: Cell[];
  words: Word[];
  /** The height of the line's letters. */
  size: number;
  /** In multiples of `size`. */
  widestGap: number;
}

export const textOf = (parts: { text: string }[]): string => parts.map(({ text }) => text).join(' ');

/** OCR was unsure of a word that has a digit. */
export const isUnsureNumber = ({ unsure, text }: Word): boolean => unsure && /\d/.test(text);

const listMark = /^([•◦▪●○■·*–-]|\(?\d{1,2}(\.\d{1,2})*[.)]|[a-z]\))$/;
export const opensListItem = ({ words }: Line): boolean => listMark.test(words[0]?.text ?? '');

const isRuling = ({ text }: Word): boolean => /^([|│┃¦]|[-–—_=+─━┼|:]{3,}|\.{4,})$/.test(text);

function toLine(unsorted: Word[]): Line {
  const all = unsorted.toSorted((a, b) => a.left - b.left);
  const words = all.filter((word) => !isRuling(word));
  const size = median(all.map(heightOf));
  const gaps = words.slice(1).map((word, i) => (word.left - (words[i]?.right ?? 0)) / size);
  const space = Math.min(...gaps.filter((gap) => gap > 0.12));
  const widest = Math.max(0, ...gaps);
  // Justified text stretches every space alike.
  const hasEvenGaps = gaps.length >= 3 && widest < Math.min(2.5, 1.1 * space);
  const isJustified = hasEvenGaps && /[a-z]{3} [a-z]+ [a-z]/.test(textOf(words));
  const runs: Word[][] = [];
  for (const [i, word] of words.entries()) {
    const gap = gaps[i - 1] ?? Infinity;
    const isWide = gap > 1 || (gap > 0.5 && gap > 1.9 * space);
    if (i === 0 || (isWide && !isJustified)) runs.push([word]);
    else runs.at(-1)?.push(word);
  }
  const cells = runs.map((run) => ({ ...around(run), text: textOf(run), unsure: run.some(isUnsureNumber) }));
  return { ...around(all), cells, words, size, widestGap: isJustified ? 0 : widest };
}

/** Groups words that share a baseline, from the top down. Lines that only rule a table are left out. */
export function linesOf(words: Word[]): Line[] {
  const rows: Word[][] = [];
  for (const word of words.toSorted((a, b) => middleOf(a) - middleOf(b))) {
    const row = rows.at(-1);
    const anchor = row?.[Math.floor(row.length / 2)];
    const tidied = { ...word, text: tidy(word.text) };
    const joins = anchor && middleOf(word) - middleOf(anchor) < 0.4 * Math.max(heightOf(word), heightOf(anchor));
    if (joins && row.length < 200) row.push(tidied);
    else rows.push([tidied]);
  }
  return rows.map(toLine).filter(({ cells }) => cells.length > 0);
}
