import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { RubricId } from '../../../../core/grade/grade.ts';
import { assignmentWords } from '../../../../core/messages/pages/assignment.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { gradeWords } from '../../../../core/messages/pages/grade.ts';
import { rulesWords } from '../../../../core/messages/pages/rules.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import type { StudentView } from '../../../grades/students/contract.ts';
import { Badge } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { attemptPath, reportPath, submissionPath } from '../submission/address.ts';
import { ActionButton } from '../ui/actions.tsx';
import { Facts, Panel } from '../ui/page.tsx';
import { Lateness, pointsOrDash, StandingBadge } from '../ui/standing.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';
import { HandInCode, HandInReport } from './hand-in.tsx';
import { ExtensionButton } from './staff-tools.tsx';

function Attempts({ work, part }: { work: StudentView; part: RubricId }): ReactElement {
  const t = useWords(submissionWords);
  const commonText = useWords(commonWords);
  const { slug, base } = useAssignment();
  const { isStaff } = useCourse();
  const { attempts, mayChoose, standing } = work[part];
  const choose = (submission: string | null, report = 0) =>
    send(
      'PUT',
      '/assignments/:slug/students/:person/choice',
      { slug, person: work.student.id },
      { rubric: part, submission, report },
    );
  const pathOf = ({ gradedIn, report }: (typeof attempts)[number]) =>
    part === 'code' ? submissionPath(gradedIn, work.profiling.standing) : reportPath(gradedIn, report);
  const mayUndo = mayChoose && (standing.counted?.by === 'student' || (isStaff && standing.counted?.by === 'staff'));
  return (
    <Table
      label={`${t('attempts')}: ${commonText(part)}`}
      rows={attempts}
      keyOf={(attempt) => attemptPath(attempt)}
      pageSize={10}
      columns={[
        {
          title: t('attempts'),
          cell: (attempt) => (
            <>
              <Link to={`${base}/submissions/${pathOf(attempt)}`}>
                <When at={attempt.receivedAt} />
              </Link>
              <Lateness late={attempt} />
            </>
          ),
        },
        {
          title: commonText('points'),
          numeric: true,
          cell: ({ status, earned }) =>
            status === 'graded' ? (
              pointsOrDash(earned)
            ) : (
              <Badge tone={status === 'pending' ? 'info' : 'bad'}>{t(status)}</Badge>
            ),
        },
        {
          title: t('counts'),
          untitled: true,
          numeric: true,
          cell: ({ counts, status, submission, report }) =>
            counts ? (
              <>
                <Badge tone="good">{t('counts')}</Badge>
                {mayUndo && <ActionButton kind="quiet" label={t('unchoose')} run={() => choose(null)} />}
              </>
            ) : (
              mayChoose &&
              status === 'graded' && (
                <ActionButton kind="quiet" label={t('choose')} run={() => choose(submission, report)} />
              )
            ),
        },
      ]}
    />
  );
}

/** One rubric for one student: the grade that counts, the terms, the way to hand in, and the attempts so far. */
export function RubricCard({ work, part }: { work: StudentView; part: RubricId }): ReactElement {
  const t = useWords(submissionWords);
  const commonText = useWords(commonWords);
  const gradeText = useWords(gradeWords);
  const assignmentText = useWords(assignmentWords);
  const rulesText = useWords(rulesWords);
  const { slug, base } = useAssignment();
  const { isInstructor } = useCourse();
  const rules = useGet('/assignments/:slug', { slug }).data?.rules[part];
  const { standing, dueAt, closesAt, attemptsAllowed, extension, attempts, open } = work[part];
  const { counted, attemptsUsed: used } = standing;
  return (
    <Panel title={commonText(part)} actions={<StandingBadge {...standing} />} flush>
      <div className="stack padded">
        {counted && (
          <div className="score">
            <div className="row spread">
              <p>
                <strong>{short(counted.points)}</strong>{' '}
                <span className="faint">{gradeText('outOf', { outOf: 100 })}</span>{' '}
                {counted.basis === 'measurements' && <Badge>{gradeText('estimated')}</Badge>}
              </p>
              <Link to={`${base}/submissions/${submissionPath(counted.submission, work.profiling.standing)}`}>
                {t('feedback')}
              </Link>
            </div>
            <Lateness late={counted} />
          </div>
        )}
        <Facts
          facts={[
            [t('due'), dueAt ? <When key="due" at={dueAt} /> : assignmentText('noDeadline')],
            [t('closes'), closesAt && <When at={closesAt} />],
            [
              t('attempts'),
              t(attemptsAllowed === null ? 'unlimited' : 'used', { used, allowed: attemptsAllowed ?? 0 }),
            ],
            [rulesText('counts'), rules && rulesText(rules.counts)],
            [t('penalty'), !!rules?.latePercentPerDay && t('perDay', { percent: rules.latePercentPerDay })],
            [t('extend'), extension && (extension.reason ?? t('granted'))],
          ]}
        />
        <div className="row">
          {part === 'code' ? <HandInCode work={work} /> : <HandInReport work={work} />}
          {isInstructor && <ExtensionButton work={work} part={part} />}
          {!open && <small>{t('closed')}</small>}
        </div>
      </div>
      {attempts.length > 0 && <Attempts work={work} part={part} />}
    </Panel>
  );
}
