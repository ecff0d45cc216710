import { CsvError, type Info, parse } from 'csv-parse/sync';
import type { Lang } from '../../core/language.ts';
import { type ImportMessage, importMessage } from '../../core/messages/service/imports.ts';
import { type Field, headerKeys, keyOf, knownKeys } from './headers.ts';

export interface Note {
  line: number;
  message: string;
}

export interface Row {
  line: number;
  cells: string[];
}

const delimiters = [',', ';', '\t', '|'];
const mostTitleRows = 20;

/** Removes invisible characters, and the quoting that spreadsheets and our own exports use to keep a cell as text. */
const clean = (cell: string): string =>
  cell
    .normalize('NFC')
    .replace(/[\u200b\u2060\ufeff\u00ad\p{Bidi_Control}]/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^="(.*)"$/, '$1')
    .replace(/^'(?=[=+\-@\d])/, '');

function rowsOf(text: string, delimiter: string, to?: number): Row[] {
  const options = {
    delimiter,
    to,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    info: true,
  };
  const records = parse(text, options) as unknown as { record: string[]; info: Info }[];
  return records
    .map(({ record, info }) => ({ line: info.lines, cells: record.map(clean) }))
    .filter(({ cells }) => cells.some(Boolean));
}

/** A parsed CSV file: its header, its rows, and the problems and skipped lines to report. */
export class Table {
  readonly problems: Note[] = [];
  readonly skipped: Note[] = [];
  readonly lang: Lang;
  header: Row = { line: 1, cells: [] };
  rows: Row[] = [];

  /**
   * Guesses the delimiter and the header row: the pair that yields the most known headers wins. `given` are headers
   * that the instructor named.
   */
  constructor(text: string, lang: Lang, given: (string | undefined)[]) {
    this.lang = lang;
    const isKnown = (cell: string) => knownKeys.has(keyOf(cell)) || given.some((name) => name && clean(name) === cell);
    const merit = ({ cells }: Row) => cells.filter(isKnown).length * 1000 + cells.filter(Boolean).length;
    try {
      const starts = delimiters.flatMap((delimiter) =>
        rowsOf(text, delimiter, mostTitleRows).map((row) => ({ delimiter, row })),
      );
      const [best] = starts.sort((a, b) => merit(b.row) - merit(a.row));
      if (!best) return;
      this.header = best.row;
      this.rows = rowsOf(text, best.delimiter).filter((row) => row.line > best.row.line && this.isAboutSomeone(row));
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      this.problem(Number(error.lines), 'malformed', error.message);
    }
  }

  private isAboutSomeone({ line, cells }: Row): boolean {
    const headers = this.header.cells;
    const filled = cells.filter(Boolean);
    const [first = ''] = filled;
    const isTitleOrTotal =
      cells.join() === headers.join() ||
      /^(#|-{3,}|(sub)?total(es|s)?\b|(promedio|average|mean|media)$|points possible$|puntos posibles$|manual posting$|student, test$|test student$|estudiante de prueba$)/i.test(
        first,
      ) ||
      (headers.length > 1 && cells.length === 1 && first.includes(' '));
    if (isTitleOrTotal) this.skip(line, 'not-a-student', first);
    else if (cells.slice(headers.findLastIndex(Boolean) + 1).some(Boolean)) this.problem(line, 'extra-cells');
    else return true;
    return false;
  }

  problem(line: number, key: ImportMessage, ...values: (string | number)[]): undefined {
    this.problems.push({ line, message: importMessage(this.lang, key, ...values) });
  }

  skip(line: number, key: ImportMessage, ...values: (string | number)[]): undefined {
    this.skipped.push({ line, message: importMessage(this.lang, key, ...values) });
  }

  /** The columns that could hold a field, the likeliest first. */
  columnsFor(field: Field): number[] {
    const keys = this.header.cells.map(keyOf);
    return headerKeys[field].flatMap((key) => (keys.includes(key) ? keys.indexOf(key) : []));
  }

  columnNamed(name: string): number | undefined {
    const index = this.header.cells.indexOf(clean(name));
    if (index < 0) this.problem(this.header.line, 'no-such-column', name);
    return index < 0 ? undefined : index;
  }

  /**
   * Picks the column of logins: the one that was named, or else the candidate that matches the most known people. Among
   * equals, a column with no empty cells wins.
   */
  loginColumn(
    named: string | undefined,
    candidates: number[],
    isKnown: (login: string) => boolean,
  ): number | undefined {
    if (named) return this.columnNamed(named);
    const count = (column: number, test: (cell: string) => boolean) =>
      this.rows.filter(({ cells }) => test(cells[column] ?? '')).length;
    const hasGaps = (column: number) => Number(count(column, Boolean) < this.rows.length);
    const [best] = candidates
      .filter((column) => this.rows.length === 0 || count(column, Boolean) > 0)
      .sort((a, b) => count(b, isKnown) - count(a, isKnown) || hasGaps(a) - hasGaps(b));
    if (best === undefined && this.problems.length === 0) this.problem(this.header.line, 'no-login-column');
    return best;
  }

  /** The part of a preview that all imports share. `columns` maps each field to the column that it was read from. */
  summary(columns: Record<string, number | undefined>): {
    headers: string[];
    columns: Record<string, string>;
    problems: Note[];
    skipped: Note[];
  } {
    const headers = this.header.cells;
    const used = Object.entries(columns).flatMap(([field, index]) =>
      index === undefined ? [] : [[field, headers[index] ?? ''] as const],
    );
    for (const name of new Set(used.map(([, header]) => header))) {
      if (headers.indexOf(name) !== headers.lastIndexOf(name)) this.problem(this.header.line, 'repeated-column', name);
    }
    if (this.rows.length === 0 && this.problems.length === 0) this.problem(this.header.line, 'no-rows');
    const byLine = (notes: Note[]) => notes.toSorted((a, b) => a.line - b.line);
    return {
      headers,
      columns: Object.fromEntries(used),
      problems: byLine(this.problems),
      skipped: byLine(this.skipped),
    };
  }
}
