import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { RubricId } from '../../../../core/grade/grade.ts';
import { assignmentWords } from '../../../../core/messages/pages/assignment.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import type { RubricProgress } from '../../../grades/students/contract.ts';
import type { SubmissionView } from '../../../submissions/contract.ts';
import { Badge } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { type Address, attemptPath } from '../submission/address.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { When } from '../ui/when.tsx';

interface Props {
  address: Address;
  view: SubmissionView;
}

function AttemptAt({
  part,
  view,
  progress,
}: {
  part: RubricId;
  view: SubmissionView;
  progress: RubricProgress;
}): ReactElement {
  const t = useWords(reviewWords);
  const assignmentText = useWords(assignmentWords);
  const { base } = useAssignment();
  const { attempts, standing } = progress;
  const counted = standing.counted?.basis === 'code' || standing.counted?.basis === 'report' ? standing.counted : null;
  const isShown = ({ submission, report }: { submission: string; report: number }) =>
    submission === view.id && (part === 'code' || report === view.gradedReport);
  const counts = counted !== null && isShown(counted);
  // A PDF that stays in the repository is listed under the submission that first brought it.
  const attempt = attempts.find((each) => (counts ? each.counts : isShown(each)));
  const lacksReport = part === 'profiling' && view.gradedReport === null;
  return (
    <>
      {attempt ? (
        <>
          <span>
            {t('attempt', { at: attempts.length - attempts.indexOf(attempt), total: attempts.length })} ·{' '}
            <When at={attempt.receivedAt} />
          </span>
          <Badge tone={counts ? 'good' : 'warn'}>{t(counts ? 'counts' : 'doesNotCount')}</Badge>
          {attempt.daysLate > 0 ? (
            <Badge tone="bad">
              {assignmentText('late', { days: attempt.daysLate, percent: short(attempt.penaltyPercent) })}
            </Badge>
          ) : (
            <Badge>{t('onTime')}</Badge>
          )}
        </>
      ) : (
        <span>{t(lacksReport ? 'noReportHere' : 'noAttemptHere')}</span>
      )}
      {counts && counted.penaltyPercent > 0 && <span>{t('afterPenalty', { points: short(counted.points) })}</span>}
      {counted && !counts && <Link to={`${base}/review/${attemptPath(counted)}`}>{t('openCounting')}</Link>}
    </>
  );
}

/** For each rubric: which attempt this is, whether it counts, how late it is, and who accepted it. */
export function AttemptSummary({ address, view }: Props): ReactElement {
  const t = useWords(reviewWords);
  const commonText = useWords(commonWords);
  const { slug, parts } = useAssignment();
  const student = useGet('/assignments/:slug/students/:person', { slug, person: view.authors[0]?.id ?? 0 }).data;
  return (
    <div className="row attempt-summary">
      {parts.map((part) => {
        const acceptance = view.acceptances[part];
        return (
          <div key={part} className="row">
            <b>{commonText(part)}:</b>
            {student && <AttemptAt part={part} view={view} progress={student[part]} />}
            {acceptance && (
              <>
                <Badge tone="good">{t('acceptedBy', { by: acceptance.by })}</Badge>
                <ConfirmButton
                  kind="quiet"
                  label={t('takeBackAcceptance')}
                  warning={t('takeBackAcceptanceWarning')}
                  run={() => send('DELETE', '/submissions/:id/accept', { ...address, rubric: part })}
                />
              </>
            )}
          </div>
        );
      })}
    </div>
  );
}
