import type { FindKernels, Mention } from '../terms/kernels.ts';
import { fold } from '../text/folding.ts';
import { type Span, spansOf } from '../text/spans.ts';
import { grammar } from '../vocabulary/grammar.ts';

/** What the text around a passage is about. */
export interface Context {
  page: number;
  /** Empty where nothing says which kernels are meant. */
  kernels: string[];
  /** The passage is about other code than the kernels that were handed in. */
  aside: boolean;
  /** The block size and the number of blocks, where ncu's opening line gives them. */
  threads: number | null;
  blocks: number | null;
  /** The folded headings above, the caption, and the earlier sentences of the paragraph. */
  about: string;
  /** The folded question or label that comes right before the passage. Empty if there is none. */
  asked: string;
  /** The text around the passage is about the occupancy calculator, or some other trial of figures. */
  whatIf: boolean;
  fromPicture: boolean;
}

export interface Sentence {
  text: string;
  folded: string;
  mentions: Mention[];
  context: Context;
}

const longestSentence = 700;

/** Some students write no capitals, so a small letter opens a sentence too, unless it may follow an abbreviation. */
const opensSentence = String.raw`[^\p{Ll}]|\p{Ll}+[\p{Lu}_]|\p{Ll}{5}|(?<=(?:[\p{L}\d]{5}|[\d)%]). +)\p{Ll}`;
const sentenceBreak = new RegExp(`(?<=[.!?])(?<!(?:${grammar.abbreviations})\\.) +(?=${opensSentence})`, 'u');

export function splitSentences(paragraph: string): string[] {
  return paragraph
    .split(sentenceBreak)
    .flatMap((sentence) => sentence.match(new RegExp(`.{1,${longestSentence}}(?= |$)`, 'g')) ?? []);
}

export function toSentence(text: string, context: Context, findKernels: FindKernels): Sentence {
  const folded = fold(text);
  return { text, folded, mentions: findKernels(folded), context };
}

export function clauseAround({ folded }: Sentence, at: number): Span {
  return partAround(folded, at, grammar.clauseBreak);
}

/** The stretch of text around a position, from the separator before it to the one after it. */
export function partAround(text: string, at: number, separator: RegExp): Span {
  const breaks = spansOf(separator, text);
  return {
    start: breaks.findLast(({ end }) => end <= at)?.end ?? 0,
    end: breaks.find(({ start }) => start > at)?.start ?? text.length,
  };
}

/** The sentence together with what its surroundings are about, folded. */
export const withSurroundings = ({ folded, context }: Sentence): string => `${folded} ${context.about}`;

/** A whole question or instruction comes right before the passage, and not just a heading or a label. */
export const followsQuestion = ({ asked }: Context): boolean => /[?.]\W*$/.test(asked);
