import { type ReactElement, type ReactNode, useState } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { connectionWords } from '../../../../core/messages/pages/connections.ts';
import type { FoundGrade } from '../../../connections/common/kinds.ts';
import type { Settlement, SyncRow } from '../../../connections/outbox/contract.ts';
import { useLang, useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { ActionButton } from '../ui/actions.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Form } from '../ui/form.tsx';
import { Panel } from '../ui/page.tsx';
import { Table } from '../ui/table.tsx';

/** Whether a grade waits for an instructor to choose between it and the one in the LMS. */
export const awaitsChoice = ({ state, fault }: SyncRow): boolean =>
  state === 'failed' && fault?.found !== undefined && !fault.kept;

export const settle = (slug: string, choice: Settlement['choice'], rows: SyncRow[]) => () =>
  send(
    'POST',
    '/assignments/:slug/sync/changed',
    { slug },
    { choice, rows: rows.map(({ id, fault }) => ({ id, found: fault?.found?.points ?? null })) },
  );

export function Points({ points, outOf }: FoundGrade): string {
  const t = useWords(connectionWords);
  const { format } = new Intl.NumberFormat(useLang(), { maximumFractionDigits: 2 });
  return points === null ? t('noGrade') : `${format(points)}/${format(outOf)}`;
}

/** Our grade on the LMS's scale, so that the two can be compared. */
function OurPoints({ row: { grade, fault } }: { row: SyncRow }): ReactElement | null {
  const outOf = fault?.found?.outOf;
  return grade && outOf ? <Points points={(grade.points * outOf) / grade.outOf} outOf={outOf} /> : null;
}

function ReplaceAll({ rows }: { rows: SyncRow[] }): ReactElement {
  const t = useWords(connectionWords);
  // A row that arrives behind the open dialog has not been seen, so it is not replaced.
  const [seen] = useState(rows);
  return (
    <Form submit={t('replaceAll')} send={settle(useAssignment().slug, 'replace', seen)}>
      <p>{t('replaceAllWarning', { count: seen.length })}</p>
    </Form>
  );
}

export function ChangedGrades({ rows }: { rows: SyncRow[] }): ReactElement {
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const { slug } = useAssignment();
  const { isInstructor } = useCourse();
  // Each button stands with the grade that it chooses, which keeps the table narrow enough for a phone.
  const choice = (row: SyncRow, name: Settlement['choice'], points: ReactNode) => (
    <div className="row">
      <span>{points}</span>
      {isInstructor && <ActionButton label={t(name)} run={settle(slug, name, [row])} />}
    </div>
  );
  return (
    <Panel
      title={t('changedTitle')}
      help={t('changedHelp')}
      flush
      actions={
        isInstructor &&
        rows.length > 1 && (
          <DialogButton label={t('replaceAll')}>
            <ReplaceAll rows={rows} />
          </DialogButton>
        )
      }
    >
      <Table
        label={t('changedTitle')}
        rows={rows}
        keyOf={({ id }) => id}
        columns={[
          {
            title: commonText('student'),
            cell: ({ student, remoteName }) => (
              <>
                {student.name ?? student.login}
                <br />
                <small>{remoteName}</small>
              </>
            ),
          },
          {
            title: t('inLms'),
            cell: (row) => choice(row, 'keep', row.fault?.found && <Points {...row.fault.found} />),
          },
          { title: t('inWarpgrade'), cell: (row) => choice(row, 'replace', <OurPoints row={row} />) },
        ]}
      />
    </Panel>
  );
}
