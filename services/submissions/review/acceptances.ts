import { rubricIds, rubricsOf } from '../../../core/course/rules.ts';
import type { RubricId } from '../../../core/grade/grade.ts';
import { acceptanceKeyOf, finalityOf } from '../../grades/finality.ts';
import { updateAuthorStandings } from '../../grades/standings/update-standings.ts';
import { currentGrade } from '../../grades/stored-grades.ts';
import { type Database, lockSubmission } from '../../storage/database.ts';
import { Declined } from '../../storage/declined.ts';

export interface Accepting {
  /** The rubric to accept. Default: both. */
  rubric?: RubricId | undefined;
  /** The number of the report. Default: the newest. */
  report?: number | undefined;
  /** The grade that the person was looking at. If another has replaced it, nothing is accepted. */
  gradeId?: number | undefined;
}

/**
 * Accepts a submission's grade. The acceptance is tied to the run and report, so it survives an override but does not
 * carry over to a later run or report. Accepting again keeps the first record.
 */
export function acceptGrade(
  db: Database,
  submissionId: string,
  authorId: number,
  { rubric, report, gradeId }: Accepting = {},
): Promise<'done' | 'not-graded' | 'already-final' | 'grade-changed' | 'unmarked'> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    const grade = await currentGrade(tx, submissionId, report);
    if (!grade) return 'not-graded';
    if (gradeId !== undefined && gradeId !== grade.id) return 'grade-changed';
    const { assignment } = await tx.submission.findUniqueOrThrow({
      where: { id: submissionId },
      select: { assignment: true },
    });
    const open = rubricsOf(assignment)
      .filter((id) => id === (rubric ?? id))
      .filter((id) => grade.provisional || finalityOf(grade, id, []).needsReview);
    if (open.length === 0) return 'already-final';
    if (open.some((id) => grade[`${id}Unmarked`])) return 'unmarked';
    const data = open.map((id) => ({ ...acceptanceKeyOf(grade, id), authorId }));
    const { count } = await tx.acceptance.createMany({ data, skipDuplicates: true });
    const detail = { rubrics: open, report: grade.reportNumber };
    if (count > 0) await updateAuthorStandings(tx, submissionId, { kind: 'accepted', actorId: authorId }, detail);
    return 'done';
  });
}

/** Takes back the acceptance of the current grade, which then waits for a person again. Repeating it changes nothing. */
export function takeBackAcceptance(
  db: Database,
  submissionId: string,
  actorId: number,
  { rubric, report }: Pick<Accepting, 'rubric' | 'report'>,
): Promise<void> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    const grade = await currentGrade(tx, submissionId, report);
    if (!grade) throw new Declined('not-graded');
    const rubrics: RubricId[] = [];
    for (const id of rubric ? [rubric] : rubricIds) {
      const { count } = await tx.acceptance.deleteMany({ where: acceptanceKeyOf(grade, id) });
      if (count > 0) rubrics.push(id);
    }
    if (rubrics.length === 0) return;
    const detail = { rubrics, report: grade.reportNumber };
    await updateAuthorStandings(tx, submissionId, { kind: 'acceptance-taken-back', actorId }, detail);
  });
}
