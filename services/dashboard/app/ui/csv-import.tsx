import { type ReactElement, type ReactNode, useState } from 'react';
import { rosterWords } from '../../../../core/messages/pages/roster.ts';
import type { RosterImport } from '../../../courses/roster/contract.ts';
import { Notice, type Tone } from '../../grade/marks.tsx';
import { useWords } from '../../language.ts';
import { useAction } from '../client/api.ts';
import { Input, type Options, Select } from './fields.tsx';
import { type Entries, entriesOf, Form } from './form.tsx';
import { Loading, Problem } from './states.tsx';

const encodings = ['utf-8', 'windows-1252', 'utf-16le'] as const;

type CsvPreview = Pick<RosterImport, 'headers' | 'problems' | 'skipped'> & { rows: unknown[] };

interface Upload {
  file: File;
  encoding: (typeof encodings)[number];
  loginColumn: string | undefined;
  apply: boolean;
}

interface Props<Result> {
  read(upload: Upload, entries: Entries): Promise<Result>;
  /** More fields, given the file's columns to choose among. */
  fields?(columns: Options): ReactNode;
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

/** Previews a file whenever it or a setting changes, and applies it only on request. */
export function CsvImport<Result extends CsvPreview>({ read, fields, children }: Props<Result>): ReactElement {
  const t = useWords(rosterWords);
  const [headers, setHeaders] = useState<string[]>([]);
  const upload = async (entries: Entries, apply: boolean): Promise<Result | null> => {
    const file = entries.file('file');
    const encoding = encodings.find((each) => each === entries.text('encoding')) ?? 'utf-8';
    const result =
      file && (await read({ file, encoding, loginColumn: entries.raw('loginColumn') || undefined, apply }, entries));
    setHeaders(result?.headers ?? []);
    return result;
  };
  const preview = useAction((entries: Entries) => upload(entries, false));
  const result = preview.data;
  const columns: Options = [
    ['', t('automatic')],
    ...[...new Set(headers)].filter(Boolean).map((header): Options[number] => [header, header]),
  ];
  return (
    <Form
      submit={t('apply', { count: result?.rows.length ?? 0 })}
      disabled={!result?.rows.length || result.problems.length > 0}
      send={(entries) => upload(entries, true)}
      onChange={(form) => preview.mutate(entriesOf(form))}
    >
      <Input name="file" label={t('file')} type="file" accept=".csv,.tsv,.txt,text/csv" required />
      <div className="fields">
        <Select name="loginColumn" label={t('loginColumn')} options={columns} />
        <Select
          name="encoding"
          label={t('encoding')}
          help={t('encodingHelp')}
          options={encodings.map((name) => [name, name.toUpperCase()])}
        />
        {fields?.(columns)}
      </div>
      {preview.isPending && <Loading />}
      <Problem error={preview.error} />
      {result && (
        <>
          <Lines tone="bad" title={t('problems')} lines={result.problems} />
          <Lines tone="plain" title={t('skipped')} lines={result.skipped} />
          {result.rows.length > 0 && children(result)}
        </>
      )}
    </Form>
  );
}
