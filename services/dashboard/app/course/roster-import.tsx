import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { importActionWords, rosterFieldWords, rosterWords } from '../../../../core/messages/pages/roster.ts';
import type { RosterField, RosterImport as RosterPreview } from '../../../courses/roster/contract.ts';
import type { noColumn } from '../../../csv/schemas.ts';
import { Badge, Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { ColumnPicker, CsvImport } from '../ui/csv-import.tsx';
import type { Entries } from '../ui/form.tsx';
import { namesOf, Person } from '../ui/person.tsx';
import { Table } from '../ui/table.tsx';

const tones = { add: 'good', update: 'info', unchanged: 'plain' } as const;
const fields = Object.keys(rosterFieldWords) as RosterField[];
const none: typeof noColumn = '-';

const chosenColumns = (entries: Entries) =>
  Object.fromEntries(fields.map((field) => [`${field}Column`, entries.raw(`${field}Column`) || undefined]));

function ColumnPickers({ preview }: { preview: RosterPreview }): ReactElement {
  const t = useWords(rosterWords);
  const fieldText = useWords(rosterFieldWords);
  return (
    <details className="stack">
      <summary>{t('chooseColumns')}</summary>
      <div className="fields">
        {fields.map((field) => (
          <ColumnPicker
            key={field}
            field={field}
            label={fieldText(field)}
            preview={preview}
            more={[[none, t('noColumn')]]}
          />
        ))}
      </div>
    </details>
  );
}

function Effect({ row: { action, loginInFile, replaces } }: { row: RosterPreview['rows'][number] }): ReactElement {
  const t = useWords(rosterWords);
  const effect = useWords(importActionWords);
  const fieldText = useWords(rosterFieldWords);
  const notes = [
    ...(loginInFile ? [t('loginInFile', { login: loginInFile })] : []),
    ...replaces.map(({ field, before }) => t('replaces', { field: fieldText(field), before })),
  ];
  return (
    <>
      <Badge tone={tones[action]}>{effect(action)}</Badge>
      {notes.map((note) => (
        <div key={note}>
          <small>{note}</small>
        </div>
      ))}
    </>
  );
}

function Rows({ preview: { rows, absent } }: { preview: RosterPreview }): ReactElement {
  const t = useWords(rosterWords);
  const commonText = useWords(commonWords);
  const replacing = rows.filter(({ replaces }) => replaces.length > 0);
  return (
    <>
      {replacing.length > 0 && <Notice tone="warn">{t('replacing', { count: replacing.length })}</Notice>}
      <div className="card flush">
        <Table
          label={t('preview')}
          rows={[...replacing, ...rows.filter(({ replaces }) => replaces.length === 0)]}
          keyOf={({ line }) => line}
          pageSize={6}
          columns={[
            { title: t('person'), cell: ({ name = null, login }) => <Person person={{ name, login }} /> },
            { title: commonText('change'), sortBy: ({ action }) => action, cell: (row) => <Effect row={row} /> },
            { title: commonText('email'), cell: ({ email }) => email },
            { title: t('section'), cell: ({ section }) => section },
            { title: commonText('team'), cell: ({ team }) => team },
          ]}
        />
      </div>
      {absent.length > 0 && <Notice>{t('absent', { names: namesOf(absent) })}</Notice>}
    </>
  );
}

export function RosterImport({ course }: { course: number }): ReactElement {
  return (
    <CsvImport
      read={(upload, entries) =>
        send('POST', '/courses/:course/roster', { course }, { ...upload, ...chosenColumns(entries) })
      }
      moreFields={(preview) => <ColumnPickers preview={preview} />}
    >
      {(preview) => <Rows preview={preview} />}
    </CsvImport>
  );
}
