import { GitCompareArrows } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { batchWords } from '../../../../core/messages/pages/batches.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { Badge } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { percent } from '../../numbers.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { ActionButton } from '../ui/actions.tsx';
import { Panel } from '../ui/page.tsx';
import { namesOf } from '../ui/person.tsx';
import { Empty, Loaded, Loading } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';

export function SimilarityTab(): ReactElement {
  const t = useWords(batchWords);
  const commonText = useWords(commonWords);
  const { slug, base } = useAssignment();
  const query = useGet('/assignments/:slug/similarity', { slug }, ({ batch }) => batch?.status === 'running' && 1);
  const running = query.data?.batch?.status === 'running';
  return (
    <Panel
      title={t('similarity')}
      help={t('informs')}
      flush
      actions={
        <ActionButton
          label={t('compare')}
          icon={GitCompareArrows}
          kind="primary"
          disabled={running}
          run={() => send('POST', '/assignments/:slug/similarity', { slug })}
        />
      }
    >
      <Loaded query={query}>
        {({ batch, pairs, leftOut }) =>
          running ? (
            <Loading />
          ) : (
            <>
              <Table
                label={t('similarity')}
                rows={pairs}
                keyOf={({ left, right }) => left.submission + right.submission}
                empty={
                  <Empty icon={GitCompareArrows} title={t(batch?.status === 'done' ? 'noPairs' : 'notCompared')} />
                }
                searchIn={({ left, right }) => namesOf([...left.authors, ...right.authors])}
                columns={[
                  { title: t('first'), cell: ({ left }) => namesOf(left.authors) },
                  { title: t('second'), cell: ({ right }) => namesOf(right.authors) },
                  {
                    title: t('alike'),
                    numeric: true,
                    sortBy: ({ similarity }) => similarity,
                    cell: ({ similarity }) => <b>{percent(100 * similarity)}</b>,
                  },
                  { title: t('passages'), numeric: true, cell: ({ matches }) => matches.length },
                  {
                    title: commonText('actions'),
                    untitled: true,
                    numeric: true,
                    cell: ({ left, right }) => (
                      <Link to={`${base}/similarity/${left.submission}/${right.submission}`}>{t('sideBySide')}</Link>
                    ),
                  },
                ]}
              />
              {batch && (
                <p className="row toolbar">
                  <small>
                    {t('compared')} <When at={batch.createdAt} />
                  </small>
                  {batch.status === 'failed' && <Badge tone="bad">{t('failed')}</Badge>}
                  {leftOut.length > 0 && <Badge tone="warn">{t('leftOut', { count: leftOut.length })}</Badge>}
                </p>
              )}
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
