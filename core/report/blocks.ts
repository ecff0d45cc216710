import { type Item, isWord, readingOrder } from './columns.ts';
import { type Cell, type Line, linesOf, textOf } from './lines.ts';
import { soleQuantity } from './numbers.ts';
import { around, median, middleOf, overlapAcross, type Page, type Picture, widthOf } from './page.ts';
import { fold } from './text.ts';
import { withoutUntickedOptions } from './tick-boxes.ts';

interface Placed {
  page: number;
  /** The picture that it was read from. */
  picture: Picture | null;
}

export interface Paragraph extends Placed {
  type: 'heading' | 'paragraph';
  text: string;
  /** Of its letters. */
  size: number;
  /** The words with digits that OCR was unsure of. */
  doubtful: string[];
}

export interface Table extends Placed {
  type: 'table';
  rows: Cell[][];
}

export type Block = Paragraph | Table;

export const isValue = ({ text }: Cell): boolean => soleQuantity(fold(text)) !== undefined;

/** How ncu gives a launch's grid and block. */
export const launchShapes = /\((\d+), ?(\d+), ?(\d+)\) ?x ?\((\d+), ?(\d+), ?(\d+)\)/;

const listMark = /^([•◦▪●○■·*–-]|\(?\d{1,2}(\.\d{1,2})*[.)]|[a-z]\))$/;
const opensItem = ({ words }: Line): boolean => listMark.test(words[0]?.text ?? '');
const hasValues = (line: Line): boolean => line.cells.slice(1).some(isValue);
const isRow = (line: Line): boolean =>
  !launchShapes.test(textOf(line.words)) &&
  (hasValues(line) || (line.widestGap > 1.5 && line.cells.length > (opensItem(line) ? 2 : 1)));
const follows = (above: Line, line: Line, lines: number): boolean => line.top - above.bottom < lines * line.size;

/** A line that is no row by itself, but may be a heading of columns or the rest of a wrapped cell. */
const mayBelong = (line: Line): boolean =>
  !/[.:]$|\)x\(/.test(textOf(line.words)) && (line.words.length <= 4 || line.words.length / line.cells.length <= 4);

/** Which lines are parts of tables. */
function tabular(lines: Line[]): boolean[] {
  const inTable = lines.map(isRow);
  for (const [i, anchor] of lines.entries()) {
    for (const step of isRow(anchor) ? [-1, 1] : []) {
      for (let at = i + step; Math.abs(at - i) <= 4; at += step) {
        const [line, above, below] = [lines[at], lines[Math.min(at, at - step)], lines[Math.max(at, at - step)]];
        if (!line || !above || !below || !mayBelong(line) || line.size > 1.12 * anchor.size) break;
        if (!follows(above, below, line.cells.length > 1 ? 2 : 0.35)) break;
        inTable[at] = true;
      }
    }
  }
  return inTable;
}

/** Joins the lines of a wrapped cell to their row, which they lie closer to than rows do to each other. */
function rowsOf(lines: Line[]): Cell[][] {
  const anchors = lines.filter(hasValues);
  const pitch = median(anchors.slice(1).map((line, i) => middleOf(line) - middleOf(anchors[i] ?? line)));
  const rows = new Map<Line, Cell[]>();
  for (const line of lines) {
    const distance = (anchor: Line) => Math.abs(middleOf(anchor) - middleOf(line));
    const nearest = anchors.reduce(
      (best, anchor) => (distance(anchor) < distance(best) ? anchor : best),
      anchors[0] ?? line,
    );
    const overValue = nearest.cells.some(
      (cell) => isValue(cell) && line.cells.some((own) => overlapAcross(own, cell) > 0),
    );
    const wraps = distance(nearest) < Math.min(0.9 * pitch, 1.35 * line.size) && !overValue;
    const owner = wraps ? nearest : line;
    const row = rows.get(owner) ?? [];
    for (const cell of line.cells) {
      const above = row.find((other) => other.top < cell.top && overlapAcross(other, cell) > 0);
      if (above) Object.assign(above, around([above, cell]), { text: textOf([above, cell]) });
      else row.push({ ...cell });
    }
    rows.set(
      owner,
      row.sort((a, b) => a.left - b.left),
    );
  }
  return [...rows.values()];
}

function toParagraph(lines: Line[], bodySize: number, placed: Placed): Paragraph {
  const joined = lines
    .map(({ words }) => textOf(words))
    .join('\n')
    .replace(/(?<=\p{L})-\n(?=\p{Ll})/gu, '')
    .replaceAll('\n', ' ');
  const text = withoutUntickedOptions(joined);
  const words = lines.flatMap((line) => line.words);
  const isLarge = words.length <= 16 && lines.every(({ size }) => size > 1.12 * bodySize);
  const isShort = lines.length === 1 && words.length <= 7 && !/\d$|: \S|=|^[•◦▪●*–-]/.test(text);
  return {
    ...placed,
    type: (isLarge || isShort) && !/\d ?%|\.$/.test(text) ? 'heading' : 'paragraph',
    text,
    size: median(lines.map(({ size }) => size)),
    doubtful: words.filter((word) => word.unsure && /\d/.test(word.text)).map((word) => word.text),
  };
}

function blocksOfLines(lines: Line[], bodySize: number, placed: Placed): Block[] {
  if (lines.length === 0) return [];
  const inTable = tabular(lines);
  const extent = around(lines);
  const pitch = median(lines.slice(1).map((line, i) => line.top - (lines[i]?.top ?? 0)));
  const continues = (above: Line, line: Line) => {
    // A line that stops although the next word would have fitted ends its paragraph, or is a row of pasted output.
    const room = extent.right - above.right - widthOf(line.words[0] ?? line);
    const [previous, text] = [textOf(above.words), textOf(line.words)];
    const isProfilerRow = /^[a-z\d]+__[a-z]/.test(text) || /CC \d+\.\d$/.test(previous);
    // A slide's bullets are often drawn, and leave only the space between the items to go by.
    const isNextItem =
      line.top - above.top > 1.6 * line.size && /^[\p{Lu}\d]/u.test(text) && !/(^| )\p{Ll}{1,5}$|,$/u.test(previous);
    return (
      !isProfilerRow &&
      !isNextItem &&
      line.top - above.top < Math.min(2.3 * line.size, Math.max(1.25 * pitch, 1.4 * line.size)) &&
      Math.abs(line.size - above.size) < (placed.picture ? 0.4 : 0.12) * line.size &&
      room < 0.12 * widthOf(extent) &&
      !(opensItem(line) && /^\W|[.:]$/.test(line.words[0]?.text.slice(0, 1) + textOf(above.words)))
    );
  };

  const groups: { isTable: boolean; lines: Line[] }[] = [];
  for (const [i, line] of lines.entries()) {
    const [group, above, isTable] = [groups.at(-1), lines[i - 1], inTable[i] ?? false];
    const joins = above && group?.isTable === isTable && (isTable ? follows(above, line, 2.5) : continues(above, line));
    if (joins) group.lines.push(line);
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
  return readingOrder(items).flatMap((part) => {
    const pictures = part.filter((item): item is Picture => !isWord(item)).sort((a, b) => a.top - b.top);
    const lines = linesOf(part.filter(isWord));
    const after = (line: Line) => pictures.filter(({ top }) => top < line.top).length;
    return [...pictures, null].flatMap((picture, i) => [
      ...blocksOfLines(
        lines.filter((line) => after(line) === i),
        bodySize,
        placed,
      ),
      ...(picture ? blocksOfItems(picture.words, { page: placed.page, picture }) : []),
    ]);
  });
}

/** A small number by itself is the page's, unless it stands where an answer is due. */
function isPageNumber(block: Block, previous: Block | undefined, isAtEdge: boolean): boolean {
  if (block.type === 'table' || !/^\d{1,2}$/.test(block.text)) return false;
  const isAnswerDue = previous !== undefined && previous.type !== 'table' && /[?:]$/.test(previous.text);
  // A cover page may have no number, which puts the others one behind.
  const couldBePage = isAtEdge && [block.page, block.page - 1].includes(Number(block.text));
  return !isAnswerDue || couldBePage;
}

/** A document as headings, paragraphs and tables, in reading order. A sentence may run on into the next column. */
export function blocksOf(pages: Page[]): Block[] {
  const blocks: Block[] = [];
  for (const { number, words, pictures } of pages) {
    const onPage = blocksOfItems([...words, ...pictures], { page: number, picture: null });
    for (const block of onPage) {
      const last = blocks.at(-1);
      if (isPageNumber(block, last, block === onPage[0] || block === onPage.at(-1))) continue;
      const runsOn =
        last?.type === 'paragraph' &&
        block.type !== 'table' &&
        last.picture === block.picture &&
        /\p{L} \p{Ll}+[-,]?$/u.test(last.text) &&
        /^(\p{Ll}+[ ,.?]|\d+([.,]\d+)? ?%)/u.test(block.text);
      if (runsOn && last.page === block.page)
        last.text = `${last.text} ${block.text}`.replace(/(?<=\p{L})- (?=\p{Ll})/u, '');
      else blocks.push(block);
    }
  }
  return blocks;
}
