import type { RubricId } from '../grade/grade.ts';
import { attemptsAt, type HandIn, type Mark, type ReportState } from './attempts.ts';
import { type StudentRules, standingsOf } from './standing.ts';

export interface PinnedHandIn extends HandIn {
  /** Whether the commit has been fetched. From then on, only a fault of the service can prevent a grade. */
  pinned: boolean;
}

/** A placeholder mark. Superseding applies only when the last attempt counts, so its points never matter. */
const anyMark = (reportState: ReportState): Mark => ({
  gradeId: 0,
  points: 0,
  pointsIfResolved: 0,
  provisional: false,
  needsReview: false,
  accepted: false,
  reportState,
});

/** A submission as it will be once graded. One whose commit is not fetched yet may still fail, so it is left out. */
function onceGraded(handIn: PinnedHandIn): HandIn {
  if (handIn.progress !== 'pending' && handIn.progress !== 'superseded') return handIn;
  if (!handIn.pinned) return { ...handIn, progress: 'refused' };
  const grades = [0, ...handIn.uploads.map(({ number }) => number)].map((reportNumber) => {
    const mark = anyMark(reportNumber > 0 || handIn.pdfDigest !== null ? 'read' : 'none');
    const known = handIn.grades.find((grade) => grade.reportNumber === reportNumber);
    return known ?? { reportNumber, code: mark, profiling: mark };
  });
  return { ...handIn, progress: 'graded', grades };
}

const onlyLastCounts = ({ terms, choice }: StudentRules): boolean => terms.rules.counts === 'last' && !choice?.byStaff;

/**
 * Maps each of a student's submissions that needs no grade to the newer one that counts instead. The course's own rules
 * are run as if everything were graded, so skipping these submissions changes nobody's points.
 */
export function supersededAmong(
  handIns: PinnedHandIn[],
  studentRules: Record<RubricId, StudentRules>,
  now: number,
): Map<string, string> {
  if (handIns.length < 2 || !onlyLastCounts(studentRules.code)) return new Map();
  // Without code digests, the rules trace a report to the submission that first brought it. That submission dates the
  // report, so it must be graded.
  const graded = handIns.map((handIn) => ({ ...onceGraded(handIn), codeDigest: null }));
  const { code, profiling } = standingsOf(graded, studentRules, now);
  const successor = code.counted?.submission;
  if (successor === undefined) return new Map();

  const forTheirReports = onlyLastCounts(studentRules.profiling)
    ? [profiling.counted?.submission]
    : attemptsAt('profiling', graded).map(({ submissionId }) => submissionId);
  const successorIndex = handIns.findIndex(({ id }) => id === successor);
  const older = handIns.slice(0, successorIndex);
  const displaced = older.filter(
    ({ id, pinned, reportOnly, uploads }) =>
      pinned && !reportOnly && uploads.length === 0 && !forTheirReports.includes(id),
  );
  return new Map(displaced.map(({ id }) => [id, successor]));
}
