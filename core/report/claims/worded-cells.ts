// A table's cell may hold words around its figures: "91.6 % achieved, of 100 %". Such a cell is read as a sentence.

import type { Claim } from '../../evidence/report.ts';
import type { Table } from '../layout/blocks.ts';
import type { Cell } from '../layout/lines.ts';
import { isValue } from '../layout/tables.ts';
import { isCourseText } from '../sentences/course-text.ts';
import { type Context, type Sentence, toSentence } from '../sentences/sentence.ts';
import type { FindKernels } from '../terms/kernels.ts';
import { labelsIn } from '../terms/labels.ts';
import { fold } from '../text/folding.ts';
import { tableWords } from '../vocabulary/headings.ts';
import { versionWords } from '../vocabulary/suppositions.ts';
import { figureClaims } from './figure-claims.ts';
import { mostTableCells } from './table-claims.ts';

const hasWordedFigure = (cell: Cell): boolean => /\d/.test(cell.text) && !isValue(cell) && !isCourseText(cell.text);

/** Each cell with words and figures, after its row's label and its column's heading: "reducir, Occupancy: about 80 %". */
function wordedCellsOf({ rows }: Table, context: Context, findKernels: FindKernels): Sentence[] {
  const [header = []] = rows;
  const sentenceOf = (cell: Cell, row: Cell[]): Sentence[] => {
    const isUnderHeader = row !== header && row.length === header.length;
    const heading = isUnderHeader ? (header[row.indexOf(cell)]?.text ?? '') : '';
    const folded = fold(heading);
    if (tableWords.target.test(folded)) return [];
    // Other headings, such as "Notes", would only come between the row's label and its figure.
    const namesSubject = labelsIn(folded).length + findKernels(folded).length > 0 && !/\d/.test(folded);
    const label = namesSubject ? `${row[0]?.text}, ${heading}` : row[0]?.text;
    const aside = context.aside || versionWords.other.test(folded);
    return [toSentence(`${label}: ${cell.text.replace(/^: /, '')}`, { ...context, aside }, findKernels)];
  };
  const cells = rows.flatMap((row) => row.slice(1).map((cell) => ({ cell, row })));
  return cells
    .slice(0, mostTableCells)
    .filter(({ cell }) => hasWordedFigure(cell) && !cell.unsure)
    .flatMap(({ cell, row }) => sentenceOf(cell, row));
}

export function wordedCellClaims(table: Table, context: Context, findKernels: FindKernels): Claim[] {
  const claims = wordedCellsOf(table, context, findKernels).flatMap((cell) => figureClaims(cell, []));
  return claims.map((claim) => ({
    ...claim,
    from: context.fromPicture ? 'picture' : 'table',
    // A table that is about no kernel may be the card's data sheet.
    aside: claim.aside || claim.kernels.length === 0,
  }));
}
