import type { ReactElement } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { rosterWords } from '../../../../core/messages/pages/roster.ts';
import { useWords } from '../../language.ts';
import { send } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { CsvImport } from '../ui/csv-import.tsx';
import { Input, Select } from '../ui/fields.tsx';
import { Person } from '../ui/person.tsx';
import { PointsChange } from '../ui/standing.tsx';
import { Table } from '../ui/table.tsx';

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
      fields={(columns) => (
        <>
          <Select name="markColumn" label={t('markColumn')} options={columns} />
          <Input
            name="outOf"
            label={t('outOf')}
            type="number"
            min={1}
            max={1000}
            step="any"
            required
            defaultValue={100}
          />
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
