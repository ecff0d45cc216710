import { isWaitPenalised, type Terms } from '../../core/course/terms.ts';

/** The longest that a refusal should keep anyone waiting. */
const longestWaitMs = 60 * 60 * 1000;
const slackNearDeadline = 5;

export interface Limits {
  perStudent: number;
  /** The whole service has as many unfinished runs as it takes. */
  isFull: boolean;
}

/** A submission that would be taken if fewer were waiting. Throwing it undoes the transaction. */
export class Backlogged extends Error {
  override readonly name = 'Backlogged';
  readonly whose: 'student' | 'service';

  constructor(whose: Backlogged['whose']) {
    super(`The ${whose} has too many submissions waiting`);
    this.whose = whose;
  }
}

/** Coming back later must not make anyone late, so shortly before a deadline only a runaway script is refused. */
export function refuseIfBacklogged(limits: Limits, ownRuns: number, terms: Terms[], receivedAt: Date): void {
  const isUrgent = terms.some((each) => isWaitPenalised(each, receivedAt.getTime(), longestWaitMs));
  if (ownRuns >= limits.perStudent * (isUrgent ? slackNearDeadline : 1)) throw new Backlogged('student');
  if (limits.isFull && !isUrgent) throw new Backlogged('service');
}
