import type { RubricRules } from './rules.ts';

export const minuteMs = 60_000;
const dayMs = 24 * 60 * minuteMs;

export interface Extension {
  dueAt: Date | null;
  extraAttempts: number;
}

/** A rubric's rules after one student's extension. Each time is the first millisecond at which its rule applies. */
export interface Terms {
  rules: RubricRules;
  lateFrom: number | null;
  closedFrom: number | null;
  attempts: number | null;
}

const endOfMinute = (moment: string | null): number | null => (moment === null ? null : Date.parse(moment) + minuteMs);

/** An extension never brings a deadline forward, and it moves the closing time by as much as the deadline. */
export function termsFor(rules: RubricRules, extension?: Extension): Terms {
  const due = endOfMinute(rules.dueAt);
  const closed = endOfMinute(rules.closesAt);
  const from = due ?? closed;
  const shift = extension?.dueAt && from !== null ? Math.max(0, extension.dueAt.getTime() + minuteMs - from) : 0;
  return {
    rules,
    lateFrom: due === null ? null : due + shift,
    closedFrom: closed === null ? null : closed + shift,
    attempts: rules.attempts === null ? null : rules.attempts + (extension?.extraAttempts ?? 0),
  };
}

export const isClosed = ({ closedFrom }: Terms, at: number): boolean => closedFrom !== null && at >= closedFrom;

/** When work is due. With a closing time and no deadline, that is the closing time. */
export const dueFrom = ({ lateFrom, closedFrom }: Terms): number | null => lateFrom ?? closedFrom;

export function isDue(terms: Terms, at: number): boolean {
  const due = dueFrom(terms);
  return due !== null && at >= due;
}

export function lateness({ rules, lateFrom }: Terms, receivedAt: number): { daysLate: number; penaltyPercent: number } {
  const isLate = lateFrom !== null && receivedAt >= lateFrom + rules.graceMinutes * minuteMs;
  const daysLate = isLate ? Math.floor((receivedAt - lateFrom) / dayMs) + 1 : 0;
  return { daysLate, penaltyPercent: Math.min(daysLate * rules.latePercentPerDay, rules.latePercentAtMost) };
}

/** Whether waiting `ms` before handing in would make the work late, raise its penalty or miss the closing time. */
export function isWaitPenalised(terms: Terms, at: number, ms: number): boolean {
  const now = lateness(terms, at);
  const then = lateness(terms, at + ms);
  const becomesLate = now.daysLate === 0 && then.daysLate > 0;
  return isClosed(terms, at + ms) || becomesLate || then.penaltyPercent > now.penaltyPercent;
}

export const isEmbargoed = ({ release, releaseAt }: RubricRules, now: number): boolean =>
  release === 'held' || (releaseAt !== null && now < Date.parse(releaseAt));

export interface Finality {
  provisional: boolean;
  needsReview: boolean;
  accepted: boolean;
  /** A level waits for a mark by hand or for a regrade, so neither an acceptance nor automatic release lets it out. */
  unmarked?: boolean;
}

export const waitsForPerson = (
  rules: RubricRules,
  { provisional, needsReview, accepted, unmarked = false }: Finality,
): boolean => unmarked || ((provisional || needsReview) && !accepted && rules.release !== 'automatic');

export const isHiddenFromStudent = (rules: RubricRules, grade: Finality, now: number): boolean =>
  isEmbargoed(rules, now) || (rules.hideUntilFinal && waitsForPerson(rules, grade));
