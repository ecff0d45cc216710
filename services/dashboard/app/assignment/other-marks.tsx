import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { rosterWords } from '../../../../core/messages/pages/roster.ts';
import type { MarksImport } from '../../../grades/gradebook/contract.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { ColumnPicker, CsvImport } from '../ui/csv-import.tsx';
import { Input } from '../ui/fields.tsx';
import { Person } from '../ui/person.tsx';
import { PointsChange } from '../ui/standing.tsx';
import { Table } from '../ui/table.tsx';

/** Marks out of 10 or 20 would pass for bad marks out of 100, so the instructor has to say which they are. */
function Scale({ preview }: { preview: MarksImport | null }): ReactElement {
  const t = useWords(rosterWords);
  const marks = preview?.rows.map(({ after }) => after) ?? [];
  const isInDoubt = preview?.scaleInFile === null && marks.length > 0 && Math.max(...marks) <= 20;
  return (
    <Input
      name="outOf"
      label={t('outOf')}
      help={t(isInDoubt ? 'outOfNeeded' : 'outOfHelp')}
      type="number"
      min={1}
      max={1000}
      step="any"
      required={isInDoubt}
      placeholder={isInDoubt ? '' : String(preview?.scaleInFile ?? 100)}
    />
  );
}

export function OtherMarksImport(): ReactElement {
  const t = useWords(rosterWords);
  const commonText = useWords(commonWords);
  const { slug } = useAssignment();
  return (
    <CsvImport
      read={(upload, entries) =>
        send(
          'POST',
          '/assignments/:slug/other-marks',
          { slug },
          {
            ...upload,
            markColumn: entries.raw('markColumn') || undefined,
            outOf: entries.number('outOf') || undefined,
          },
        )
      }
      fields={(preview) => (
        <>
          {preview && <ColumnPicker field="mark" label={t('markColumn')} preview={preview} />}
          <Scale preview={preview} />
        </>
      )}
    >
      {({ rows }) => (
        <div className="card flush">
          <Table
            label={t('preview')}
            rows={rows}
            keyOf={({ line }) => line}
            pageSize={6}
            columns={[
              { title: commonText('student'), cell: ({ student }) => <Person person={student} /> },
              {
                title: commonText('points'),
                numeric: true,
                cell: ({ before, after }) => <PointsChange before={before} after={after} />,
              },
            ]}
          />
        </div>
      )}
    </CsvImport>
  );
}
