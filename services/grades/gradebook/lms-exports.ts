import type { Rules } from '../../../core/course/rules.ts';
import type { RubricId } from '../../../core/grade/grade.ts';
import { rubricOf, rulesOf } from '../../courses/assignments/assignment-rules.ts';
import { writeCsv } from '../../csv/write-csv.ts';
import { Refusal } from '../../http/errors.ts';
import type { AssignmentScope } from '../../http/scope.ts';
import type { Database } from '../../storage/database.ts';
import { isRescoreUnfinished, releasedIn } from '../released-grades.ts';
import type { ClassRow } from './gradebook.ts';
import { readClass } from './gradebook.ts';

/** One column for an LMS. Students with no released grade are left out, because an empty cell can erase a grade. */
export interface ExportedColumn {
  name: string;
  grades: { row: ClassRow; points: number }[];
}

function releasedColumn(rows: ClassRow[], id: RubricId | 'ec4', rules: Rules, defaultName: string): ExportedColumn {
  function pointsOf(row: ClassRow): number | undefined {
    if (id !== 'ec4') return releasedIn(row[id], rules[id])?.columnPoints;
    return row.ec4?.released ? row.ec4.points : undefined;
  }
  const grades = rows.flatMap((row) => {
    const points = pointsOf(row);
    return points === undefined ? [] : { row, points: Number(points.toFixed(2)) };
  });
  if (id === 'ec4' && new Set(grades.map(({ row }) => row.ec4?.outOf)).size > 1) {
    const lacking = grades.filter(({ row }) => row.other === null).map(({ row }) => row.student.login);
    const names = `${lacking.slice(0, 10).join(', ')}${lacking.length > 10 ? '…' : ''}`;
    throw new Refusal(
      409,
      'mixed-scales',
      `The totals are on two scales, because these students have no mark for the rest: ${names}. Enter those, or export each rubric.`,
    );
  }
  return { name: (id === 'ec4' ? null : rules[id].columnName) ?? defaultName, grades };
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
  id: RubricId | 'ec4',
): Promise<ExportedColumn> {
  if (await isRescoreUnfinished(db, assignment.id)) {
    throw new Refusal(
      409,
      'rescore-unfinished',
      'Some grades are still under the earlier rubric. Wait for the rescore, or save the rubric again if it failed.',
    );
  }
  const rubric = await rubricOf(db, assignment.id);
  const name = id === 'ec4' ? assignment.title : `${assignment.title} ${rubric[id].title[course.language]}`;
  return releasedColumn(await readClass(db, assignment), id, rulesOf(assignment), name);
}
