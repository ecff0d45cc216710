import { rubricIds } from '../../core/course/rules.ts';
import type { Finality } from '../../core/course/terms.ts';
import type { RubricId } from '../../core/grade/grade.ts';
import { type Database, lockSubmission } from './database.ts';
import type { Acceptance } from './generated/client.ts';
import { currentGrade, type GradeHead } from './grades.ts';
import { settleSubmission } from './settle.ts';

export type GradeFlags = Pick<
  GradeHead,
  'runId' | 'reportNumber' | 'reportState' | 'provisional' | 'codeReview' | 'profilingReview'
>;
export type AcceptanceKey = Pick<Acceptance, 'runId' | 'rubric' | 'reportNumber'>;

const keyOf = ({ runId, reportNumber }: GradeFlags, rubric: RubricId) => ({
  runId,
  rubric,
  reportNumber: rubric === 'code' ? 0 : reportNumber,
});

export function acceptanceOf<Row extends AcceptanceKey>(
  grade: GradeFlags,
  rubric: RubricId,
  rows: Row[],
): Row | undefined {
  const key = keyOf(grade, rubric);
  return rows.find((row) => row.runId === key.runId && row.rubric === rubric && row.reportNumber === key.reportNumber);
}

export function finalityOf(grade: GradeFlags, rubric: RubricId, rows: AcceptanceKey[]): Finality {
  const isUnread = grade.reportState === 'unreadable' || grade.reportState === 'failed';
  return {
    provisional: grade.provisional,
    needsReview: rubric === 'code' ? grade.codeReview : grade.profilingReview || isUnread,
    accepted: acceptanceOf(grade, rubric, rows) !== undefined,
  };
}

export interface Accepting {
  /** Default: both. */
  rubric?: RubricId | undefined;
  /** Default: the newest. */
  report?: number | undefined;
  /** The grade that the person was looking at. If another has replaced it, nothing is accepted. */
  gradeId?: number | undefined;
}

/**
 * Accepts the run and report behind a submission's grade, so the acceptance outlasts an override and reaches neither a
 * later run nor a later report. Accepting again keeps the first record.
 */
export function acceptGrade(
  db: Database,
  submissionId: string,
  authorId: number,
  { rubric, report, gradeId }: Accepting = {},
): Promise<'done' | 'not-graded' | 'already-final' | 'grade-changed'> {
  return db.$transaction(async (tx) => {
    await lockSubmission(tx, submissionId);
    const grade = await currentGrade(tx, submissionId, report);
    if (!grade) return 'not-graded';
    if (gradeId !== undefined && gradeId !== grade.id) return 'grade-changed';
    const open = (rubric ? [rubric] : rubricIds).filter(
      (id) => grade.provisional || finalityOf(grade, id, []).needsReview,
    );
    if (open.length === 0) return 'already-final';
    const data = open.map((id) => ({ ...keyOf(grade, id), authorId }));
    const { count } = await tx.acceptance.createMany({ data, skipDuplicates: true });
    const detail = { rubrics: open, report: grade.reportNumber };
    if (count > 0) await settleSubmission(tx, submissionId, { kind: 'accepted', actorId: authorId }, detail);
    return 'done';
  });
}
