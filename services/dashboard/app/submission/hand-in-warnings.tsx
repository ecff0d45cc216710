import type { ReactNode } from 'react';
import { type HandInCost, handInCost } from '../../../../core/course/hand-in-cost.ts';
import type { RubricId } from '../../../../core/grade/grade.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import { Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import { useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import type { Address } from './address.ts';

/** The deadline can pass while the form is open, so the terms are read again this often. */
const refreshSeconds = 15;

function Warnings({ costs }: { costs: (HandInCost & { part: RubricId })[] }): ReactNode {
  const t = useWords(submissionWords);
  const commonText = useWords(commonWords);
  const warnings = costs.flatMap(({ part, daysLate, penaltyPercent, isLast, replaces, pointsNow }) => {
    const sentences = [
      daysLate > 0 && t('willBeLate', { days: daysLate, percent: short(penaltyPercent) }),
      isLast && t('willBeLast'),
      replaces && (pointsNow === null ? t('willReplaceUnseen') : t('willReplace', { points: short(pointsNow) })),
    ].filter(Boolean);
    return sentences.length > 0 ? [{ part, text: sentences.join(' ') }] : [];
  });
  return (
    warnings.length > 0 && (
      <Notice tone="warn">
        {warnings.map(({ part, text }) => (
          <p key={part}>
            <b>{commonText(part)}.</b> {text}
          </p>
        ))}
      </Notice>
    )
  );
}

/** What a hand-in made now would cost in each rubric: a penalty, the last attempt, or the grade that counts. */
export function HandInWarnings({ person, parts }: { person: number; parts: RubricId[] }): ReactNode {
  const { slug } = useAssignment();
  const rules = useGet('/assignments/:slug', { slug }).data?.rules;
  const work = useGet('/assignments/:slug/students/:person', { slug, person }, () => refreshSeconds).data;
  return work && rules && <Warnings costs={parts.map((part) => ({ part, ...handInCost(work[part], rules[part]) }))} />;
}

/** The same for a report alone, which a reader with only a status URL can hand in too. */
export function ReportWarnings({ address: { id, statusKey } }: { address: Address }): ReactNode {
  const cost = useGet('/submissions/:id/report-cost', { id, statusKey }, () => refreshSeconds).data;
  return cost && <Warnings costs={[{ part: 'profiling', ...cost }]} />;
}
