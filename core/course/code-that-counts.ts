import type { Attempt, HandIn } from './attempts.ts';

/** Whether both submissions were fetched and differ in more than their documents. */
export function isOtherCode(handIn: HandIn | undefined, counting: HandIn | undefined): boolean {
  if (!handIn?.codeDigest || !counting?.codeDigest) return false;
  return handIn.codeDigest !== counting.codeDigest;
}

/**
 * A PDF that stays in the repository is read again with each version of the code. This gives such an attempt the mark
 * that the PDF got against the code that counts, and keeps the date on which the PDF first came.
 */
export function withMarksForCountingCode(
  attempts: Attempt[],
  handIns: HandIn[],
  countingId: string | undefined,
): Attempt[] {
  const counting = handIns.find(({ id }) => id === countingId);
  const mark = counting?.grades.find(({ reportNumber }) => reportNumber === 0)?.profiling;
  if (!counting || mark?.reportState !== 'read') return attempts;
  return attempts.map((attempt) => {
    const handIn = handIns.find(({ id }) => id === attempt.submissionId);
    const isSamePdf = attempt.reportNumber === 0 && handIn?.pdfDigest === counting.pdfDigest;
    return isSamePdf && isOtherCode(handIn, counting) ? { ...attempt, mark, markedIn: counting.id } : attempt;
  });
}
