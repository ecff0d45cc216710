import { CheckCheck, Cpu, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { reviewReasonWords } from '../../../../core/messages/pages/assignment.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { reviewWords } from '../../../../core/messages/pages/review.ts';
import type { ReviewItem } from '../../../grades/gradebook/contract.ts';
import type { Tone } from '../../grade/marks.tsx';
import { Badge } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { ConfirmButton } from '../ui/actions.tsx';
import { Panel } from '../ui/page.tsx';
import { namesOf } from '../ui/person.tsx';
import { pointsOrDash } from '../ui/standing.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { entryPath, type QueueEntry, queueEntriesOf } from './queue-entries.ts';

function toneOf({ reason, request }: Pick<ReviewItem, 'reason' | 'request'>): Tone {
  if (reason === 'grader-fault') return 'bad';
  return request === null ? 'warn' : 'info';
}

export function Reasons({ items }: { items: ReviewItem[] }): ReactElement {
  const commonText = useWords(commonWords);
  const why = useWords(reviewReasonWords);
  return (
    <span className="row">
      {items.map(({ rubric, reason, request }) => (
        <Badge key={`${rubric} ${reason} ${request}`} tone={toneOf({ reason, request })}>
          {commonText(rubric)}: {why(reason)}
        </Badge>
      ))}
    </span>
  );
}

export function ReviewQueue(): ReactElement {
  const t = useWords(reviewWords);
  const commonText = useWords(commonWords);
  const { slug, base, parts } = useAssignment();
  const { isInstructor } = useCourse();
  const query = useGet('/assignments/:slug/review-queue', { slug }, () => 5);
  const entries = queueEntriesOf(query.data ?? []);
  const actions = entries[0] && (
    <>
      {isInstructor && query.data?.some(({ reason }) => reason === 'provisional') && (
        <ConfirmButton
          label={t('rerun')}
          icon={Cpu}
          warning={t('rerunWarning')}
          run={() => send('POST', '/assignments/:slug/rerun-on-gpu', { slug }, {})}
        />
      )}
      {isInstructor && (
        <ConfirmButton
          label={t('acceptAll')}
          icon={CheckCheck}
          warning={t('acceptAllWarning')}
          run={() => send('POST', '/assignments/:slug/accept', { slug }, {})}
        />
      )}
      <Link className="button primary" to={`${base}/review/${entryPath(entries[0])}`}>
        <Play aria-hidden /> {t('start')}
      </Link>
    </>
  );
  return (
    <Panel title={t('queue')} help={t('queueHelp')} actions={actions} flush>
      <Loaded query={query}>
        {() => (
          <Table
            label={t('queue')}
            rows={entries}
            keyOf={entryPath}
            empty={<Empty icon={CheckCheck} title={t('nothing')} help={t('nothingHelp')} />}
            columns={[
              {
                title: commonText('student'),
                cell: (entry) => <Link to={`${base}/review/${entryPath(entry)}`}>{namesOf(entry.students)}</Link>,
              },
              { title: t('why'), cell: ({ items }) => <Reasons items={items} /> },
              ...parts.map(
                (part): Column<QueueEntry> => ({
                  title: commonText(part),
                  numeric: true,
                  cell: ({ items }) => pointsOrDash(items.find(({ rubric }) => rubric === part)?.points),
                }),
              ),
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
