import { join } from 'node:path';
import { uniq } from 'es-toolkit/array';
import type { Grade } from '../../core/grade/grade.ts';
import type { Lang } from '../../core/language.ts';
import { batchMessage } from '../../core/messages/service/class-uploads.ts';
import type { ClassHandIn, Layout } from '../class-uploads/layouts/class-hand-in.ts';
import { feedbackZip, hasRowInSheet, lmsSheet, type SheetOptions } from '../class-uploads/lms-returns.ts';
import { type Cell, writeCsv } from '../csv/write-csv.ts';
import { writeWorkbook } from '../csv/write-workbook.ts';
import { type Outcome, writeWhole } from './outcomes.ts';

export interface Row extends ClassHandIn {
  /** The student's page, under the output folder. */
  page: string;
  /** Null until the hand-in has had its turn. */
  outcome: Outcome | null;
}

/** A row for each hand-in, with a file name that any system can hold and that no other row has. */
export function rowsFor(handIns: ClassHandIn[]): Row[] {
  const taken = new Set<string>();
  return handIns.map(({ sender, pieces }) => {
    const words = [...`${sender.name} ${sender.id ?? ''}`.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()].slice(0, 60);
    const stem = words.join('').replaceAll(' ', '-') || 'student';
    let name = stem;
    for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${stem}-${n}`;
    taken.add(name.toLowerCase());
    return { sender, pieces, page: `students/${name}.html`, outcome: null };
  });
}

export function statusOf(
  outcome: Outcome | null,
): 'pending' | 'fault' | 'refused' | 'review' | 'provisional' | 'graded' {
  if (!outcome) return 'pending';
  if (!outcome.grade) return outcome.isOurFault ? 'fault' : 'refused';
  if (outcome.grade.needsReview) return 'review';
  return outcome.grade.provisional ? 'provisional' : 'graded';
}

function whyReview({ rubrics, notes, lang }: Grade): string {
  const waiting = rubrics.flatMap(({ criteria }) => criteria.filter(({ needsReview }) => needsReview));
  const criteria = waiting.map(({ title }) => title).join('; ');
  return [batchMessage('waitsFor', lang, { criteria }), ...uniq(notes.map(({ message }) => message))].join(' ');
}

/** The columns for rubrics and tasks come from the grades, so they follow the assignment. */
function gradesTable(rows: Row[], lang: Lang): Cell[][] {
  const grades = rows.flatMap(({ outcome }) => outcome?.grade ?? []);
  const rubricIds = uniq(grades.flatMap(({ rubrics }) => rubrics.map(({ id }) => id)));
  const taskIds = uniq(grades.flatMap(({ tasks }) => tasks.map(({ id }) => id)));
  const header = ['name', 'id', 'status', 'points', 'points_if_resolved', 'out_of', 'cause'];
  return [
    [...header, ...rubricIds, ...taskIds, 'late', 'notices', 'page'],
    ...rows.map(({ sender, page, outcome }) => {
      const grade = outcome?.grade;
      const total = grade?.total;
      return [
        sender.name,
        sender.id,
        batchMessage(statusOf(outcome), lang),
        total?.points,
        total?.pointsIfResolved,
        total?.outOf,
        outcome?.cause ?? (grade?.needsReview ? whyReview(grade) : null),
        ...rubricIds.map((id) => grade?.rubrics.find((rubric) => rubric.id === id)?.points),
        ...taskIds.map((id) => grade?.tasks.find((task) => task.id === id)?.status),
        sender.late ? 'LATE' : null,
        outcome?.notices.join(' '),
        outcome && page,
      ];
    }),
  ];
}

export const gradesFile = 'grades.csv';

export const writeGrades = (out: string, rows: Row[], lang: Lang): Promise<void> =>
  writeWhole(join(out, gradesFile), writeCsv(gradesTable(rows, lang)));

/** The same table for Excel, which would garble the accents of a CSV file that is opened with a double click. */
export async function writeGradesWorkbook(out: string, rows: Row[], lang: Lang): Promise<void> {
  await writeWhole(join(out, 'grades.xlsx'), await writeWorkbook('Warpgrade', gradesTable(rows, lang)));
}

/** The share of the full marks in one rubric, or in the total. What waits for a person lacks points, and is not sent. */
function shareOf(grade: Grade, part: string | undefined): number | null {
  const total = { ...grade.total, needsReview: grade.needsReview };
  const marks = part === undefined ? total : grade.rubrics.find(({ id }) => id === part);
  return marks && !marks.needsReview ? marks.points / marks.outOf : null;
}

/** Writes the sheet and the zip that the LMS takes back. Returns the sheet's path, and how many grades it has. */
export async function writeReturns(
  out: string,
  layout: Layout,
  rows: Row[],
  options: SheetOptions & { part: string | undefined },
): Promise<{ file: string; count: number }> {
  const marks = rows.map(({ sender, outcome }) => ({
    sender,
    share: outcome?.grade ? shareOf(outcome.grade, options.part) : null,
  }));
  const feedback = rows.flatMap(({ sender, outcome }) =>
    outcome && !outcome.isOurFault ? { sender, ...outcome } : [],
  );
  const file = join(out, `${layout}-grades.csv`);
  await writeWhole(file, lmsSheet(layout, marks, options));
  await writeWhole(join(out, `${layout}-feedback.zip`), feedbackZip(layout, feedback));
  return { file, count: marks.filter(({ sender, share }) => share !== null && hasRowInSheet(layout, sender)).length };
}
