import type { ReactElement, ReactNode } from 'react';
import type { Counted, StandingState } from '../../../../core/grade/standing-schema.ts';
import { assignmentWords, standingWords } from '../../../../core/messages/pages/assignment.ts';
import { Badge, type Tone } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';

export const rubricParts = ['code', 'profiling'] as const;

export const standingTones: Record<StandingState, Tone> = {
  released: 'good',
  held: 'info',
  'needs-review': 'warn',
  'awaiting-report': 'plain',
  pending: 'info',
  failed: 'bad',
  missing: 'plain',
};

export function StandingBadge({ state }: { state: StandingState }): ReactElement {
  return <Badge tone={standingTones[state]}>{useWords(standingWords)(state)}</Badge>;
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
