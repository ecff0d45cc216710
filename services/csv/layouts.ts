import { CsvError, type Info, parse } from 'csv-parse/sync';
import { identifyingKeys, keyOf, knownKeys } from './headers.ts';
import type { Contents, Row } from './sheet.ts';

/** One way to see a file as a table: a sheet of a workbook, or a CSV file split at one separator. */
export interface Layout {
  sheet: string | null;
  header: Row;
  /** Whether the header has a column that could identify a student. */
  hasPeople: boolean;
  /** The rows below the header. */
  rows: Row[];
  /** Where a quotation mark swallows the rest of a CSV file. */
  openQuote: { line: number; text: string } | null;
}

const separators = [',', ';', '\t', '|', ':'];
const mostTitleRows = 30;

/** Removes invisible characters, and the quoting that spreadsheets and our own exports use to keep a cell as text. */
export const clean = (cell: string): string =>
  cell
    .normalize('NFC')
    .replace(/[\u200b\u2060\ufeff\u00ad\p{Bidi_Control}]/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^="(.*)"$/, '$1')
    .replace(/^'(?=[=+\-@\d])/, '');

const cleanRows = (rows: Row[]): Row[] =>
  rows.map(({ line, cells }) => ({ line, cells: cells.map(clean) })).filter(({ cells }) => cells.some(Boolean));

function splitAt(delimiter: string, text: string, mostRows?: number): Pick<Layout, 'rows' | 'openQuote'> {
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      to: mostRows,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
      ltrim: true,
      on_record(cells: string[], { lines }: Info) {
        rows.push({ line: lines, cells });
        return cells;
      },
    });
    return { rows: cleanRows(rows), openQuote: null };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser gives up at the end of the file, but the mistake is in the first row that it could not finish.
    const lines = text.split('\n');
    const index = lines.findIndex((line, at) => at >= (rows.at(-1)?.line ?? 0) && line.includes('"'));
    return { rows: cleanRows(rows), openQuote: { line: index + 1, text: lines[index] ?? '' } };
  }
}

/**
 * The layouts that a file may have, the likeliest first. The header is the row with the most known column titles, and
 * `given` are titles that the instructor named.
 */
export function layoutsOf(contents: Contents, given: string[]): Layout[] {
  const isGiven = (cell: string) => given.some((name) => clean(name) === cell);
  const hasPeople = ({ cells }: Row) => cells.some((cell) => identifyingKeys.has(keyOf(cell)) || isGiven(cell));
  function merit(row: Row): number {
    const known = row.cells.filter((cell) => knownKeys.has(keyOf(cell)) || isGiven(cell));
    return (Number(hasPeople(row)) + known.length) * 1000 + row.cells.filter(Boolean).length;
  }
  const ranked = <Each extends { header: Row }>(all: Each[]) => all.sort((a, b) => merit(b.header) - merit(a.header));
  const below = (header: Row, rows: Row[]) => ({
    header,
    hasPeople: hasPeople(header),
    rows: rows.filter(({ line }) => line > header.line),
  });

  if (typeof contents !== 'string') {
    const layouts = contents.flatMap((sheet): Layout[] => {
      const rows = cleanRows(sheet.rows);
      const [best] = ranked(rows.slice(0, mostTitleRows).map((header) => ({ header })));
      return best ? [{ sheet: sheet.name, ...below(best.header, rows), openQuote: null }] : [];
    });
    return ranked(layouts);
  }
  const text = contents.replace(/\r\n?/g, '\n');
  const [best] = ranked(
    separators.flatMap((separator) =>
      splitAt(separator, text, mostTitleRows).rows.map((header) => ({ separator, header })),
    ),
  );
  const { rows, openQuote } = splitAt(best?.separator ?? ',', text);
  return [{ sheet: null, ...below(best?.header ?? { line: 1, cells: [] }, rows), openQuote }];
}
