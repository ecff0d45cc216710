import { CircleCheck, RotateCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { deadLetterWords } from '../../../../core/messages/pages/course.ts';
import { useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useCourse } from '../client/scope.ts';
import { ActionButton } from '../ui/actions.tsx';
import { Panel } from '../ui/page.tsx';
import { Person } from '../ui/person.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';

export function DeadLetterPanel(): ReactElement {
  const t = useWords(deadLetterWords);
  const commonText = useWords(commonWords);
  const { id: course } = useCourse();
  const query = useGet('/courses/:course/dead-letters', { course }, () => 10);
  const { total = 0, letters = [] } = query.data ?? {};
  return (
    <Panel
      title={t('title')}
      help={
        <>
          {t('help')} {total > letters.length && t('shown', { shown: letters.length, total })}
        </>
      }
      flush
      actions={
        <ActionButton
          label={t('retryAll')}
          icon={RotateCw}
          disabled={total === 0}
          run={() => send('POST', '/courses/:course/dead-letters/retry', { course })}
        />
      }
    >
      <Loaded query={query}>
        {() => (
          <Table
            label={t('title')}
            rows={letters}
            keyOf={({ kind, id }) => `${kind}-${id}`}
            empty={<Empty icon={CircleCheck} title={t('none')} />}
            columns={[
              {
                title: commonText('student'),
                cell: ({ student, assignment, submission }) =>
                  student ? (
                    <Person person={student} to={`/assignments/${assignment}/submissions/${submission}`} />
                  ) : (
                    t('wholeClass')
                  ),
              },
              {
                title: t('work'),
                cell: ({ step, assignment }) => (
                  <>
                    {t(step)}
                    <small>{assignment}</small>
                  </>
                ),
              },
              { title: t('cause'), cell: ({ cause }) => cause },
              { title: t('when'), numeric: true, cell: ({ failedAt }) => <When at={failedAt} /> },
              {
                title: commonText('actions'),
                untitled: true,
                numeric: true,
                cell: ({ kind, id }) => (
                  <ActionButton
                    label={t('retry')}
                    run={() =>
                      send('POST', '/courses/:course/dead-letters/:kind/:letter/retry', { course, kind, letter: id })
                    }
                  />
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}
