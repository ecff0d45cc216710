import type { ReactElement, ReactNode } from 'react';
import type { Counted, Standing, StandingState } from '../../../../core/grade/standing-schema.ts';
import { assignmentWords, standingWords } from '../../../../core/messages/pages/assignment.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import { Badge, type Tone } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';

export const standingTones: Record<StandingState, Tone> = {
  released: 'good',
  held: 'info',
  'needs-review': 'warn',
  'awaiting-report': 'plain',
  pending: 'info',
  failed: 'bad',
  missing: 'plain',
};

/** A failure that leaves nothing to review is a repository that could not be fetched, which the student has to fix. */
export function StandingBadge({ state, review }: { state: StandingState; review?: Standing['review'] }): ReactElement {
  const stateName = useWords(standingWords);
  const t = useWords(submissionWords);
  if (state !== 'failed' || review === undefined) return <Badge tone={standingTones[state]}>{stateName(state)}</Badge>;
  return <Badge tone="bad">{t(review ? 'grader-fault' : 'notFetched')}</Badge>;
}

export function Lateness({ late }: { late: Pick<Counted, 'daysLate' | 'penaltyPercent'> }): ReactNode {
  const t = useWords(assignmentWords);
  return late.daysLate > 0 && <small>{t('late', { days: late.daysLate, percent: short(late.penaltyPercent) })}</small>;
}

export const pointsOrDash = (points: number | null | undefined): string =>
  typeof points === 'number' ? short(points) : '–';

/** Points before and after, with the difference. */
export function PointsChange({
  before,
  after,
}: {
  before: number | null | undefined;
  after: number | null | undefined;
}): ReactElement {
  const difference = typeof before === 'number' && typeof after === 'number' ? after - before : 0;
  if (before === after) return <>{pointsOrDash(after)}</>;
  return (
    <>
      {pointsOrDash(before)} → <b>{pointsOrDash(after)}</b>{' '}
      {difference !== 0 && (
        <Badge tone={difference > 0 ? 'good' : 'bad'}>
          {difference > 0 ? '+' : '−'}
          {short(Math.abs(difference))}
        </Badge>
      )}
    </>
  );
}
