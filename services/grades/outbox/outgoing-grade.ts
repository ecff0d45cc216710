import { rubricIds } from '../../../core/course/rules.ts';
import { storedGrade } from '../../../core/grade/grade.ts';
import type { Lang } from '../../../core/language.ts';
import { readRubric } from '../../courses/stored-packs.ts';
import type { Transaction } from '../../storage/database.ts';
import type { Assignment } from '../../storage/generated/client.ts';
import { releasedGrades } from '../released-grades.ts';
import { columnNamed } from './columns.ts';
import type { Column, OutgoingGrade } from './payload.ts';
import { isTotal } from './payload.ts';

/** The grade that an LMS column should hold for a student. Null means that nothing may be sent, and is never a 0. */
export async function outgoingGrade(
  tx: Transaction,
  assignment: Assignment,
  personId: number,
  column: Column,
  lang: Lang,
): Promise<OutgoingGrade | null> {
  const released = await releasedGrades(tx, assignment, personId);
  const parts = (isTotal(column) ? rubricIds : [column]).flatMap((id) => {
    const counted = released[id];
    return counted ? [{ id, counted }] : [];
  });
  const whole = released[isTotal(column) ? 'total' : column];
  if (!whole || !parts[0]) return null;

  const rubrics: OutgoingGrade['rubrics'] = [];
  for (const { id, counted } of parts) {
    const row = await tx.grade.findUniqueOrThrow({
      where: { id: counted.gradeId },
      select: { es: lang === 'es', en: lang === 'en' },
    });
    const scored = storedGrade(row[lang]).rubrics.find((rubric) => rubric.id === id);
    // A report that never came scores 0, so the criteria that its stored grade estimates are left out.
    const criteria = counted.basis === 'overdue' ? [] : (scored?.criteria ?? []);
    rubrics.push({
      id,
      title: scored?.title ?? id,
      points: counted.points,
      penaltyPercent: counted.penaltyPercent,
      criteria: criteria.map(({ id, title, level, descriptor, points, outOf }) => ({
        id,
        title,
        level,
        descriptor,
        points,
        outOf,
      })),
    });
  }
  const { submission, receivedAt } = parts[0].counted;
  return {
    kind: 'grade',
    column: columnNamed(await readRubric(tx, assignment.packDigest), column),
    points: whole.points,
    outOf: 'outOf' in whole ? whole.outOf : 100,
    submission,
    receivedAt,
    rubrics,
  };
}
