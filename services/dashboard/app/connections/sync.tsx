import { Send } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { connectionWords, kindWords } from '../../../../core/messages/pages/connections.ts';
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
import { awaitsChoice, ChangedGrades, Points, settle } from './changed-grades.tsx';
import { FaultText, PairForm, useColumnName } from './shared-fields.tsx';
import { WorksheetPanel } from './worksheet.tsx';

const tones = {
  failed: 'bad',
  changed: 'warn',
  withdrawn: 'warn',
  pending: 'info',
  kept: 'plain',
  sent: 'good',
} as const;

function statusOf(row: SyncRow): keyof typeof tones {
  if (awaitsChoice(row)) return 'changed';
  return row.state === 'failed' && row.fault?.kept ? 'kept' : row.state;
}

const urgency = (row: SyncRow): number => Object.keys(tones).indexOf(statusOf(row));

function Status({ row }: { row: SyncRow }): ReactElement {
  const t = useWords(connectionWords);
  const status = statusOf(row);
  function reason(): ReactNode {
    if (status === 'withdrawn') return t('withdrawnHelp');
    if (row.fault?.found) return <Points {...row.fault.found} />;
    return row.fault && <FaultText fault={row.fault} />;
  }
  return (
    <>
      <Badge tone={tones[status]}>{t(status)}</Badge> {reason()}
    </>
  );
}

export function SyncTab(): ReactElement {
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const name = useWords(kindWords);
  const columnName = useColumnName();
  const { slug, base } = useAssignment();
  const { id: course, isInstructor } = useCourse();
  const { format } = new Intl.NumberFormat(useLang(), { maximumFractionDigits: 2 });
  const query = useGet('/assignments/:slug/sync', { slug }, (rows) =>
    rows.some(({ state }) => state === 'pending') ? 2 : 15,
  );
  const retry = (rows?: number[]) => () => send('POST', '/assignments/:slug/sync/retry', { slug }, { rows });
  const isBehind = query.data?.some((row) => ['failed', 'pending'].includes(statusOf(row)));
  const changed = query.data?.filter(awaitsChoice) ?? [];
  function actions(row: SyncRow): ReactElement | null {
    const { id, state, fault, connection, student } = row;
    if (!isInstructor || state === 'withdrawn' || awaitsChoice(row)) return null;
    if (fault?.kept) return <ActionButton kind="quiet" label={t('replace')} run={settle(slug, 'replace', [row])} />;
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
      {changed.length > 0 && <ChangedGrades rows={changed} />}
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
              stacks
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
                  cell: (row) => <Status row={row} />,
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
