import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { importActionWords, rosterWords } from '../../../../core/messages/pages/roster.ts';
import { Badge, Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { CsvImport } from '../ui/csv-import.tsx';
import { namesOf, Person } from '../ui/person.tsx';
import { Table } from '../ui/table.tsx';

const tones = { add: 'good', update: 'info', unchanged: 'plain' } as const;

export function RosterImport({ course }: { course: number }): ReactElement {
  const t = useWords(rosterWords);
  const commonText = useWords(commonWords);
  const effect = useWords(importActionWords);
  return (
    <CsvImport read={(upload) => send('POST', '/courses/:course/roster', { course }, upload)}>
      {({ rows, absent }) => (
        <>
          <div className="card flush">
            <Table
              label={t('preview')}
              rows={rows}
              keyOf={({ line }) => line}
              pageSize={6}
              columns={[
                { title: t('person'), cell: ({ name = null, login }) => <Person person={{ name, login }} /> },
                { title: commonText('email'), cell: ({ email }) => email },
                { title: t('section'), cell: ({ section }) => section },
                { title: commonText('team'), cell: ({ team }) => team },
                {
                  title: commonText('change'),
                  sortBy: ({ action }) => action,
                  cell: ({ action }) => <Badge tone={tones[action]}>{effect(action)}</Badge>,
                },
              ]}
            />
          </div>
          {absent.length > 0 && <Notice>{t('absent', { names: namesOf(absent) })}</Notice>}
        </>
      )}
    </CsvImport>
  );
}
