import { Download } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { assignmentWords, standingWords } from '../../../../core/messages/pages/assignment.ts';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { exportWords } from '../../../../core/messages/pages/roster.ts';
import type { ExportPreview, Missing } from '../../../grades/gradebook/contract.ts';
import { Notice } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { saveFile, urlOf, useGet } from '../client/api.ts';
import { useAssignment, useCourse } from '../client/scope.ts';
import { ActionButton } from '../ui/actions.tsx';
import type { Options } from '../ui/fields.tsx';
import { Checkbox, Select } from '../ui/fields.tsx';
import { namesOf, Person } from '../ui/person.tsx';
import { Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';

function DownloadButton({ label, url, name }: { label: string; url: string; name: string }): ReactElement {
  const { slug } = useAssignment();
  return <ActionButton label={label} worksWhileArchived icon={Download} run={() => saveFile(url, `${slug}-${name}`)} />;
}

function LeftOut({ preview: { exported, zeros, leftOut, lackOtherMark } }: { preview: ExportPreview }): ReactElement {
  const t = useWords(exportWords);
  const { whole } = useAssignment();
  const commonText = useWords(commonWords);
  const reasonText = useWords({ ...standingWords, 'not-due': exportWords.notDue });
  return (
    <>
      <p role="status">{t('exported', { count: exported, all: exported + leftOut.length })}</p>
      {lackOtherMark.length > 0 && (
        <Notice tone="warn">{t('lackOtherMark', { whole, names: namesOf(lackOtherMark) })}</Notice>
      )}
      {zeros.length > 0 && <Notice>{t('zeros', { names: namesOf(zeros) })}</Notice>}
      {leftOut.length > 0 && (
        <div className="card flush">
          <Table
            label={t('leftOut')}
            rows={leftOut}
            keyOf={({ student }) => student.id}
            pageSize={6}
            columns={[
              { title: t('leftOut'), cell: ({ student }) => <Person person={student} /> },
              {
                title: t('why'),
                cell: ({ reasons }) =>
                  reasons.map(({ rubric, reason }) => (
                    <div key={rubric}>
                      {commonText(rubric)}: {reasonText(reason)}
                    </div>
                  )),
              },
            ]}
          />
        </div>
      )}
    </>
  );
}

function LmsExports({ missing }: { missing: Missing }): ReactElement {
  const t = useWords(assignmentWords);
  const commonText = useWords(commonWords);
  const { slug, parts, totalName } = useAssignment();
  const [column, setColumn] = useState('total');
  const query = { slug, column, missing };
  const fileName = column === 'total' ? totalName.toLowerCase() : column;
  return (
    <div className="stack tight">
      <div>
        <h3>{t('forLms')}</h3>
        <small>{t('forLmsHelp')}</small>
      </div>
      <Select
        label={t('column')}
        value={column}
        onChange={(event) => setColumn(event.target.value)}
        options={[['total', totalName], ...parts.map((part): Options[number] => [part, commonText(part)])]}
      />
      <div className="row">
        <DownloadButton
          label="Moodle CSV"
          url={urlOf('/assignments/:slug/moodle.csv', query)}
          name={`${fileName}-moodle.csv`}
        />
        <DownloadButton
          label="Canvas CSV"
          url={urlOf('/assignments/:slug/canvas.csv', query)}
          name={`${fileName}-canvas.csv`}
        />
      </div>
      <Loaded query={useGet('/assignments/:slug/export-preview', query)}>
        {(preview) => <LeftOut preview={preview} />}
      </Loaded>
    </div>
  );
}

export function Exports(): ReactElement {
  const t = useWords({ ...assignmentWords, ...exportWords });
  const { slug } = useAssignment();
  const { isInstructor } = useCourse();
  const [missing, setMissing] = useState<Missing>('omit');
  const query = { slug, missing };
  return (
    <>
      <Checkbox
        label={t('zero')}
        help={t('zeroHelp')}
        checked={missing === 'zero'}
        onChange={(event) => setMissing(event.target.checked ? 'zero' : 'omit')}
      />
      <div className="stack tight">
        <div>
          <h3>{t('everything')}</h3>
          <small>{t('everythingHelp')}</small>
        </div>
        <div className="row">
          <DownloadButton
            label={t('workbook')}
            url={urlOf('/assignments/:slug/grades.xlsx', query)}
            name="grades.xlsx"
          />
          <DownloadButton
            label={t('excelCsv')}
            url={urlOf('/assignments/:slug/grades.csv', { ...query, for: 'excel' })}
            name="grades-excel.csv"
          />
          <DownloadButton label="Warpgrade CSV" url={urlOf('/assignments/:slug/grades.csv', query)} name="grades.csv" />
        </div>
      </div>
      {isInstructor && <LmsExports missing={missing} />}
    </>
  );
}
