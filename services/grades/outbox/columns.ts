import { rubricsOf } from '../../../core/course/rules.ts';
import { totalNameOf } from '../../../core/course/total.ts';
import type { Rubric } from '../../../core/rubric/rubric-schema.ts';
import { asksForReport } from '../../../core/rubric/rubric-schema.ts';
import { readRubric } from '../../courses/stored-packs.ts';
import type { Transaction } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { type Column, columnSchema, isTotal } from './payload.ts';

/** The name that an assignment gives a column, whichever of the total's two names was asked for. */
export function columnNamed(rubric: Rubric, column: Column): Column {
  if (!isTotal(column)) return column;
  return totalNameOf(rubric) ? 'ec4' : 'total';
}

/** The columns that an assignment can fill. */
export const columnsOf = (rubric: Rubric): Column[] => [
  ...rubricsOf({ hasReport: asksForReport(rubric) }),
  columnNamed(rubric, 'total'),
];

/** Like `columnNamed`, but declines the column of a report that the assignment does not ask for. */
export async function askedColumn(tx: Transaction, assignment: Assignment, column: Column): Promise<Column> {
  if (column === 'profiling' && !assignment.hasReport) throw new Declined('no-report-asked');
  return columnNamed(await readRubric(tx, assignment.packDigest), column);
}

/** Whether a stored name means this column. A link keeps its name for the total when the assignment changes its pack. */
export function isSameColumn(stored: unknown, column: Column): boolean {
  const other = columnSchema.safeParse(stored).data;
  return other === column || (other !== undefined && isTotal(other) && isTotal(column));
}
