import { soleQuantity } from '../terms/quantities.ts';
import { fold } from '../text/folding.ts';
import { profilerWords } from '../vocabulary/profiler-output.ts';
import { around, median, middleOf, overlapAcross } from './geometry.ts';
import { type Cell, type Line, opensListItem, textOf } from './lines.ts';

export const isValue = ({ text }: Cell): boolean => soleQuantity(fold(text)) !== undefined;

const hasValues = (line: Line): boolean => line.cells.slice(1).some(isValue);

function isRow(line: Line): boolean {
  if (profilerWords.launchShapes.test(textOf(line.words))) return false;
  const fewestCells = opensListItem(line) ? 3 : 2;
  return hasValues(line) || (line.widestGap > 1.5 && line.cells.length >= fewestCells);
}

/** The gap between two lines is less than so many times the height of the lower one's letters. */
export const isWithin = (heights: number, above: Line, line: Line): boolean =>
  line.top - above.bottom < heights * line.size;

/** A line that is no row by itself, but may be a heading of columns or the rest of a wrapped cell. */
const mayBelong = (line: Line): boolean =>
  !/[.:]$|\)x\(/.test(textOf(line.words)) && (line.words.length <= 4 || line.words.length / line.cells.length <= 4);

/** The lines that are parts of tables: the rows, and up to four lines next to each that may belong with it. */
export function linesInTables(lines: Line[]): Set<Line> {
  const inTables = new Set(lines.filter(isRow));
  for (const [i, row] of lines.entries()) {
    if (!isRow(row)) continue;
    for (const step of [-1, 1]) {
      for (let at = i + step; Math.abs(at - i) <= 4; at += step) {
        const line = lines[at];
        const neighbour = lines[at - step];
        if (!line || !neighbour || !mayBelong(line) || line.size > 1.12 * row.size) break;
        const gap = line.cells.length > 1 ? 2 : 0.35;
        const isClose = step < 0 ? isWithin(gap, line, neighbour) : isWithin(gap, neighbour, line);
        if (!isClose) break;
        inTables.add(line);
      }
    }
  }
  return inTables;
}

/** Joins the lines of a wrapped cell to their row, which they lie closer to than rows do to each other. */
export function rowsOf(lines: Line[]): Cell[][] {
  const anchors = lines.filter(hasValues);
  const pitch = median(anchors.slice(1).map((line, i) => middleOf(line) - middleOf(anchors[i] ?? line)));

  function rowLineOf(line: Line): Line {
    const distance = (anchor: Line) => Math.abs(middleOf(anchor) - middleOf(line));
    const nearest = anchors.toSorted((a, b) => distance(a) - distance(b))[0] ?? line;
    const isOverValue = nearest.cells.some(
      (cell) => isValue(cell) && line.cells.some((own) => overlapAcross(own, cell) > 0),
    );
    const isWrapped = distance(nearest) < Math.min(0.9 * pitch, 1.35 * line.size) && !isOverValue;
    return isWrapped ? nearest : line;
  }

  const rows = new Map<Line, Cell[]>();
  for (const line of lines) {
    const rowLine = rowLineOf(line);
    const row = rows.get(rowLine) ?? [];
    for (const cell of line.cells) {
      const above = row.find((other) => other.top < cell.top && overlapAcross(other, cell) > 0);
      if (above) Object.assign(above, around([above, cell]), { text: textOf([above, cell]) });
      else row.push({ ...cell });
    }
    row.sort((a, b) => a.left - b.left);
    rows.set(rowLine, row);
  }
  return [...rows.values()];
}
