import { type ReactElement, type ReactNode, useContext } from 'react';
import { labels } from '../../../../core/messages/grade/labels.ts';
import { assignmentWords } from '../../../../core/messages/pages/assignment.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import type { SubmissionView } from '../../../submissions/contract.ts';
import { Notice, Prose } from '../../grade/marks.tsx';
import { ReaderIsStaff } from '../../grade/reader.ts';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import { urlOf } from '../client/api.ts';
import { Facts } from '../ui/page.tsx';
import { When } from '../ui/when.tsx';
import { withoutReviewMarks } from './accepted.ts';
import type { Address } from './address.ts';
import { Feedback } from './feedback.tsx';
import { LiveProgress, RunBadge } from './progress.tsx';
import { shownReport } from './report-pane.tsx';
import { RunError } from './run-error.tsx';

/** Everything about a submission that looks the same with an account and without one. */
export function SubmissionBody({
  address,
  view,
  children,
}: {
  address: Address;
  view: SubmissionView;
  children?: ReactNode;
}): ReactElement {
  const t = useWords(submissionWords);
  const commonText = useWords(commonWords);
  const assignmentText = useWords(assignmentWords);
  const label = useWords(labels);
  const { grade, late, acceptance, error } = view;
  const isStaff = useContext(ReaderIsStaff);
  const notFinal = isStaff ? 'notFinalForStaff' : 'notFinal';
  const notices = [
    ...view.notices,
    ...(grade?.needsReview && !acceptance ? [label(notFinal)] : []),
    ...(
      [
        ['code', late],
        ['profiling', shownReport(view)?.late],
      ] as const
    ).flatMap(([part, by]) =>
      by?.daysLate
        ? `${commonText(part)}. ${assignmentText('late', { days: by.daysLate, percent: short(by.penaltyPercent) })}. ${t('beforePenalty')}`
        : [],
    ),
  ];
  return (
    <>
      <Facts
        facts={[
          [commonText('state'), <RunBadge key="state" status={view.status} />],
          [t('received'), <When key="received" at={view.receivedAt} />],
          [t(view.uploadName ? 'uploaded' : 'repository'), view.uploadName ?? view.repoUrl],
          [t(view.branch ? 'branch' : 'askedRef'), view.branch ?? view.ref],
          [
            t(view.uploadName ? 'digest' : 'commit'),
            view.commit && <code title={view.commit}>{view.commit.slice(0, 10)}</code>,
          ],
          [t('acceptedBy'), acceptance?.by],
        ]}
      />
      <RunError error={error} />
      {error && view.uploadName && view.commit === null && isStaff && (
        <p>
          <a href={urlOf('/submissions/:id/upload', { id: view.id })}>{t('downloadUpload')}</a>
        </p>
      )}
      {notices.length > 0 && (
        <Notice>
          {[...new Set(notices)].map((notice) => (
            <p key={notice}>
              <Prose text={notice} />
            </p>
          ))}
        </Notice>
      )}
      {children}
      <LiveProgress view={view} />
      {grade && (
        <Feedback
          address={address}
          view={view}
          grade={withoutReviewMarks(grade, (part) => view.acceptances[part] !== null)}
        />
      )}
    </>
  );
}
