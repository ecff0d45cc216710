import type { RubricId } from '../grade/grade.ts';
import { withoutFloatNoise } from '../grade/rounding.ts';
import {
  type AttemptRef,
  type Counted,
  isUnconfirmedEstimate,
  nothingHandedIn,
  type ReviewReason,
  type Standing,
} from '../grade/standing-schema.ts';
import { type Attempt, attemptsAt, type HandIn, hasReport, type Mark } from './attempts.ts';
import { isOtherCode, withMarksForCountingCode } from './code-that-counts.ts';
import { dueFrom, isClosed, isDue, isEmbargoed, lateness, type Terms, waitsForPerson } from './terms.ts';

export interface Choice extends AttemptRef {
  byStaff: boolean;
}

/** One student's rules for one rubric, and the attempt that was chosen, if one was. */
export interface StudentRules {
  terms: Terms;
  choice: Choice | null;
}

type Marked = Attempt & { mark: Mark };

const isMarked = (attempt: Attempt): attempt is Marked => attempt.mark !== null;
const refOf = ({ submissionId, markedIn, reportNumber }: Attempt): AttemptRef => ({
  submission: markedIn ?? submissionId,
  report: reportNumber,
});

function penalised(terms: Terms, { receivedAt }: Attempt, points: number): number {
  return withoutFloatNoise(points * (1 - lateness(terms, receivedAt).penaltyPercent / 100));
}

/** The attempt that staff or the student chose, if that choice is valid under the rules. */
function chosenAttempt(all: Attempt[], eligible: Attempt[], { terms, choice }: StudentRules): Marked | undefined {
  if (!choice) return undefined;
  if (!choice.byStaff && terms.rules.counts !== 'chosen') return undefined;
  // Staff may also choose an attempt that came after the closing time.
  const choosable = choice.byStaff ? all : eligible;
  return choosable
    .filter(isMarked)
    .find(({ submissionId, reportNumber }) => submissionId === choice.submission && reportNumber === choice.report);
}

/** Picks the attempt that counts, and says which rule or person picked it. */
function pickCounting(
  all: Attempt[],
  eligible: Attempt[],
  ownRules: StudentRules,
): { counting: Marked | undefined; by: Counted['by'] } {
  const { terms, choice } = ownRules;
  const chosen = chosenAttempt(all, eligible, ownRules);
  if (chosen) return { counting: chosen, by: choice?.byStaff ? 'staff' : 'student' };

  const marked = eligible.filter(isMarked);
  const legible = marked.filter(({ mark }) => mark.reportState !== 'unreadable');
  const candidates = legible.length > 0 ? legible : marked;
  if (terms.rules.counts !== 'best') return { counting: candidates.at(-1), by: 'last' };
  const pointsOf = (each: Marked) => penalised(terms, each, each.mark.points);
  // The earliest of equally good attempts wins, so that handing the same work in again does not undo a review.
  const [best] = candidates.toSorted((a, b) => pointsOf(b) - pointsOf(a));
  return { counting: best, by: 'best' };
}

function reviewReasonFor({ rules }: Terms, mark: Mark): ReviewReason | null {
  if (mark.accepted) return null;
  if (mark.reportState === 'failed') return 'grader-fault';
  if (mark.reportState === 'unreadable') return 'unreadable-report';
  if (!waitsForPerson(rules, mark)) return null;
  return mark.provisional ? 'provisional' : 'needs-review';
}

/**
 * Finds what a person has to review: the counting attempt if its mark is in doubt, or else another attempt that could
 * take its place once someone has looked at it.
 */
function reviewOf(
  terms: Terms,
  eligible: Attempt[],
  counting: Marked | undefined,
  by: Counted['by'],
): Standing['review'] {
  const own = counting && reviewReasonFor(terms, counting.mark);
  if (counting && own) return { ...refOf(counting), reason: own };
  if (by === 'student' || by === 'staff') return null;

  const rivals = by === 'best' || !counting ? eligible : eligible.slice(eligible.indexOf(counting) + 1);
  const lost = rivals.findLast(({ mark, pending }) =>
    mark ? reviewReasonFor(terms, mark) === 'grader-fault' : !pending,
  );
  if (lost) return { ...refOf(lost), reason: 'grader-fault' };
  if (by !== 'best' || !counting) return null;
  const toBeat = penalised(terms, counting, counting.mark.points);
  const rival = rivals
    .filter(isMarked)
    .filter(({ mark }) => mark.reportState !== 'unreadable' && waitsForPerson(terms.rules, mark))
    .find((each) => penalised(terms, each, each.mark.pointsIfResolved) > toBeat);
  return rival ? { ...refOf(rival), reason: 'could-be-best' } : null;
}

function count(terms: Terms, attempt: Marked, basis: Counted['basis'], by: Counted['by']): Counted {
  const { gradeId, points: earned, provisional, needsReview, accepted } = attempt.mark;
  return {
    ...refOf(attempt),
    gradeId,
    receivedAt: new Date(attempt.receivedAt).toISOString(),
    basis,
    earned,
    ...lateness(terms, attempt.receivedAt),
    points: penalised(terms, attempt, earned),
    provisional,
    needsReview,
    accepted,
    by,
  };
}

function stateOf(terms: Terms, review: Standing['review'], now: number): Standing['state'] {
  if (review) return 'needs-review';
  return isEmbargoed(terms.rules, now) ? 'held' : 'released';
}

function standingIn(
  rubric: RubricId,
  handIns: HandIn[],
  ownRules: StudentRules,
  now: number,
  countingCode?: string,
): Standing {
  const { terms } = ownRules;
  const attempts = withMarksForCountingCode(attemptsAt(rubric, handIns), handIns, countingCode);
  // An unreadable report must not put the code in doubt, so code marks ignore the report's state.
  const all = attempts.map((each): Attempt => {
    return rubric === 'code' && each.mark ? { ...each, mark: { ...each.mark, reportState: 'none' } } : each;
  });
  const eligible = all.filter(({ receivedAt }) => !isClosed(terms, receivedAt));
  const { counting, by } = pickCounting(all, eligible, ownRules);
  const review = reviewOf(terms, eligible, counting, by);
  const pending = eligible.some((attempt) => attempt.pending);
  const tally = { attemptsUsed: all.filter(({ spends }) => spends).length, pending, review };
  if (counting) {
    const counted = count(terms, counting, rubric === 'code' ? 'code' : 'report', by);
    return { ...tally, state: stateOf(terms, review, now), counted };
  }
  const wasRefused = rubric === 'code' && handIns.some(({ progress }) => progress === 'refused');
  if (pending) return { ...tally, state: 'pending', counted: null };
  return { ...tally, state: review || wasRefused ? 'failed' : 'missing', counted: null };
}

/**
 * The profiling standing of a student with no report. It rests on the code that counts: an estimate from our own
 * measurements until the report is due, and no points afterwards.
 */
function withoutReport(code: Standing, handIns: HandIn[], terms: Terms, now: number): Standing {
  const handIn = handIns.find(({ id }) => id === code.counted?.submission);
  const grade = handIn?.grades[0];
  if (!handIn || !grade || !code.counted) return nothingHandedIn;

  const overdue = isDue(terms, now);
  const matchesDeadline = grade.reportNumber === 0 && grade.profiling.reportState === (overdue ? 'overdue' : 'none');
  // The stored grade can disagree with the deadline when its report came too late, or it follows a teammate's deadline.
  if (!matchesDeadline && !overdue) return { ...nothingHandedIn, state: 'awaiting-report' };
  const mark = matchesDeadline
    ? grade.profiling
    : { ...grade.profiling, points: 0, needsReview: false, unmarked: false };
  const attempt: Marked = {
    submissionId: handIn.id,
    reportNumber: grade.reportNumber,
    receivedAt: handIn.receivedAt,
    mark: overdue ? { ...mark, provisional: false, reportState: 'overdue' } : mark,
    pending: false,
    spends: false,
  };
  const neverLate = { ...terms, lateFrom: null };
  const counted = count(neverLate, attempt, overdue ? 'overdue' : 'measurements', code.counted.by);
  if (!overdue && dueFrom(terms) !== null) return { ...nothingHandedIn, state: 'awaiting-report', counted };
  const reason = reviewReasonFor(terms, attempt.mark);
  // Automatic release involves no person, so an unconfirmed estimate has to be held back here.
  if (!reason && isUnconfirmedEstimate(counted)) return { ...nothingHandedIn, state: 'awaiting-report', counted };
  const review = reason && { ...refOf(attempt), reason };
  return { ...nothingHandedIn, state: stateOf(terms, review, now), counted, review };
}

/** Changes the review reason to `other-code` when the report was checked against code that does not count. */
function notingOtherCode(profiling: Standing, code: Standing, handIns: HandIn[]): Standing {
  const { review } = profiling;
  if (review?.reason !== 'needs-review') return profiling;
  const checkedAgainst = handIns.find(({ id }) => id === review.submission);
  const counting = handIns.find(({ id }) => id === code.counted?.submission);
  return isOtherCode(checkedAgainst, counting)
    ? { ...profiling, review: { ...review, reason: 'other-code' } }
    : profiling;
}

/** Which attempt counts in each rubric, for how many points, and whether that is released. */
export function standingsOf(
  handIns: HandIn[],
  studentRules: Record<RubricId, StudentRules>,
  now: number,
  { hasReport: asksForReport } = { hasReport: true },
): Record<RubricId, Standing> {
  const code = standingIn('code', handIns, studentRules.code, now);
  if (!asksForReport) return { code, profiling: nothingHandedIn };
  const profiling = standingIn('profiling', handIns, studentRules.profiling, now, code.counted?.submission);
  if (profiling.state !== 'missing') return { code, profiling: notingOtherCode(profiling, code, handIns) };
  const { attemptsUsed } = profiling;
  return { code, profiling: { ...withoutReport(code, handIns, studentRules.profiling.terms, now), attemptsUsed } };
}

/** The submissions with no report that must be scored again, because the report has become overdue or no longer is. */
export function wronglyScoredOverdue(
  handIns: HandIn[],
  terms: Terms,
  now: number,
): { ids: string[]; overdue: boolean } {
  const overdue =
    isDue(terms, now) && attemptsAt('profiling', handIns).every((each) => isClosed(terms, each.receivedAt));
  const isMisjudged = ({ reportNumber, profiling: { reportState } }: HandIn['grades'][number]) =>
    reportNumber === 0 && !hasReport(reportState) && (reportState === 'overdue') !== overdue;
  const ids = handIns.filter(({ grades, uploads }) => (overdue || uploads.length === 0) && grades.some(isMisjudged));
  return { ids: ids.map(({ id }) => id), overdue };
}

/** The next time at which the clock alone can change a standing: a release time, or the report's deadline. */
export function nextChange(rubric: RubricId, terms: Terms, now: number): number | null {
  const { releaseAt } = terms.rules;
  const times = [releaseAt === null ? null : Date.parse(releaseAt), rubric === 'profiling' ? dueFrom(terms) : null];
  const coming = times.filter((time): time is number => time !== null && time > now);
  return coming.length > 0 ? Math.min(...coming) : null;
}
