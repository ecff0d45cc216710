import type { Block, Paragraph } from '../layout/blocks.ts';
import { type FindKernels, kernelsOf } from '../terms/kernels.ts';
import { productOf } from '../terms/quantities.ts';
import { fold } from '../text/folding.ts';
import { sectionWords } from '../vocabulary/headings.ts';
import { kernelWords } from '../vocabulary/kernels.ts';
import { profilerWords } from '../vocabulary/profiler-output.ts';
import { versionWords } from '../vocabulary/suppositions.ts';
import { isCourseText, passagesOf, questionEnding } from './course-text.ts';
import { type Context, type Sentence, splitSentences, toSentence } from './sentence.ts';
import { speaksOfWhatIf } from './suppositions.ts';

type Subject = Pick<Context, 'kernels' | 'aside' | 'threads' | 'blocks'>;
const noSubject: Subject = { kernels: [], aside: false, threads: null, blocks: null };

const foldedText = (block: Block | undefined): string => (block && block.type !== 'table' ? fold(block.text) : '');

export const isCaption = (block: Block | undefined): boolean => sectionWords.caption.test(foldedText(block));

function subjectNamedIn(folded: string, findKernels: FindKernels): Subject | null {
  const mentions = findKernels(folded);
  if (mentions.length === 0) return null;
  const kernels = kernelsOf(mentions);
  return { ...noSubject, kernels, aside: kernels.length === 0 || versionWords.other.test(folded) };
}

/** Reads the line with which ncu opens a kernel's output: `name(…) (grid)x(block), Context 1, …`. */
export function launchIn(block: Block, findKernels: FindKernels): Subject | null {
  const folded = foldedText(block);
  const sides = profilerWords.launchShapes.exec(folded)?.slice(1);
  if (!sides) return null;
  const name = /\w+(?=(<[^(]*>)? ?\()/.exec(folded)?.[0] ?? '';
  const kernels = kernelsOf(findKernels(name).filter(({ start, end }) => end - start === name.length));
  return {
    kernels,
    aside: kernels.length === 0,
    blocks: productOf(sides.slice(0, 3)),
    threads: productOf(sides.slice(3)),
  };
}

/** A profiler's line that is no row of a table is a title, of about this many words at most. */
const longestTitle = 5;

/** The block is a table, or could be a line of what a profiler printed. */
function mayBeOutput(block: Block): boolean {
  if (block.type === 'table') return true;
  const text = foldedText(block);
  if (profilerWords.advice.test(text) || profilerWords.launchShapes.test(text)) return true;
  if (/[.?]$/.test(text)) return false;
  return text.split(' ').length <= longestTitle || profilerWords.row.test(text);
}

const isTableOrPicture = (block: Block): boolean => block.type === 'table' || block.picture !== null;

/** The block depends on the paragraph that introduces it, as output, a picture or an item of a list does. */
function needsIntroduction(block: Block): boolean {
  const text = foldedText(block);
  // A list's bullets are often drawn, so an item may show only by having no full stop.
  const mayBeListItem = !/\w\.$/.test(text);
  return isTableOrPicture(block) || mayBeOutput(block) || mayBeListItem || kernelWords.carriesOn.test(text);
}

const depthOf = ({ text }: Paragraph): number | undefined => /^\d+(\.\d+)*/.exec(text)?.[0].split('.').length;

function isUnder(heading: Paragraph, outer: Paragraph): boolean {
  const depth = depthOf(heading);
  const outerDepth = depthOf(outer);
  return depth && outerDepth ? depth > outerDepth : heading.size < 0.95 * outer.size;
}

/** The headings in force at a block, outermost first, given those before it. Headings inside a picture end with it. */
function headingsAt(block: Block, earlier: Paragraph[]): Paragraph[] {
  const headings = earlier.filter(({ picture }) => picture === null || picture === block.picture);
  if (block.type !== 'heading' || isCaption(block) || profilerWords.sectionTitle.test(foldedText(block)))
    return headings;
  return [...headings.filter((outer) => outer.picture !== block.picture || isUnder(block, outer)), block];
}

/** How many blocks away a picture's caption is looked for. */
const captionReach = 60;

/** The caption of the table or picture at this index. A caption between two of them is the first one's. */
function captionOf(blocks: Block[], index: number): Block | undefined {
  const picture = blocks[index]?.picture ?? null;
  const isOutside = (block: Block) => picture === null || block.picture !== picture;
  const earlier = blocks.slice(Math.max(0, index - captionReach), index).filter(isOutside);
  const before = earlier.at(-1);
  const beforeThat = earlier.at(-2);
  const after = blocks.slice(index + 1, index + captionReach).find(isOutside);
  const isTaken = beforeThat !== undefined && (beforeThat.type === 'table' || beforeThat.picture !== before?.picture);

  // A table's caption usually stands above it, and a picture's below.
  const isTableCaption = picture === null && isCaption(before) && !sectionWords.figureCaption.test(foldedText(before));
  if (isTableCaption && !(isTaken && isCaption(after))) return before;
  if (isCaption(after)) return after;
  return isCaption(before) && !isTaken ? before : undefined;
}

/** An item of a worksheet that is no sentence, such as "b) Theoretical and achieved occupancy of the reduction". */
const numberedLabel = /^(\w|[pq]?\d{1,2})[.)] \D{5,120}[a-z)]$/;

/** What the block at this index may be the answer to: a question, a heading, or a label that ends with a colon. */
function promptBefore(blocks: Block[], index: number): string {
  const previous = blocks[index - 1];
  const question = questionEnding(previous);
  if (question) return `${questionEnding(blocks[index - 2])} ${question}`;
  const text = foldedText(previous);
  if (numberedLabel.test(text)) return text;
  return previous?.type === 'heading' || text.endsWith(':') ? (splitSentences(text).at(-1) ?? '') : '';
}

/** The sentence of a paragraph that leads into the tables and lists after it. */
interface Introduction {
  text: string;
  isWhatIf: boolean;
}
const noIntroduction: Introduction = { text: '', isWhatIf: false };

function introductionIn(block: Block, findKernels: FindKernels): Introduction | null {
  if (block.type !== 'paragraph' || !kernelWords.introduction.test(block.text) || /^\W/.test(block.text)) return null;
  const sentences = splitSentences(block.text).map(fold);
  const text = sentences.findLast((each) => findKernels(each).length > 0) ?? sentences.at(-1) ?? '';
  return { text, isWhatIf: text !== '' && speaksOfWhatIf(fold(passagesOf(block).join(' '))) };
}

export interface BlockInContext {
  block: Block;
  context: Context;
}

/**
 * Works out what each block is about, before its own words are read. In order of precedence, that comes from ncu's
 * opening line, a caption, the introduction, the question being answered, and the innermost heading that names a kernel.
 */
export function inContext(blocks: Block[], findKernels: FindKernels): BlockInContext[] {
  let outline: Paragraph[] = [];
  let launch: { subject: Subject; block: Block } | null = null;
  let lastIntroduction = noIntroduction;
  let question = '';

  return blocks.map((block, i) => {
    outline = headingsAt(block, outline);
    const headings = outline.map(foldedText);
    const heading = headings.at(-1) ?? '';
    const caption = isTableOrPicture(block) ? foldedText(captionOf(blocks, i)) : '';
    const introduction = needsIntroduction(block) ? lastIntroduction : noIntroduction;
    const asked = promptBefore(blocks, i);

    const previous = blocks[i - 1];
    if (questionEnding(previous) || numberedLabel.test(foldedText(previous))) question = asked;
    else if (block.type === 'heading' || questionEnding(block)) question = '';

    const opensSection = headings.at(-1) === foldedText(block) && block.picture === null;
    const startsAfresh = opensSection || isCaption(block);
    const opened = launchIn(block, findKernels);
    if (opened) launch = { subject: opened, block };
    else if (launch?.block.picture !== block.picture || !mayBeOutput(block) || startsAfresh) launch = null;

    if (startsAfresh) lastIntroduction = noIntroduction;
    else if (!launch) lastIntroduction = introductionIn(block, findKernels) ?? lastIntroduction;

    const sources = [caption, introduction.text, question, ...headings.toReversed()];
    const named = sources.map((text) => subjectNamedIn(text, findKernels)).find(Boolean);
    const subject = launch?.subject ?? named ?? noSubject;
    const isOtherVersion = [caption, introduction.text, heading].some((text) => versionWords.other.test(text));
    const isWhatIf = introduction.isWhatIf || [caption, question, heading].some(speaksOfWhatIf);
    const context: Context = {
      ...subject,
      aside: subject.aside || isOtherVersion,
      page: block.page,
      about: [...headings.slice(-2), question, caption, introduction.text].join(' '),
      asked,
      whatIf: isWhatIf && !launch,
      fromPicture: block.picture !== null,
    };
    return { block, context };
  });
}

const longestShortAnswer = 40;
const longestAbout = 3000;

/** The student's own sentences in a paragraph. One that names no kernel goes on about the last that was named. */
export function sentencesOf(paragraph: Paragraph, opening: Context, findKernels: FindKernels): Sentence[] {
  const sentences: Sentence[] = [];
  let context = opening;
  let wasQuestion = false;
  for (const text of splitSentences(paragraph.text)) {
    const sentence = toSentence(text, context, findKernels);
    const { folded } = sentence;
    const isQuestion = isCourseText(text);
    const subject = subjectNamedIn(folded, findKernels);
    context = { ...context, ...subject, about: `${context.about} ${folded}`.slice(0, longestAbout) };
    if (isQuestion) {
      context.asked = wasQuestion ? `${context.asked} ${folded}` : folded;
    } else {
      sentences.push(sentence);
      // The question stays open after a short answer, since there may be one for each kernel.
      const isShortAnswer = text.length <= longestShortAnswer && /\d/.test(text);
      if (!isShortAnswer) context.asked = '';
      if (versionWords.other.test(folded)) context.aside = true;
      if (speaksOfWhatIf(folded)) context.whatIf = true;
    }
    wasQuestion = isQuestion;
  }
  return sentences;
}
