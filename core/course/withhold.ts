import type { Finding, Grade, Remark, RubricId } from '../grade/grade.ts';
import type { Rubric } from '../rubric/rubric-schema.ts';
import { totalsOf } from '../rubric/totals.ts';

export const isAboutReport = ({ code }: Pick<Remark, 'code'>): boolean =>
  code.startsWith('report-') || code === 'claim-mismatch';

/** A grade with one rubric only, and nothing left from which the other could be worked out. */
export function onlyRubric(grade: Grade, shown: RubricId, rubric: Rubric): Grade {
  const rubrics = grade.rubrics.filter(({ id }) => id === shown);
  const own = <Ref extends { rubric: RubricId }>(refs: Ref[]) => refs.filter((ref) => ref.rubric === shown);
  const belongs = (remark: Remark) => isAboutReport(remark) === (shown === 'profiling');
  return {
    lane: grade.lane,
    device: grade.device,
    lang: grade.lang,
    provisional: grade.provisional,
    needsReview: rubrics.some((each) => each.needsReview),
    tasks: shown === 'code' ? grade.tasks : [],
    findings: grade.findings.filter(belongs).map((finding): Finding => ({ ...finding, costs: own(finding.costs) })),
    notes: grade.notes.filter(belongs).map((note) => ({ ...note, affects: own(note.affects) })),
    rubrics,
    report: shown === 'profiling' ? grade.report : null,
    ...totalsOf(rubrics, rubric),
  };
}

/** One grade made of the code's part of one grade and the report's part of another. */
export function joinRubrics(grades: Record<RubricId, Grade>, rubric: Rubric): Grade {
  const code = onlyRubric(grades.code, 'code', rubric);
  const profiling = onlyRubric(grades.profiling, 'profiling', rubric);
  const rubrics = [...code.rubrics, ...profiling.rubrics];
  return {
    ...code,
    provisional: code.provisional || profiling.provisional,
    needsReview: code.needsReview || profiling.needsReview,
    findings: [...code.findings, ...profiling.findings],
    notes: [...code.notes, ...profiling.notes],
    rubrics,
    report: profiling.report,
    ...totalsOf(rubrics, rubric),
  };
}
