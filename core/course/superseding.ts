import type { RubricId } from '../grade/grade.ts';
import { attemptsAt, type HandIn, type Mark, type ReportState } from './attempts.ts';
import { type StudentRules, standingsOf } from './standing.ts';

export interface PinnedHandIn extends HandIn {
  /** Its commit has been fetched, so only a fault of ours can keep it from a grade. */
  pinned: boolean;
}

/** Under `last`, points decide nothing. */
const anyMark = (reportState: ReportState): Mark => ({
  gradeId: 0,
  points: 0,
  pointsIfResolved: 0,
  provisional: false,
  needsReview: false,
  accepted: false,
  reportState,
});

/** A submission as it will be if all goes well and none is skipped. One that is not pinned yet is not relied on. */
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
 * The submissions of one student that need no grade, each with the newer one that counts instead. It asks the rules
 * themselves what would count with everything graded, so skipping these changes nobody's points.
 */
export function supersededAmong(
  handIns: PinnedHandIn[],
  studentRules: Record<RubricId, StudentRules>,
  now: number,
): Map<string, string> {
  if (handIns.length < 2 || !onlyLastCounts(studentRules.code)) return new Map();
  // With no digests, a report is traced to the submission that first brought it, which has to be graded to give its date.
  const graded = handIns.map((handIn) => ({ ...onceGraded(handIn), codeDigest: null }));
  const { code, profiling } = standingsOf(graded, studentRules, now);
  const successor = code.counted?.submission;
  if (successor === undefined) return new Map();

  const forTheirReports = onlyLastCounts(studentRules.profiling)
    ? [profiling.counted?.submission]
    : attemptsAt('profiling', graded).map(({ submissionId }) => submissionId);
  const older = handIns.slice(
    0,
    handIns.findIndex(({ id }) => id === successor),
  );
  const displaced = older.filter(
    ({ id, pinned, reportOnly, uploads }) =>
      pinned && !reportOnly && uploads.length === 0 && !forTheirReports.includes(id),
  );
  return new Map(displaced.map(({ id }) => [id, successor]));
}
