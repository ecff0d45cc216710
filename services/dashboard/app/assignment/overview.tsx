import { scaleLinear } from 'd3-scale';
import { Inbox } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { StandingState } from '../../../../core/grade/standing-schema.ts';
import { assignmentWords, standingWords } from '../../../../core/messages/pages/assignment.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords } from '../../../../core/messages/pages/course.ts';
import { submissionWords } from '../../../../core/messages/pages/submission.ts';
import type { Distribution, Overview } from '../../../grades/gradebook/contract.ts';
import { across, Chart, NoChart, plot, ticksOf, upwards } from '../../charts/chart.tsx';
import { Badge, Prose } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import { useGet } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { queueEntriesOf } from '../review/queue-entries.ts';
import { Panel, Stat } from '../ui/page.tsx';
import { standingTones } from '../ui/standing.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { PackNotices } from './pack-notices.tsx';

function Histogram({ title, scores }: { title: string; scores: Distribution }): ReactElement {
  const t = useWords(assignmentWords);
  const commonText = useWords(commonWords);
  const { bins, count, mean, median } = scores;
  if (mean === null || median === null) return <NoChart title={title} why={t('noGrades')} />;
  const x = scaleLinear([0, 100], across);
  const y = scaleLinear([0, Math.max(...bins)], upwards).nice(4);
  const bars = bins.map((height, index) => ({ from: index * 10, height })).filter(({ height }) => height > 0);
  return (
    <Chart
      title={title}
      caption={t('centre', { count, mean: short(mean, 1), median: short(median, 1) })}
      x={{ title: commonText('points'), ticks: ticksOf(x.ticks(5), x) }}
      y={{ title: t('students'), ticks: ticksOf(y.ticks(4).filter(Number.isInteger), y) }}
    >
      {bars.map(({ from, height }) => (
        <rect
          key={from}
          className="bar"
          x={x(from) + 1}
          width={x(10) - x(0) - 2}
          y={y(height)}
          height={plot.bottom - y(height)}
        >
          <title>{`${from}–${from + 10}: ${height}`}</title>
        </rect>
      ))}
    </Chart>
  );
}

/** How many students are in each state. A repository that a student has to correct is no fault of the grader. */
function StateCounts({ scores: { states, notFetched } }: { scores: Distribution }): ReactElement {
  const t = useWords(submissionWords);
  const stateName = useWords(standingWords);
  const counts = (Object.keys(standingTones) as StandingState[]).flatMap((state) => {
    const tone = standingTones[state];
    if (state !== 'failed') return [{ tone, name: stateName(state), count: states[state] }];
    return [
      { tone, name: t('grader-fault'), count: states.failed - notFetched },
      { tone, name: t('notFetched'), count: notFetched },
    ];
  });
  return (
    <div className="row">
      {counts
        .filter(({ count }) => count > 0)
        .map(({ tone, name, count }) => (
          <Badge key={name} tone={tone}>
            {name}: {count}
          </Badge>
        ))}
    </div>
  );
}

function CommonFindings({ overview: { findings, code } }: { overview: Overview }): ReactElement {
  const t = useWords(assignmentWords);
  const { base } = useAssignment();
  const total = Math.max(code.count, ...findings.map(({ students }) => students));
  return (
    <Panel title={t('commonFindings')} help={t('commonFindingsHelp')}>
      {findings.length === 0 && <p className="faint">{t('noFindings')}</p>}
      <ol className="ranking">
        {findings.map((finding) => (
          <li key={finding.code}>
            <div>
              <div className="row spread">
                <code>{finding.code}</code>
                <b>{t('shareOfClass', { count: finding.students, total })}</b>
              </div>
              <svg className="meter" aria-hidden="true">
                <rect height="100%" width={`${(100 * finding.students) / total}%`} />
              </svg>
            </div>
            <small>
              <Prose text={finding.example} />{' '}
              <Link to={`${base}/submissions/${finding.submission}?tab=findings`}>{t('example')}</Link>
            </small>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

function Summary({ overview }: { overview: Overview }): ReactElement {
  const t = useWords(assignmentWords);
  const commonText = useWords(commonWords);
  const courseText = useWords(courseWords);
  const { id } = useCourse();
  const { slug, base, parts } = useAssignment();
  const waiting = queueEntriesOf(useGet('/assignments/:slug/review-queue', { slug }).data ?? []).length;
  if (overview.submissions === 0) {
    return (
      <div className="card">
        <Empty icon={Inbox} title={t('noSubmissions')} help={t('noSubmissionsHelp')}>
          <Link className="button" to={`/courses/${id}/roster`}>
            {courseText('roster')}
          </Link>
        </Empty>
      </div>
    );
  }
  return (
    <>
      <div className="stats">
        <Stat label={t('students')} value={overview.students} />
        <Stat label={t('submissions')} value={overview.submissions} />
        <Link className="tile" to={`${base}/review`}>
          <Stat label={t('toReview')} value={waiting} />
        </Link>
      </div>
      <div className="overview">
        <div className="stack">
          {parts.map((part) => (
            <Panel key={part} title={commonText(part)}>
              <Histogram title={t('distribution')} scores={overview[part]} />
              <StateCounts scores={overview[part]} />
            </Panel>
          ))}
        </div>
        <CommonFindings overview={overview} />
      </div>
    </>
  );
}

export function OverviewTab(): ReactElement {
  const { slug } = useAssignment();
  const query = useGet(
    '/assignments/:slug/overview',
    { slug },
    ({ code, profiling }) => code.states.pending + profiling.states.pending > 0 && 5,
  );
  return (
    <>
      {useCourse().isInstructor && <PackNotices />}
      <Loaded query={query}>{(overview) => <Summary overview={overview} />}</Loaded>
    </>
  );
}
