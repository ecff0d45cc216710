import { CircleCheck, ServerOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { courseWords, queueWords } from '../../../../core/messages/pages/course.ts';
import type { QueueState } from '../../../queue/contract.ts';
import { Badge, Notice, type Tone } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { short } from '../../numbers.ts';
import { useGet } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { RunBadge } from '../submission/progress.tsx';
import { Page, Panel, Stat } from '../ui/page.tsx';
import { Person } from '../ui/person.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';
import { DeadLetterPanel } from './dead-letters.tsx';

const steps = ['checkout', 'build', 'examine', 'report', 'study'] as const;

const tones: Record<QueueState['workers'][number]['state'] | 'silent', Tone> = {
  checking: 'info',
  ready: 'good',
  unhealthy: 'bad',
  draining: 'warn',
  silent: 'bad',
};

function State({
  state: { queuesConnected, backlog, meanRunSeconds, workers, runs },
}: {
  state: QueueState;
}): ReactElement {
  const t = useWords(queueWords);
  const commonText = useWords(commonWords);
  const { isInstructor } = useCourse();
  return (
    <>
      {!queuesConnected && <Notice tone="bad">{t('disconnected')}</Notice>}
      {!workers.some(({ alive, lane, state }) => alive && lane && state !== 'unhealthy') && (
        <Notice tone="bad">{t('nobodyGrades')}</Notice>
      )}
      <div className="stack tight">
        <div className="stats">
          {steps.map((step) => (
            <Stat key={step} label={t(step)} value={backlog[step]} />
          ))}
        </div>
        <small>
          {t('backlog')} {meanRunSeconds !== null && t('mean', { seconds: short(meanRunSeconds, 1) })}
        </small>
      </div>
      <Panel title={t('workers')} flush>
        <Table
          label={t('workers')}
          rows={workers}
          keyOf={({ id }) => id}
          empty={<Empty icon={ServerOff} title={t('noWorkers')} />}
          columns={[
            {
              title: t('host'),
              cell: ({ host, gpu }) => (
                <>
                  {host}
                  {gpu && <small>{gpu}</small>}
                </>
              ),
            },
            {
              title: commonText('state'),
              cell: ({ alive, state, cause }) => (
                <>
                  <Badge tone={tones[alive ? state : 'silent']}>{t(alive ? state : 'silent')}</Badge>
                  {cause && <small>{cause}</small>}
                </>
              ),
            },
            {
              title: t('lane'),
              cell: ({ lane, architecture }) => (lane ? `${lane.toUpperCase()} · ${architecture}` : t('fetchesOnly')),
            },
            { title: t('slots'), numeric: true, cell: ({ slots }) => slots },
            { title: t('seen'), numeric: true, cell: ({ seenAt }) => <When at={seenAt} /> },
          ]}
        />
      </Panel>
      {isInstructor && <DeadLetterPanel />}
      <Panel title={t('runs')} flush>
        <Table
          label={t('runs')}
          rows={runs}
          keyOf={({ submission }) => submission}
          empty={<Empty icon={CircleCheck} title={t('idle')} />}
          columns={[
            {
              title: commonText('student'),
              cell: (run) => (
                <Person person={run.student} to={`/assignments/${run.assignment}/submissions/${run.submission}`} />
              ),
            },
            { title: t('assignment'), cell: ({ assignment }) => assignment },
            { title: commonText('state'), cell: ({ status, stage }) => <RunBadge status={status} stage={stage} /> },
            { title: t('since'), numeric: true, cell: ({ since }) => <When at={since} /> },
          ]}
        />
      </Panel>
    </>
  );
}

export function Queue(): ReactElement {
  const { id, name } = useCourse();
  return (
    <Page title={useWords(courseWords)('queue')} subtitle={name}>
      <Loaded query={useGet('/courses/:course/queue', { course: id }, () => 3)}>
        {(state) => <State state={state} />}
      </Loaded>
    </Page>
  );
}
