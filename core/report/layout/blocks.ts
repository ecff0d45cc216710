import { profilerWords } from '../vocabulary/profiler-output.ts';
import { type Item, inColumnOrder, isWord } from './columns.ts';
import { around, type Box, median, type Page, type Picture, widthOf } from './geometry.ts';
import { type Cell, isUnsureNumber, type Line, linesOf, opensListItem, textOf } from './lines.ts';
import { isWithin, linesInTables, rowsOf } from './tables.ts';

interface Placed {
  page: number;
  /** The picture that the block was read from by OCR. */
  picture: Picture | null;
}

export interface Paragraph extends Placed {
  type: 'heading' | 'paragraph';
  text: string;
  /** The height of the paragraph's letters. */
  size: number;
  /** The words with digits that OCR was unsure of. */
  unsureNumbers: string[];
}

export interface Table extends Placed {
  type: 'table';
  rows: Cell[][];
}

export type Block = Paragraph | Table;

const emptyBox = String.raw`(?<!\S)(?:\( \)|\[ \]|☐)`;
const fewWords = String.raw`\p{L}[\p{Ll}_]*(?: \p{Ll}+){0,3}`;
/** The next box, the next sentence or the end. An item that goes on to a figure has a box only as its bullet. */
const endOfOption = String.raw`(?= [([☐☑☒\p{Lu}]|\.?$)`;
/** The options of a form are the course's words. Only one that is ticked is the student's answer. */
const untickedOption = new RegExp(`${emptyBox} ${fewWords}${endOfOption}`, 'gu');

const hyphenAtLineEnd = /(?<=\p{L})-\n(?=\p{Ll})/gu;

function toParagraph(lines: Line[], bodySize: number, placed: Placed): Paragraph {
  const text = lines
    .map(({ words }) => textOf(words))
    .join('\n')
    .replace(hyphenAtLineEnd, '')
    .replaceAll('\n', ' ')
    .replace(untickedOption, '');
  const words = lines.flatMap((line) => line.words);
  const isLarge = words.length <= 16 && lines.every(({ size }) => size > 1.12 * bodySize);
  const isShort = lines.length === 1 && words.length <= 7 && !/\d$|: \S|=|^[•◦▪●*–-]/.test(text);
  const isSentenceOrFigure = /\d ?%|\.$/.test(text);
  return {
    ...placed,
    type: (isLarge || isShort) && !isSentenceOrFigure ? 'heading' : 'paragraph',
    text,
    size: median(lines.map(({ size }) => size)),
    unsureNumbers: words.filter(isUnsureNumber).map((word) => word.text),
  };
}

/** The shape of the text that a line is in. */
interface Column {
  extent: Box;
  /** The usual distance from one line to the next. */
  pitch: number;
  isFromPicture: boolean;
}

function continuesParagraph(above: Line, line: Line, { extent, pitch, isFromPicture }: Column): boolean {
  const previous = textOf(above.words);
  const text = textOf(line.words);
  if (profilerWords.fullMetricName.test(text) || profilerWords.endOfLaunchLine.test(previous)) return false;

  const distance = line.top - above.top;
  // A slide's bullets are often drawn, and leave only the space between the items to go by.
  const breaksMidSentence = /(^| )\p{Ll}{1,5}$|,$/u.test(previous);
  const isNextOnSlide = distance > 1.6 * line.size && /^[\p{Lu}\d]/u.test(text) && !breaksMidSentence;
  const isNextInList = opensListItem(line) && /^\W|[.:]$/.test(text.slice(0, 1) + previous);
  if (isNextOnSlide || isNextInList) return false;

  const isClose = distance < Math.min(2.3 * line.size, Math.max(1.25 * pitch, 1.4 * line.size));
  const hasSameSize = Math.abs(line.size - above.size) < (isFromPicture ? 0.4 : 0.12) * line.size;
  // A line that stops although the next word would have fitted ends its paragraph, or is a row of pasted output.
  const roomLeft = extent.right - above.right - widthOf(line.words[0] ?? line);
  return isClose && hasSameSize && roomLeft < 0.12 * widthOf(extent);
}

function blocksOfLines(lines: Line[], bodySize: number, placed: Placed): Block[] {
  if (lines.length === 0) return [];
  const inTables = linesInTables(lines);
  const column: Column = {
    extent: around(lines),
    pitch: median(lines.slice(1).map((line, i) => line.top - (lines[i]?.top ?? 0))),
    isFromPicture: placed.picture !== null,
  };
  const continues = (above: Line, line: Line): boolean =>
    inTables.has(line) ? isWithin(2.5, above, line) : continuesParagraph(above, line, column);

  const groups: { isTable: boolean; lines: Line[] }[] = [];
  for (const line of lines) {
    const isTable = inTables.has(line);
    const group = groups.at(-1);
    const above = group?.lines.at(-1);
    if (above && group?.isTable === isTable && continues(above, line)) group.lines.push(line);
    else groups.push({ isTable, lines: [line] });
  }
  return groups.map((group) =>
    group.isTable
      ? { ...placed, type: 'table', rows: rowsOf(group.lines) }
      : toParagraph(group.lines, bodySize, placed),
  );
}

function blocksOfItems(items: Item[], placed: Placed): Block[] {
  const bodySize = median(linesOf(items.filter(isWord)).flatMap(({ words, size }) => words.map(() => size)));
  const blocks: Block[] = [];
  for (const part of inColumnOrder(items)) {
    const pictures = part.filter((item): item is Picture => !isWord(item)).sort((a, b) => a.top - b.top);
    let lines = linesOf(part.filter(isWord));
    for (const picture of pictures) {
      const above = lines.filter(({ top }) => top <= picture.top);
      lines = lines.filter(({ top }) => top > picture.top);
      blocks.push(...blocksOfLines(above, bodySize, placed));
      blocks.push(...blocksOfItems(picture.words, { page: placed.page, picture }));
    }
    blocks.push(...blocksOfLines(lines, bodySize, placed));
  }
  return blocks;
}

/** A small number by itself is the page's, unless it stands where an answer is due. */
function isPageNumber(block: Block, previous: Block | undefined, isAtEdge: boolean): boolean {
  if (block.type === 'table' || !/^\d{1,2}$/.test(block.text)) return false;
  const isAnswerDue = previous !== undefined && previous.type !== 'table' && /[?:]$/.test(previous.text);
  // A cover page may have no number, which puts the others one behind.
  const couldBePage = isAtEdge && [block.page, block.page - 1].includes(Number(block.text));
  return !isAnswerDue || couldBePage;
}

/** A paragraph stops in the middle of a sentence, and the next one, in another column, finishes it. */
function runsOn(last: Paragraph, next: Paragraph): boolean {
  if (last.type !== 'paragraph' || last.picture !== next.picture || last.page !== next.page) return false;
  return /\p{L} \p{Ll}+[-,]?$/u.test(last.text) && /^(\p{Ll}+[ ,.?]|\d+([.,]\d+)? ?%)/u.test(next.text);
}

/** A document as headings, paragraphs and tables, in the order in which a person reads them. */
export function blocksOf(pages: Page[]): Block[] {
  const blocks: Block[] = [];
  for (const { number, words, pictures } of pages) {
    const onPage = blocksOfItems([...words, ...pictures], { page: number, picture: null });
    for (const block of onPage) {
      const last = blocks.at(-1);
      const isAtEdge = block === onPage[0] || block === onPage.at(-1);
      if (isPageNumber(block, last, isAtEdge)) continue;
      if (last?.type === 'paragraph' && block.type !== 'table' && runsOn(last, block)) {
        last.text = `${last.text} ${block.text}`.replace(/(?<=\p{L})- (?=\p{Ll})/u, '');
      } else {
        blocks.push(block);
      }
    }
  }
  return blocks;
}
