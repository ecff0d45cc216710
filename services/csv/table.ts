import type { Lang } from '../../core/language.ts';
import { type ImportMessage, importMessage } from '../../core/messages/service/spreadsheets.ts';
import { type Field, headerKeys, keyOf } from './headers.ts';
import { clean, type Layout, layoutsOf } from './layouts.ts';
import { type CsvPreview, noColumn } from './schemas.ts';
import type { Contents, Row } from './sheet.ts';

export interface Note {
  line: number;
  message: string;
}

interface TableOptions {
  lang: Lang;
  sheet?: string | undefined;
}

/** How the rows begin that people and LMSs put among the students: comments, rules, sums and made-up students. */
const notAStudent = new RegExp(
  '^(#|-{3,}|```|(sub)?total(es|s)?\\b|(promedio|average|mean|media|overall average|promedio general|points possible|' +
    'puntos posibles|manual posting|publicación manual|student, test|test student|estudiante de prueba|' +
    'prueba, estudiante de):?$)',
  'i',
);

const nameKeys = new Set([headerKeys.student, headerKeys.name, headerKeys.firstName, headerKeys.lastName].flat());

/** What is left of a letter that was decoded wrongly: a replacement mark, or UTF-8 that was read as Windows-1252. */
const garbled = /\ufffd|Ã[\u0080-\u00bf‘“‰šœ]/;

/** An uploaded file as a table: its header, its rows, and the problems and skipped lines to report. */
export class Table {
  readonly problems: Note[] = [];
  readonly skipped: Note[] = [];
  readonly lang: Lang;
  readonly header: Row;
  /** The rows that are about someone. */
  readonly rows: Row[];
  /** The rows below the header that are about no student, such as Canvas's "Points Possible". */
  readonly otherRows: Row[] = [];
  private readonly sheet: string | null;
  private readonly sheets: string[];

  /** `given` are the headers that the instructor named. */
  constructor(contents: Contents, { lang, sheet }: TableOptions, given: (string | undefined)[]) {
    this.lang = lang;
    const layouts = layoutsOf(
      contents,
      given.flatMap((name) => (name && name !== noColumn ? name : [])),
    );
    const layout = layouts.find((each) => each.sheet === sheet) ?? layouts[0];
    this.sheet = layout?.sheet ?? null;
    this.sheets = layouts.flatMap((each) => each.sheet ?? []);
    this.header = layout?.header ?? { line: 1, cells: [] };
    this.checkSheet(layouts, sheet);
    if (layout?.openQuote) this.problem(layout.openQuote.line, 'open-quote', layout.openQuote.text);
    this.rows = layout?.rows.filter((row) => this.isAboutSomeone(row)) ?? [];
  }

  private checkSheet(layouts: Layout[], named: string | undefined): void {
    const withPeople = layouts.filter(({ hasPeople, rows }) => hasPeople && rows.length > 0).map(({ sheet }) => sheet);
    if (named && named !== this.sheet) this.problem(this.header.line, 'no-such-sheet', named);
    if (!named && withPeople.length > 1) this.problem(this.header.line, 'several-sheets', withPeople.join(', '));
  }

  /** A few words alone in a row are a remark, unless they could be the name of a student whose login is missing. */
  private isRemark({ cells }: Row): boolean {
    const [text = '', second] = cells.filter(Boolean);
    const headers = this.header.cells;
    if (second !== undefined || !text.includes(' ') || headers.filter(Boolean).length < 2) return false;
    const isUnderNames = nameKeys.has(keyOf(headers[cells.indexOf(text)] ?? ''));
    return !isUnderNames || /[\d:]|\.$/.test(text) || (this.sheet === null && cells.length === 1);
  }

  private isAboutSomeone(row: Row): boolean {
    const { line, cells } = row;
    const headers = this.header.cells;
    const first = cells.find(Boolean) ?? '';
    const extra = cells.slice(headers.findLastIndex(Boolean) + 1).find(Boolean);
    if (cells.join() === headers.join() || notAStudent.test(first) || this.isRemark(row)) {
      this.otherRows.push(row);
      this.skip(line, 'not-a-student', first);
      return false;
    }
    // In a CSV file, a cell beyond the header means that a separator inside a value has shifted the others.
    if (extra && this.sheet === null) {
      this.problem(line, 'extra-cells', extra);
      return false;
    }
    return true;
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

  /** Canvas's gradebook begins with the name and with an id that only Canvas knows. */
  get isFromCanvas(): boolean {
    const [first, second] = this.header.cells.map(keyOf);
    const hasSection = this.header.cells.some((header) => /^(section|seccion)$/.test(keyOf(header)));
    return (first === 'student' || first === 'estudiante') && second === 'id' && hasSection;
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
    const { line, cells: headers } = this.header;
    if (named) {
      // Taking a student's row for the header would leave that student out with no word.
      const isStudent = /@|^\d{3,}$/.test(named) || (candidates.length === 0 && isKnown(named));
      return isStudent ? this.problem(line, 'no-header', named) : this.columnNamed(named);
    }
    const count = (column: number, test: (cell: string) => boolean) =>
      this.rows.filter(({ cells }) => test(cells[column] ?? '')).length;
    const isFilled = (cell: string) => /[^-]/.test(cell);
    const [best] = candidates
      .map((column) => ({ column, known: count(column, isKnown), filled: count(column, isFilled) }))
      .filter(({ filled }) => this.rows.length === 0 || filled > 0)
      .map((each) => ({ ...each, hasGaps: Number(each.filled < this.rows.length) }))
      .sort((a, b) => b.known - a.known || a.hasGaps - b.hasGaps);
    if (!best && this.problems.length === 0 && headers.length > 0) {
      this.problem(line, 'no-login-column', headers.filter(Boolean).join(', '));
    }
    return best?.column;
  }

  /** The part of a preview that all imports share. `columns` maps each field to the column that it was read from. */
  summary(columns: Record<string, number | undefined>): Omit<CsvPreview, 'applied' | 'revision'> {
    const headers = this.header.cells;
    const used = Object.entries(columns).flatMap(([field, index]) => (index === undefined ? [] : { field, index }));
    const usedHeaders = new Set(used.map(({ index }) => headers[index] ?? ''));
    for (const name of usedHeaders) {
      if (headers.indexOf(name) !== headers.lastIndexOf(name)) this.problem(this.header.line, 'repeated-column', name);
    }
    for (const { line, cells } of this.rows) {
      const damaged = used.map(({ index }) => cells[index] ?? '').find((cell) => garbled.test(cell));
      if (damaged) this.problem(line, 'garbled', damaged);
    }
    if (this.rows.length === 0 && this.problems.length === 0) this.problem(this.header.line, 'no-rows');
    const byLine = (notes: Note[]) => notes.toSorted((a, b) => a.line - b.line);
    return {
      sheets: this.sheets,
      sheet: this.sheet,
      headers,
      columns: Object.fromEntries(used.map(({ field, index }) => [field, headers[index] ?? ''])),
      unused: headers.filter((header) => header && !usedHeaders.has(header)),
      problems: byLine(this.problems),
      skipped: byLine(this.skipped),
    };
  }
}
