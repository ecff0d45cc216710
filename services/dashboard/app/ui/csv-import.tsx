import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import { rosterWords } from '../../../../core/messages/pages/roster.ts';
import type { CsvPreview } from '../../../csv/schemas.ts';
import { Notice, type Tone } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { useAction } from '../client/api.ts';
import { Input, type Options, Select } from './fields.tsx';
import { type Entries, entriesOf, Form } from './form.tsx';
import { Loading, Problem } from './states.tsx';

interface Upload {
  file: File;
  sheet: string | undefined;
  loginColumn: string | undefined;
  apply: boolean;
  revision: string | undefined;
}

interface Props<Result> {
  read(upload: Upload, entries: Entries): Promise<Result>;
  /** More fields, given the latest preview of the file. */
  fields?(preview: Result | null): ReactNode;
  /** Fields that go below those, at the full width. */
  moreFields?(preview: Result): ReactNode;
  children(result: Result): ReactNode;
}

function Lines({ tone, title, lines }: { tone: Tone; title: string; lines: CsvPreview['problems'] }): ReactNode {
  const t = useWords(rosterWords);
  return (
    lines.length > 0 && (
      <Notice tone={tone}>
        <b>{title}</b>
        <ul>
          {lines.map(({ line, message }) => (
            <li key={`${line} ${message}`}>
              {t('line', { line })}: {message}
            </li>
          ))}
        </ul>
      </Notice>
    )
  );
}

interface ColumnPickerProps {
  field: string;
  label: string;
  preview: CsvPreview;
  /** Choices that are not columns. */
  more?: Options;
}

/** Chooses the column that a field is read from. Until one is chosen, it shows which the service took. */
export function ColumnPicker({ field, label, preview, more = [] }: ColumnPickerProps): ReactElement {
  const t = useWords(rosterWords);
  const [chosen, setChosen] = useState('');
  const headers = [...new Set(preview.headers)].filter(Boolean);
  const automatic = chosen ? t('automatic') : t('automaticIs', { choice: preview.columns[field] ?? '—' });
  return (
    <Select
      name={`${field}Column`}
      label={label}
      value={chosen}
      onChange={(event) => setChosen(event.target.value)}
      options={[['', automatic], ...more, ...headers.map((header): Options[number] => [header, header])]}
    />
  );
}

/** Previews a file whenever it or a setting changes, and applies it only on request. */
export function CsvImport<Result extends CsvPreview & { rows: unknown[] }>({
  read,
  fields,
  moreFields,
  children,
}: Props<Result>): ReactElement {
  const t = useWords(rosterWords);
  const previewed = useRef({ file: null as File | null, sheet: '' });
  // The pickers are made from these, so that they stay on screen while the next preview is on its way.
  const [latest, setLatest] = useState<Result | null>(null);
  const [sheets, setSheets] = useState<string[]>([]);
  async function upload(entries: Entries, revision?: string): Promise<Result | null> {
    const file = entries.file('file');
    const chosen = { sheet: entries.raw('sheet') || undefined, loginColumn: entries.raw('loginColumn') || undefined };
    return file && read({ file, ...chosen, apply: revision !== undefined, revision }, entries);
  }
  const preview = useAction((entries: Entries) => upload(entries));
  function showPreview(form: HTMLFormElement): void {
    const entries = entriesOf(form);
    const file = entries.file('file');
    const isNewFile = file !== previewed.current.file;
    const sheet = isNewFile ? '' : entries.raw('sheet');
    const isNewTable = isNewFile || sheet !== previewed.current.sheet;
    previewed.current = { file, sheet };
    // What was chosen for another file or sheet no longer applies.
    if (isNewFile) setSheets([]);
    if (isNewTable) setLatest(null);
    preview.mutate(isNewTable ? { ...entries, raw: (name) => (name === 'sheet' ? sheet : '') } : entries, {
      onSuccess(answer) {
        setLatest(answer);
        setSheets(answer?.sheets ?? []);
      },
    });
  }
  const result = preview.data;
  const sheetOptions: Options = [['', t('automatic')], ...sheets.map((name): Options[number] => [name, name])];
  return (
    <Form
      submit={t('apply', { count: result?.rows.length ?? 0 })}
      disabled={!result?.rows.length || result.problems.length > 0}
      send={(entries) => upload(entries, result?.revision)}
      onChange={showPreview}
    >
      <Input
        name="file"
        label={t('file')}
        help={t('fileHelp')}
        type="file"
        accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,text/csv"
        required
      />
      <div className="fields">
        {sheets.length > 1 && <Select name="sheet" label={t('sheet')} options={sheetOptions} />}
        {latest && <ColumnPicker field="login" label={t('loginColumn')} preview={latest} />}
        {fields?.(latest)}
      </div>
      {latest && moreFields?.(latest)}
      {preview.isPending && <Loading />}
      <Problem error={preview.error} />
      {result && (
        <>
          <Lines tone="bad" title={t('problems')} lines={result.problems} />
          {result.unused.length > 0 && <Notice>{t('unused', { names: result.unused.join(', ') })}</Notice>}
          <Lines tone="plain" title={t('skipped')} lines={result.skipped} />
          {result.rows.length > 0 && children(result)}
        </>
      )}
    </Form>
  );
}
