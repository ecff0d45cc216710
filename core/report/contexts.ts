import { type Block, launchShapes, type Paragraph } from './blocks.ts';
import { type Context, otherVersion } from './draft.ts';
import { type FindKernels, kernelsOf } from './kernel-names.ts';
import { profilerRow } from './profiler-output.ts';
import { splitSentences } from './sentence.ts';
import { passagesOf, questionEnding } from './set-text.ts';
import { fold } from './text.ts';
import { speaksOfWhatIf } from './what-if.ts';

type Subject = Pick<Context, 'kernels' | 'aside' | 'threads' | 'blocks'>;
const noSubject: Subject = { kernels: [], aside: false, threads: null, blocks: null };

const foldedText = (block: Block | undefined): string => (block && block.type !== 'table' ? fold(block.text) : '');

export const isCaption = (block: Block | undefined): boolean =>
  /^(fig(ura|ure|\.)|tabla|table|cuadro|captura|screenshot|imagen|listado|listing) ?\d/.test(foldedText(block));

export function subjectNamedIn(folded: string, findKernels: FindKernels): Subject | null {
  const mentions = findKernels(folded);
  if (mentions.length === 0) return null;
  const kernels = kernelsOf(mentions);
  return { ...noSubject, kernels, aside: kernels.length === 0 || otherVersion.test(folded) };
}

/** The line with which ncu opens a kernel's output: `name(…) (grid)x(block), Context 1, …`. */
export function launchIn(block: Block, findKernels: FindKernels): Subject | null {
  const folded = foldedText(block);
  const sides = launchShapes.exec(folded)?.slice(1).map(Number);
  if (!sides) return null;
  const product = (some: number[]) => some.reduce((total, side) => total * side, 1);
  const name = /\w+(?=(<[^(]*>)? ?\()/.exec(folded)?.[0] ?? '';
  const kernels = kernelsOf(findKernels(name).filter(({ start, end }) => end - start === name.length));
  return { kernels, aside: kernels.length === 0, blocks: product(sides.slice(0, 3)), threads: product(sides.slice(3)) };
}

/** A profiler's line that is no row of a table is a title, of about this many words at most. */
const longestTitle = 5;

/** A table, or a line of what a profiler printed. */
function isOutput(block: Block): boolean {
  if (block.type === 'table') return true;
  const text = foldedText(block);
  if (/^(opt|inf|wrn)\b|this kernel('s| grid| has| exhibits| is not)/.test(text) || launchShapes.test(text))
    return true;
  if (/[.?]$/.test(text)) return false;
  return text.split(' ').length <= longestTitle || profilerRow.test(text);
}

/** A list's bullets are often drawn, so an item may show only by having no full stop. */
const isItemOrOutput = (block: Block): boolean => isOutput(block) || !/\w\.$/.test(foldedText(block));

/** An item of a list, or a paragraph that opens with a pronoun. */
const carriesOn = /^(\W|(its?|sus?|(in |for |en |para )?(this|este|ese) kernel)\b)/;

const depthOf = ({ text }: Paragraph): number | undefined => /^\d+(\.\d+)*/.exec(text)?.[0].split('.').length;

function isUnder(heading: Paragraph, outer: Paragraph): boolean {
  const [depth, outerDepth] = [depthOf(heading), depthOf(outer)];
  return depth && outerDepth ? depth > outerDepth : heading.size < 0.95 * outer.size;
}

/** The headings in force at each block, outermost first. Those inside a picture end with it. */
function outlinesOf(blocks: Block[]): Paragraph[][] {
  let headings: Paragraph[] = [];
  return blocks.map((block) => {
    headings = headings.filter(({ picture }) => picture === null || picture === block.picture);
    if (block.type === 'heading' && !isCaption(block) && !/^(section:|metric name)/.test(foldedText(block))) {
      headings = [...headings.filter((outer) => outer.picture !== block.picture || isUnder(block, outer)), block];
    }
    return headings;
  });
}

/** The caption of the table or picture at this index. A caption between two of them is the first one's. */
function captionOf(blocks: Block[], index: number): Block | undefined {
  const picture = blocks[index]?.picture ?? null;
  const isOutside = (block: Block) => picture === null || block.picture !== picture;
  const [before, beforeThat] = blocks
    .slice(Math.max(0, index - 60), index)
    .filter(isOutside)
    .reverse();
  const isTaken = beforeThat !== undefined && (beforeThat.type === 'table' || beforeThat.picture !== before?.picture);
  const after = blocks.slice(index + 1, index + 60).find(isOutside);
  if (picture === null && isCaption(before) && !(isTaken && isCaption(after)) && !/^fig/.test(foldedText(before)))
    return before;
  return isCaption(after) ? after : isCaption(before) && !isTaken ? before : undefined;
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

/**
 * What each block is about, before its own words are read. In order: ncu's opening line, a caption, the sentence that
 * leads into a table or a list, the question being answered, and the innermost heading that names a kernel.
 */
export function contextsOf(blocks: Block[], findKernels: FindKernels): Context[] {
  const outlines = outlinesOf(blocks);
  let launch: { subject: Subject; block: Block } | null = null;
  let lead = '';
  let leadIsWhatIf = false;
  let question = '';

  return blocks.map((block, i) => {
    const headings = (outlines[i] ?? []).map(foldedText);
    const isExhibit = block.type === 'table' || block.picture !== null;
    const caption = isExhibit ? foldedText(captionOf(blocks, i)) : '';
    const introduction = isExhibit || isItemOrOutput(block) || carriesOn.test(foldedText(block)) ? lead : '';
    if (questionEnding(blocks[i - 1]) || numberedLabel.test(foldedText(blocks[i - 1])))
      question = promptBefore(blocks, i);
    else if (block.type === 'heading' || questionEnding(block)) question = '';
    const isWhatIf =
      (introduction !== '' && leadIsWhatIf) || [caption, question, headings.at(-1) ?? ''].some(speaksOfWhatIf);
    const sources = [caption, introduction, question, ...headings.toReversed()];
    const named = sources.map((text) => subjectNamedIn(text, findKernels)).find(Boolean) ?? noSubject;
    const isOtherVersion = [caption, introduction, headings.at(-1) ?? ''].some((text) => otherVersion.test(text));

    const opened = launchIn(block, findKernels);
    const opensSection = headings.at(-1) === foldedText(block) && block.picture === null;
    if (opened) launch = { subject: opened, block };
    else if (launch?.block.picture !== block.picture || !isOutput(block) || opensSection || isCaption(block))
      launch = null;

    if (opensSection || isCaption(block)) lead = '';
    else if (block.type === 'paragraph' && !launch && /[.:]$|^kernel:/i.test(block.text) && !/^\W/.test(block.text)) {
      const sentences = splitSentences(block.text).map(fold);
      lead = sentences.findLast((text) => findKernels(text).length > 0) ?? sentences.at(-1) ?? '';
      leadIsWhatIf = speaksOfWhatIf(fold(passagesOf(block).join(' ')));
    }

    const subject = launch?.subject ?? named;
    return {
      ...subject,
      aside: subject.aside || isOtherVersion,
      page: block.page,
      about: [...headings.slice(-2), question, caption, introduction].join(' '),
      asked: promptBefore(blocks, i),
      whatIf: isWhatIf && !launch,
      fromPicture: block.picture !== null,
    };
  });
}
