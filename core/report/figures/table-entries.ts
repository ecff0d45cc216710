import type { Table } from '../layout/blocks.ts';
import { around, overlapAcross } from '../layout/geometry.ts';
import { type Cell, textOf } from '../layout/lines.ts';
import { isValue } from '../layout/tables.ts';
import type { FindKernels } from '../terms/kernels.ts';
import { labelsIn } from '../terms/labels.ts';
import { resourcesIn } from '../terms/resources.ts';
import { fold } from '../text/folding.ts';
import { tableWords } from '../vocabulary/headings.ts';

/** One cell of a table's body, with the words that say what it is. */
export interface Entry {
  cell: Cell;
  row: Cell[];
  rowLabel: string;
  heading: string;
  /** The last line of the table that consisted of a kernel's name, folded. */
  group: string;
}

/** Gathers a header's cells into one stack for each column. A cell that spans several columns is in them all. */
function stacksOf(header: Cell[][]): Cell[][] {
  const cells = header.flat();
  const spans = (cell: Cell) =>
    header.some((line) => line.filter((other) => overlapAcross(other, cell) > 0).length > 1);
  const stacks: Cell[][] = [];
  for (const cell of cells.filter((each) => !spans(each))) {
    const stack = stacks.find((each) => each.some((other) => overlapAcross(other, cell) > 0));
    if (stack) stack.push(cell);
    else stacks.push([cell]);
  }
  return stacks
    .sort((a, b) => around(a).left - around(b).left)
    .map((stack) =>
      cells.filter((cell) => stack.includes(cell) || (spans(cell) && overlapAcross(cell, around(stack)) > 0)),
    );
}

/** Columns are matched by count before position, since a number set flush right may lie far from its heading. */
function headingOver(cell: Cell, row: Cell[], stacks: Cell[][]): string {
  const lacksCorner =
    stacks.length === row.length - 1 && !stacks[0]?.some((each) => overlapAcross(each, row[0] ?? cell) > 0);
  if (stacks.length === row.length) return textOf(stacks[row.indexOf(cell)] ?? []);
  if (lacksCorner) return textOf(stacks[row.indexOf(cell) - 1] ?? []);
  // Headings of one word each may stand so close that they were taken for one cell.
  const words = stacks.every((stack) => stack.length === 1) ? textOf(stacks.flat()).split(' ') : [];
  if (words.length === row.length) return words[row.indexOf(cell)] ?? '';
  const over = stacks.filter((stack) => overlapAcross(stack.at(-1) ?? cell, cell) > 0);
  return over.length === 1 ? textOf(over[0] ?? []) : '';
}

/** The words to the left of a value. Nsight Compute sets two pairs of a label and a value in each row. */
function labelBefore(cell: Cell, row: Cell[]): string {
  const before = row.slice(0, row.indexOf(cell));
  const end = before.findLastIndex((each) => !isValue(each)) + 1;
  const start = before.slice(0, end).findLastIndex(isValue) + 1;
  return textOf(before.slice(start, end));
}

const mostHeaderLines = 6;

export function entriesOf({ rows }: Table, findKernels: FindKernels): Entry[] {
  const namesKernel = (text: string): boolean => findKernels(fold(text)).length > 0;
  const isHeading = ({ text }: Cell): boolean => labelsIn(fold(text)).length > 0 || namesKernel(text);
  const entries: Entry[] = [];
  let header: Cell[][] = [];
  let group = '';
  let inBody = false;

  function isBodyRow(row: Cell[]): boolean {
    if (row.slice(1).some(isValue)) return true;
    // A row with no number still belongs to the body if it names a limiting resource.
    const label = row[0]?.text ?? '';
    const isKernelRow = header.length > 0 && row.length > 1 && namesKernel(label);
    return (isKernelRow || tableWords.limiter.test(fold(label))) && resourcesIn(fold(textOf(row))).length > 0;
  }

  for (const row of rows) {
    if (isBodyRow(row)) {
      inBody = true;
      const stacks = stacksOf(header);
      for (const cell of row) {
        entries.push({ cell, row, group, rowLabel: labelBefore(cell, row), heading: headingOver(cell, row, stacks) });
      }
    } else if (row.length === 1 && namesKernel(textOf(row)) && (inBody || header.length === 0)) {
      group = fold(textOf(row));
    } else if (!inBody) {
      header = [...header, row].slice(-mostHeaderLines);
    } else if (row.slice(1).some(isHeading)) {
      header = [row];
      inBody = false;
    }
  }
  return entries;
}
