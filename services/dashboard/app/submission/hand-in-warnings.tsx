import type { ReactNode } from 'react';
import type { RubricId } from '../../../../core/grade/grade.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import { Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import { useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';

/** The deadline can pass while the form is open, so the terms are read again this often. */
const refreshSeconds = 15;

/** What a hand-in made now would cost in each rubric: a penalty, the last attempt, or the grade that counts. */
export function HandInWarnings({ person, parts }: { person: number; parts: RubricId[] }): ReactNode {
  const t = useWords(submissionWords);
  const commonText = useWords(commonWords);
  const { slug } = useAssignment();
  const rules = useGet('/assignments/:slug', { slug }).data?.rules;
  const work = useGet('/assignments/:slug/students/:person', { slug, person }, () => refreshSeconds).data;
  if (!work || !rules) return null;

  const warnings = parts.flatMap((part) => {
    const { lateNow, attemptsAllowed, standing, attempts } = work[part];
    const { counted, attemptsUsed } = standing;
    const isChosen = counted?.by === 'student' || counted?.by === 'staff';
    const hasEarlier = attempts.some(({ status }) => status === 'graded' || status === 'pending');
    const replaces = hasEarlier && rules[part].counts !== 'best' && !isChosen;
    const sentences = [
      lateNow.daysLate > 0 && t('willBeLate', { days: lateNow.daysLate, percent: short(lateNow.penaltyPercent) }),
      attemptsAllowed === attemptsUsed + 1 && t('willBeLast'),
      replaces && (counted ? t('willReplace', { points: short(counted.points) }) : t('willReplaceUnseen')),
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
