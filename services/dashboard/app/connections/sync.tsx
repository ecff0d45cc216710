import { Send } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { connectionWords, kindWords } from '../../../../core/messages/pages/connections.ts';
import { columnWords } from '../../../../core/messages/service/lms.ts';
import type { SyncRow } from '../../../connections/outbox/contract.ts';
import { Badge } from '../../grade/marks.tsx';
import { useLang, useWords } from '../../language.ts';
import { send, useGet } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { ActionButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Panel } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { When } from '../ui/when.tsx';
import { FaultText, PairForm } from './shared-fields.tsx';
import { WorksheetPanel } from './worksheet.tsx';

const tones = { failed: 'bad', withdrawn: 'warn', pending: 'info', sent: 'good' } as const;
const urgency = ({ state }: SyncRow): number => Object.keys(tones).indexOf(state);

export function SyncTab(): ReactElement {
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const name = useWords(kindWords);
  const columnName = useWords(columnWords);
  const { slug, base } = useAssignment();
  const { id: course, isInstructor } = useCourse();
  const { format } = new Intl.NumberFormat(useLang(), { maximumFractionDigits: 2 });
  const query = useGet('/assignments/:slug/sync', { slug }, (rows) =>
    rows.some(({ state }) => state === 'pending') ? 2 : 15,
  );
  const retry = (rows?: number[]) => () => send('POST', '/assignments/:slug/sync/retry', { slug }, { rows });
  const isBehind = query.data?.some(({ state }) => state === 'failed' || state === 'pending');
  function actions({ id, state, fault, connection, student }: SyncRow): ReactElement | null {
    if (!isInstructor || state === 'withdrawn') return null;
    if (fault?.code === 'unknown-there') {
      return (
        <DialogButton label={t('pair')}>
          <PairForm connection={connection} person={student.id} />
        </DialogButton>
      );
    }
    return (
      <ActionButton kind="quiet" label={state === 'sent' ? t('sendAgain') : commonText('retry')} run={retry([id])} />
    );
  }
  return (
    <div className="stack">
      <Panel
        title={t('sync')}
        help={t('syncHelp')}
        flush
        actions={isInstructor && isBehind && <ActionButton label={t('retryAll')} run={retry()} />}
      >
        <Loaded query={query}>
          {(rows) => (
            <Table
              label={t('sync')}
              rows={rows.toSorted((a, b) => urgency(a) - urgency(b))}
              keyOf={({ id }) => id}
              searchIn={({ student }) => `${student.name ?? ''} ${student.login}`}
              empty={
                <Empty icon={Send} title={t('syncEmpty')}>
                  {isInstructor && (
                    <Link className="button" to={`/courses/${course}/connections`}>
                      {t('connections')}
                    </Link>
                  )}
                </Empty>
              }
              columns={[
                {
                  title: commonText('student'),
                  cell: ({ student }) => (
                    <Link to={`${base}/students/${student.id}`}>{student.name ?? student.login}</Link>
                  ),
                  sortBy: ({ student }) => student.name ?? student.login,
                },
                {
                  title: t('target'),
                  cell: ({ kind, remoteName }) => [name(kind), remoteName].filter(Boolean).join(' · '),
                },
                {
                  title: t('grade'),
                  cell: ({ grade, commit }) =>
                    grade ? (
                      `${columnName(grade.column)}: ${format(grade.points)}/${format(grade.outOf)}`
                    ) : (
                      <code>{commit?.slice(0, 10)}</code>
                    ),
                },
                {
                  title: commonText('state'),
                  sortBy: urgency,
                  cell: ({ state, fault }) => (
                    <>
                      <Badge tone={tones[state]}>{t(state)}</Badge>{' '}
                      {state === 'withdrawn' ? t('withdrawnHelp') : fault && <FaultText fault={fault} />}
                    </>
                  ),
                },
                { title: commonText('date'), cell: ({ at }) => at && <When at={at} /> },
                { title: commonText('actions'), untitled: true, numeric: true, cell: actions },
              ]}
            />
          )}
        </Loaded>
      </Panel>
      {isInstructor && <WorksheetPanel />}
    </div>
  );
}
