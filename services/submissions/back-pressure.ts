import { isWaitPenalised, type Terms } from '../../core/course/terms.ts';

/** The longest that a refused submission is expected to wait before it is accepted. */
const longestWaitMs = 60 * 60 * 1000;
const slackNearDeadline = 5;

export interface Limits {
  perStudent: number;
  /** Whether the whole service has reached its limit of unfinished runs. */
  isFull: boolean;
}

/** Thrown for a submission that would be accepted if fewer were waiting. It rolls the transaction back. */
export class Backlogged extends Error {
  override readonly name = 'Backlogged';
  readonly whose: 'student' | 'service';

  constructor(whose: Backlogged['whose']) {
    super(`The ${whose} has too many submissions waiting`);
    this.whose = whose;
  }
}

/**
 * Applies the backlog limits. Waiting must never make work late, so near a deadline only a runaway script is refused.
 */
export function refuseIfBacklogged(limits: Limits, ownRuns: number, terms: Terms[], receivedAt: Date): void {
  const isUrgent = terms.some((each) => isWaitPenalised(each, receivedAt.getTime(), longestWaitMs));
  if (ownRuns >= limits.perStudent * (isUrgent ? slackNearDeadline : 1)) throw new Backlogged('student');
  if (limits.isFull && !isUrgent) throw new Backlogged('service');
}
