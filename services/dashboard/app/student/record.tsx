import { Printer } from 'lucide-react';
import type { ReactElement } from 'react';
import { useParams } from 'react-router';
import { pointsInTotal } from '../../../../core/grade/standing-schema.ts';
import { appealWords } from '../../../../core/messages/pages/appeals.ts';
import { assignmentWords } from '../../../../core/messages/pages/assignment.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { gradeWords } from '../../../../core/messages/pages/grade.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import type { GradeRecord } from '../../../grades/appeals/contract.ts';
import type { RubricProgress } from '../../../grades/students/contract.ts';
import { Claims } from '../../grade/claims.tsx';
import { Levels } from '../../grade/levels.tsx';
import { useWords } from '../../language.ts';
import { percent, short } from '../../numbers.ts';
import { EventTable } from '../appeals/audit.tsx';
import { RequestCard } from '../appeals/requests.tsx';
import { useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { withoutReviewMarks } from '../submission/accepted.ts';
import { Facts, Page, Panel } from '../ui/page.tsx';
import { nameOf } from '../ui/person.tsx';
import { pointsOrDash, StandingBadge } from '../ui/standing.tsx';
import { Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';

function Arithmetic({ record: { standing, grounds, otherShare, courseShare } }: { record: GradeRecord }): ReactElement {
  const t = useWords(appealWords);
  const commonText = useWords(commonWords);
  const assignmentText = useWords(assignmentWords);
  const { parts, totalName, whole } = useAssignment();
  const { total, other } = standing;
  const rows = [
    ...parts.map((part) => {
      const { counted, state } = standing[part].standing;
      return {
        title: commonText(part),
        state,
        earned: counted?.earned,
        penalty: counted?.penaltyPercent,
        points: counted?.points,
        inTotal: pointsInTotal({ counted }),
        share: grounds.find(({ rubric }) => rubric === part)?.share,
      };
    }),
    ...(other === null
      ? []
      : [
          {
            title: assignmentText('other', { whole }),
            state: null,
            earned: other,
            penalty: 0,
            points: other,
            inTotal: other,
            share: otherShare,
          },
        ]),
  ];
  return (
    <Panel title={t('arithmetic')} flush>
      <Table
        label={t('arithmetic')}
        rows={rows}
        keyOf={({ title }) => title}
        columns={[
          {
            title: commonText('rubric'),
            cell: ({ title, state }) => (
              <>
                <b>{title}</b> {state && <StandingBadge state={state} />}
              </>
            ),
          },
          { title: t('earned'), numeric: true, cell: ({ earned }) => pointsOrDash(earned) },
          { title: t('penalty'), numeric: true, cell: ({ penalty }) => (penalty ? `−${percent(penalty)}` : '–') },
          { title: commonText('points'), numeric: true, cell: ({ points }) => pointsOrDash(points) },
          {
            title: t('share'),
            numeric: true,
            cell: ({ share }) => (share === undefined ? '–' : `× ${percent(share)}`),
          },
          {
            title: t('contributes'),
            numeric: true,
            cell: ({ inTotal, share = 0 }) => <b>{short((inTotal * share) / 100)}</b>,
          },
        ]}
      />
      {total && (
        <p className="padded">
          <b>
            {t('total', {
              points: short(total.points),
              outOf: short(total.outOf),
              name: totalName,
            })}{' '}
            {courseShare > 0 && t('ofCourse', { share: courseShare, percent: short(total.coursePercent) })}
          </b>
        </p>
      )}
    </Panel>
  );
}

function GradeOrigin({
  grounds,
  progress,
}: {
  grounds: GradeRecord['grounds'][number];
  progress: RubricProgress;
}): ReactElement {
  const t = useWords(appealWords);
  const submissionText = useWords(submissionWords);
  const gradeText = useWords(gradeWords);
  const commonText = useWords(commonWords);
  const { rubric, evidence, report } = grounds;
  const grade = withoutReviewMarks(grounds.grade, () => progress.standing.counted?.accepted ?? false);
  const received = progress.standing.counted?.receivedAt;
  const tools = Object.entries({ warpgrade: grounds.graderVersion, ...evidence.tools }).map((pair) => pair.join(' '));
  return (
    <>
      <Panel title={t('grounds', { rubric: commonText(rubric) })}>
        <Facts
          facts={[
            [submissionText('repository'), grounds.repoUrl],
            [submissionText('commit'), <code key="commit">{grounds.commit ?? '–'}</code>],
            [
              gradeText('report'),
              report && (
                <>
                  {report.name} · <code>SHA-256 {report.sha256}</code>
                </>
              ),
            ],
            [submissionText('received'), received && <When at={received} exact />],
            [submissionText('due'), progress.dueAt && <When at={progress.dueAt} />],
            [t('scoredAt'), <When key="scored" at={grounds.scoredAt} exact />],
            [t('run'), grounds.run],
            [t('device'), `${evidence.device.name} (${evidence.device.architecture})`],
            [t('tools'), tools.join(', ')],
            [t('seed'), <code key="seed">{evidence.seed}</code>],
            [t('rubricDigest'), <code key="digest">{grounds.rubricDigest}</code>],
          ]}
        />
      </Panel>
      <Levels grade={{ ...grade, rubrics: grade.rubrics.filter(({ id }) => id === rubric) }} />
      {rubric === 'profiling' && grade.report && <Claims grade={grade} folded />}
    </>
  );
}

/** Everything behind one student's grade, laid out for paper. */
export function RecordPage(): ReactElement {
  const t = useWords(appealWords);
  const { slug, base } = useAssignment();
  const { person = '' } = useParams();
  return (
    <Loaded query={useGet('/assignments/:slug/students/:person/record', { slug, person })} fresh>
      {(record) => {
        const { assignment, standing, grounds, requests, events } = record;
        const { student } = standing;
        return (
          <Page
            title={`${t('record')}: ${nameOf(student)}`}
            back={{ to: `${base}/students/${person}`, label: nameOf(student) }}
            subtitle={
              <>
                {student.login} · {assignment.course.name} · {assignment.title} · {t('issued')}{' '}
                <When at={record.issuedAt} exact />
              </>
            }
            actions={
              <button type="button" className="button primary" onClick={() => window.print()}>
                <Printer aria-hidden /> {t('print')}
              </button>
            }
          >
            <Arithmetic record={record} />
            {grounds.map((each) => (
              <GradeOrigin key={each.rubric} grounds={each} progress={standing[each.rubric]} />
            ))}
            {requests.length > 0 && (
              <Panel title={t('requests')}>
                {requests.map((request) => (
                  <RequestCard key={request.id} request={request} />
                ))}
              </Panel>
            )}
            <Panel title={t('changes')} flush>
              <EventTable events={events} />
            </Panel>
          </Page>
        );
      }}
    </Loaded>
  );
}
