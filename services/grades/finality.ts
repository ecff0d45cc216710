import type { Finality } from '../../core/course/terms.ts';
import type { RubricId } from '../../core/grade/grade.ts';
import type { Acceptance, Grade } from '../storage/generated/client.ts';

export type GradeFlags = Pick<
  Grade,
  'runId' | 'reportNumber' | 'reportState' | 'provisional' | 'codeReview' | 'profilingReview'
>;

export type AcceptanceKey = Pick<Acceptance, 'runId' | 'rubric' | 'reportNumber'>;

export const acceptanceKeyOf = ({ runId, reportNumber }: GradeFlags, rubric: RubricId) => ({
  runId,
  rubric,
  reportNumber: rubric === 'code' ? 0 : reportNumber,
});

export function acceptanceOf<Row extends AcceptanceKey>(
  grade: GradeFlags,
  rubric: RubricId,
  rows: Row[],
): Row | undefined {
  const key = acceptanceKeyOf(grade, rubric);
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
