import type { RubricId } from '../grade/grade.ts';
import type { Finality } from './terms.ts';

export type ReportState = 'none' | 'overdue' | 'read' | 'unreadable' | 'failed';

export interface Mark extends Finality {
  gradeId: number;
  points: number;
  pointsIfResolved: number;
  reportState: ReportState;
}

/** What the rules of a course need to know about a submission. Times are in milliseconds. */
export interface HandIn {
  id: string;
  receivedAt: number;
  reportOnly: boolean;
  /** A hash of the source without its documents. Null until the repository has been fetched. */
  codeDigest: string | null;
  /** A hash of the repository's PDFs. Null when it has none. */
  pdfDigest: string | null;
  /**
   * `refused` means that the repository could not be fetched. `superseded` means that grading was skipped in favour of
   * a newer submission, so this one is not an attempt.
   */
  progress: 'pending' | 'graded' | 'refused' | 'our-fault' | 'superseded';
  uploads: { number: number; receivedAt: number }[];
  /** The current grade with each report, by rising number. */
  grades: ({ reportNumber: number } & Record<RubricId, Mark>)[];
}

export interface Attempt {
  submissionId: string;
  reportNumber: number;
  receivedAt: number;
  /** Null while the attempt is being graded, and after a fault of the service's own. */
  mark: Mark | null;
  /** The submission that `mark` comes from, when that is not the one that first brought the report. */
  markedIn?: string;
  pending: boolean;
  /** Whether the attempt counts against the limit on attempts. */
  spends: boolean;
}

export const hasReport = (state: ReportState): boolean => state !== 'none' && state !== 'overdue';

function attemptAt(handIn: HandIn, reportNumber: number, receivedAt: number, mark: Mark | undefined): Attempt[] {
  if (!mark && (handIn.progress === 'refused' || handIn.progress === 'superseded')) return [];
  const pending = !mark && handIn.progress === 'pending';
  return [
    { submissionId: handIn.id, reportNumber, receivedAt, mark: mark ?? null, pending, spends: pending || !!mark },
  ];
}

function codeAttempts(handIns: HandIn[]): Attempt[] {
  return handIns
    .filter(({ reportOnly }) => !reportOnly)
    .flatMap((handIn) => attemptAt(handIn, 0, handIn.receivedAt, handIn.grades.at(-1)?.code));
}

/** Whether a report was uploaded together with the submission. Such an upload replaces any PDF in the repository. */
export const cameWithUpload = ({ receivedAt, uploads }: Pick<HandIn, 'receivedAt' | 'uploads'>): boolean =>
  uploads.some((upload) => upload.receivedAt === receivedAt);

/**
 * The attempts at the report. A PDF that stays in the repository while the code changes is one attempt, dated by the
 * first submission that had it.
 */
function reportAttempts(handIns: HandIn[]): Attempt[] {
  const seen = new Set<string>();
  return handIns.flatMap((handIn) => {
    const markOf = (number: number) => handIn.grades.find(({ reportNumber }) => reportNumber === number)?.profiling;
    const attempts = handIn.uploads.flatMap(({ number, receivedAt }) =>
      attemptAt(handIn, number, receivedAt, markOf(number)),
    );
    const inRepository = markOf(0);
    const { pdfDigest, reportOnly } = handIn;
    const mayHoldReport = inRepository ? hasReport(inRepository.reportState) : pdfDigest !== null || reportOnly;
    if (mayHoldReport && !cameWithUpload(handIn) && !(pdfDigest && seen.has(pdfDigest))) {
      // A PDF that is merely found in the repository costs no attempt, unless it was handed in as report-only.
      const found = attemptAt(handIn, 0, handIn.receivedAt, inRepository);
      attempts.unshift(...found.map((attempt) => ({ ...attempt, spends: attempt.spends && reportOnly })));
    }
    const wasRead = handIn.grades.length > 0 && inRepository?.reportState !== 'failed';
    // A superseded submission's PDF counts as seen, or a later copy of it would become the newest report.
    if (pdfDigest && (wasRead || handIn.progress === 'superseded')) seen.add(pdfDigest);
    return attempts.map((each) => ({
      ...each,
      spends: each.spends && (each.pending || each.mark?.reportState === 'read'),
    }));
  });
}

/** A student's attempts at a rubric, oldest first. `handIns` come oldest first. */
export function attemptsAt(rubric: RubricId, handIns: HandIn[]): Attempt[] {
  return rubric === 'code'
    ? codeAttempts(handIns)
    : reportAttempts(handIns).sort((a, b) => a.receivedAt - b.receivedAt);
}
