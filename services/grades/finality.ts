import type { Finality } from '../../core/course/terms.ts';
import type { RubricId } from '../../core/grade/grade.ts';
import type { Acceptance, Grade } from '../storage/generated/client.ts';

export type GradeFlags = Pick<
  Grade,
  | 'runId'
  | 'reportNumber'
  | 'reportState'
  | 'provisional'
  | 'codeReview'
  | 'profilingReview'
  | 'codeUnmarked'
  | 'profilingUnmarked'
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
  // An acceptance from before the pack asked for a mark does not stand in for that mark.
  if (grade[`${rubric}Unmarked`]) return undefined;
  const key = acceptanceKeyOf(grade, rubric);
  return rows.find((row) => row.runId === key.runId && row.rubric === rubric && row.reportNumber === key.reportNumber);
}

export function finalityOf(grade: GradeFlags, rubric: RubricId, rows: AcceptanceKey[]): Finality {
  const isUnread = grade.reportState === 'unreadable' || grade.reportState === 'failed';
  return {
    provisional: grade.provisional,
    needsReview: rubric === 'code' ? grade.codeReview : grade.profilingReview || isUnread,
    accepted: acceptanceOf(grade, rubric, rows) !== undefined,
    unmarked: grade[`${rubric}Unmarked`],
  };
}
