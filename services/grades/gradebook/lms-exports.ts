import { type Rules, rubricIds } from '../../../core/course/rules.ts';
import { rubricOf, rulesOf } from '../../courses/assignments/assignment-rules.ts';
import { writeCsv } from '../../csv/write-csv.ts';
import { Refusal } from '../../http/errors.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { Database } from '../../storage/database.ts';
import { askedColumn } from '../outbox/columns.ts';
import { isTotal } from '../outbox/payload.ts';
import { isRescoreUnfinished, releasedIn } from '../released-grades.ts';
import type { ExportPreview, LmsQuery } from './contract.ts';
import { type ExportRow, readExportRows } from './export-rows.ts';

/** One column for an LMS. Students with no released grade are left out, because an empty cell can erase a grade. */
export interface ExportedColumn {
  name: string;
  grades: { row: ExportRow; points: number }[];
}

type ColumnId = LmsQuery['column'];

function releasedPoints(rows: ExportRow[], id: ColumnId, rules: Rules): ExportedColumn['grades'] {
  function pointsOf(row: ExportRow): number | undefined {
    if (!isTotal(id)) return releasedIn(row[id], rules[id])?.columnPoints;
    return row.total?.released ? row.total.points : undefined;
  }
  return rows.flatMap((row) => {
    const points = pointsOf(row);
    return points === undefined ? [] : { row, points: Number(points.toFixed(2)) };
  });
}

/** The students whose total is on a smaller scale than their classmates', for want of the mark for the rest. */
function lackingOtherMark(grades: ExportedColumn['grades'], id: ColumnId): ExportRow['student'][] {
  const hasTwoScales = isTotal(id) && new Set(grades.map(({ row }) => row.total?.outOf)).size > 1;
  return hasTwoScales ? grades.filter(({ row }) => row.other === null).map(({ row }) => row.student) : [];
}

/** Moodle lets the teacher map any column to its ID number, username or email. */
export function moodleExport({ name, grades }: ExportedColumn): string {
  return writeCsv([
    ['student', 'email', 'name', name],
    ...grades.map(({ row, points }) => [row.student.login, row.email, row.student.name, points]),
  ]);
}

/**
 * Canvas matches on ID, SIS user id and login in turn, and our login may be either of the last two. There is no "Points
 * Possible" row, because it would change the assignment's maximum.
 */
export function canvasExport({ name, grades }: ExportedColumn): string {
  return writeCsv([
    ['Student', 'ID', 'SIS User ID', 'SIS Login ID', 'Section', name],
    ...grades.map(({ row: { student, lmsId, section }, points }) => [
      student.name ?? student.login,
      lmsId,
      student.login,
      student.login,
      section,
      points,
    ]),
  ]);
}

export async function readReleasedColumn(
  db: Database,
  { assignment, course }: AssignmentScope,
  { column: id, missing }: LmsQuery,
): Promise<ExportedColumn> {
  if (await isRescoreUnfinished(db, assignment.id)) {
    throw new Refusal(
      409,
      'rescore-unfinished',
      'Some grades are still under the earlier rubric. Wait for the rescore, or save the rubric again if it failed.',
    );
  }
  const rules = rulesOf(assignment);
  const grades = releasedPoints(await readExportRows(db, assignment, missing), id, rules);
  const lacking = lackingOtherMark(grades, id).map(({ login }) => login);
  if (lacking.length > 0) {
    const names = `${lacking.slice(0, 10).join(', ')}${lacking.length > 10 ? '…' : ''}`;
    throw new Refusal(
      409,
      'mixed-scales',
      `The totals are on two scales, because these students have no mark for the rest: ${names}. Enter those, or export each rubric.`,
    );
  }
  if (isTotal(id)) return { name: assignment.title, grades };
  const rubric = await rubricOf(db, assignment.id);
  return { name: rules[id].columnName ?? `${assignment.title} ${rubric[id].title[course.language]}`, grades };
}

/** Says who is in the Moodle and Canvas files, and why each other student is not. */
export async function previewExport(
  db: Database,
  { assignment }: AssignmentScope,
  { column: id, missing }: LmsQuery,
): Promise<ExportPreview> {
  await askedColumn(db, assignment, id);
  const rows = await readExportRows(db, assignment, missing);
  const grades = releasedPoints(rows, id, rulesOf(assignment));
  const exported = new Set(grades.map(({ row }) => row));
  const rubric = await rubricOf(db, assignment.id);
  const rubrics = isTotal(id) ? rubricIds.filter((each) => rubric[each].share > 0) : [id];
  const reasonsOf = ({ outcome }: ExportRow) =>
    rubrics.flatMap((each) => (outcome[each] === 'released' ? [] : { rubric: each, reason: outcome[each] }));
  const withZero = [...exported].filter(({ zeros }) => zeros.some((each) => rubrics.includes(each)));
  return {
    exported: exported.size,
    zeros: withZero.map(({ student }) => student),
    leftOut: rows.filter((row) => !exported.has(row)).map((row) => ({ student: row.student, reasons: reasonsOf(row) })),
    lackOtherMark: lackingOtherMark(grades, id),
  };
}
