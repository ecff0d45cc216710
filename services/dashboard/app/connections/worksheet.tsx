import { type ReactElement, useState } from 'react';
import { commonWords } from '../../../../core/messages/pages/common.ts';
import { connectionWords } from '../../../../core/messages/pages/connections.ts';
import type { Worksheet } from '../../../connections/outbox/contract.ts';
import { Badge, Notice } from '../../grade/marks.tsx';
import { useLang, useWords } from '../../language.ts';
import { saveBlob, send } from '../client/api.ts';
import { useAssignment } from '../client/scope.ts';
import { Input } from '../ui/fields.tsx';
import { type Entries, Form } from '../ui/form.tsx';
import { Panel } from '../ui/page.tsx';
import { Table } from '../ui/table.tsx';
import { ColumnSelect, columnIn } from './shared-fields.tsx';

export function WorksheetPanel(): ReactElement {
  const t = useWords(connectionWords);
  const commonText = useWords(commonWords);
  const lang = useLang();
  const { slug, hasReport } = useAssignment();
  const [rows, setRows] = useState<Worksheet['rows']>([]);
  const replacing = rows.filter(({ replaces }) => replaces !== null);
  async function fill(entries: Entries): Promise<void> {
    const file = entries.file('file');
    if (!file) return;
    const body = {
      file,
      column: columnIn(entries),
    };
    const filled = await send('POST', '/assignments/:slug/moodle-worksheet', { slug }, body);
    setRows(filled.rows);
    saveBlob(new Blob([filled.csv], { type: 'text/csv' }), `${slug}-moodle.csv`);
  }
  return (
    <Panel title={t('worksheet')} help={t('worksheetHelp')} flush>
      <div className="stack padded">
        <Form submit={t('fill')} send={fill} onChange={() => setRows([])}>
          <div className="fields">
            <Input name="file" label={t('file')} type="file" accept=".csv,text/csv" required />
            <ColumnSelect hasReport={hasReport} />
          </div>
        </Form>
        {replacing.length > 0 && <Notice tone="warn">{t('replacesSome', { count: replacing.length })}</Notice>}
      </div>
      {rows.length > 0 && (
        <Table
          label={t('worksheet')}
          rows={[...replacing, ...rows.filter(({ replaces }) => replaces === null)]}
          keyOf={({ row }) => row}
          columns={[
            { title: t('row'), cell: ({ row }) => row },
            { title: commonText('name'), cell: ({ name }) => name },
            {
              title: commonText('state'),
              cell: ({ outcome, replaces }) =>
                replaces === null ? (
                  <Badge tone={outcome === 'filled' ? 'good' : 'warn'}>{t(outcome)}</Badge>
                ) : (
                  <Badge tone="warn">{t('replaces', { grade: replaces })}</Badge>
                ),
              sortBy: ({ outcome }) => outcome,
            },
            { title: t('grade'), numeric: true, cell: ({ grade }) => grade?.toLocaleString(lang) },
          ]}
        />
      )}
    </Panel>
  );
}
