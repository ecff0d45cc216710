import { findByLogin } from '../../../core/course/login.ts';
import { withoutFloatNoise } from '../../../core/grade/rounding.ts';
import type { Lang } from '../../../core/language.ts';
import { headerKeys, identifyingFields, keyOf, knownKeys } from '../../csv/headers.ts';
import { looseOf, mangledNumber, nothing, uniquelyBy } from '../../csv/ids.ts';
import type { Contents, Row } from '../../csv/sheet.ts';
import { Table } from '../../csv/table.ts';
import type { MarksForm, MarksImport } from './contract.ts';
import type { ClassRow } from './gradebook.ts';

interface MarksOptions extends Omit<MarksForm, 'file' | 'apply'> {
  lang: Lang;
}

/** No scale goes above 1000, so a comma or a point is always the decimal mark. */
const numberIn = (text: string): number => Number(text.replace(',', '.'));

const markPattern = /^\+?((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?) ?(%)?$/i;

/** The end of a header that gives its scale, such as Moodle's "Calificación/10,00" or "Nota (sobre 20)". */
const scalePattern = /(?:(?<!\d ?)\/|\bsobre |\bout of |\(0 ?[-–a] ?) ?(\d{1,4}(?:[.,]\d+)?)\)?$/i;

/** Parses a mark and scales it to 100. */
function pointsIn(cell: string, outOf: number): number | null {
  const [, digits, percent] = markPattern.exec(cell) ?? [];
  const points = digits ? withoutFloatNoise((numberIn(digits) * 100) / (percent ? 100 : outOf)) : null;
  return points !== null && points <= 100 ? points : null;
}

/** The column of marks: the one that was named, or the only one with a header for marks, or the only unknown one. */
function markColumnOf(table: Table, named: string | undefined): number | undefined {
  if (named) return table.columnNamed(named);
  const { line, cells: headers } = table.header;
  const columnsWhere = (test: (header: string) => boolean) =>
    headers.flatMap((header, index) => (header && test(header) ? index : []));
  const forMarks = columnsWhere((header) => headerKeys.mark.includes(keyOf(header.replace(scalePattern, ''))));
  const unknown = columnsWhere((header) => !knownKeys.has(keyOf(header)));
  const hasNumbers = (column: number) => table.rows.some(({ cells }) => markPattern.test(cells[column] ?? ''));
  const only = [forMarks, unknown, unknown.filter(hasNumbers)].find((columns) => columns.length === 1);
  if (only && forMarks.length < 2) return only[0];
  const choices = (forMarks.length > 0 ? forMarks : unknown).map((column) => headers[column]);
  return table.problem(line, 'no-mark-column', (choices.length > 0 ? choices : headers).join(', '));
}

/** The scale that the file gives for a column, in its header or in Canvas's row of possible points. */
function scaleOf(table: Table, column: number): number | null {
  const possible = table.otherRows.find(({ cells }) => /^(points possible|puntos posibles)$/i.test(cells[0] ?? ''));
  const scale = numberIn(scalePattern.exec(table.header.cells[column] ?? '')?.[1] ?? possible?.cells[column] ?? '');
  return scale > 0 && scale <= 1000 ? scale : null;
}

/** Finds a student by login, or else by an email or a login without its leading zeros that only they have. */
function studentFinder(students: ClassRow[]): (id: string) => ClassRow | undefined {
  const logins = students.map((row) => ({ login: row.student.login, row }));
  const byEmail = uniquelyBy(students, ({ email }) => email?.toLowerCase());
  const byLooseLogin = uniquelyBy(students, ({ student }) => looseOf(student.login));
  return (id) => findByLogin(logins, id)?.row ?? byEmail(id.toLowerCase()) ?? byLooseLogin(looseOf(id));
}

/** Says what importing marks would do. */
export function readMarks(
  contents: Contents,
  students: ClassRow[],
  options: MarksOptions,
): Omit<MarksImport, 'applied' | 'revision'> {
  const table = new Table(contents, options, [options.loginColumn, options.markColumn]);
  const find = studentFinder(students);
  // Canvas's own id could be another student's login, so it is the last choice.
  const isCanvasId = (column: number) => Number(table.isFromCanvas && column === 1);
  const candidates = identifyingFields
    .flatMap((field) => table.columnsFor(field))
    .sort((a, b) => isCanvasId(a) - isCanvasId(b));
  const login = table.loginColumn(options.loginColumn, candidates, (id) => find(id) !== undefined);
  const [email] = table.columnsFor('email');
  const mark = markColumnOf(table, options.markColumn);
  const scaleInFile = mark === undefined ? null : scaleOf(table, mark);
  const outOf = options.outOf ?? scaleInFile ?? 100;
  const seen = new Map<ClassRow, { line: number; after: number | null }>();

  function read({ line, cells }: Row): MarksImport['rows'][number] | undefined {
    const id = cells[login ?? -1] || cells[email ?? -1] || '';
    const cell = cells[mark ?? -1] ?? '';
    const described = cells.filter(Boolean).join(', ');
    if (cell === '' || nothing.test(cell)) return table.skip(line, 'no-mark', id || described);
    if (id === '') return table.problem(line, 'no-login', table.header.cells[login ?? -1] ?? '', described);
    const row = find(id);
    if (!row) return table.problem(line, mangledNumber.test(id) ? 'mangled-id' : 'not-enrolled', id);
    const after = pointsIn(cell, outOf);
    if (after === null) return table.problem(line, 'bad-mark', cell, outOf);
    const earlier = seen.get(row);
    if (earlier?.after === after) return table.skip(line, 'copy', id, earlier.line);
    if (earlier) return table.problem(line, 'repeated', id, earlier.line);
    seen.set(row, { line, after });
    return { line, student: row.student, before: row.other, after };
  }

  const rows = login === undefined || mark === undefined ? [] : table.rows.flatMap((row) => read(row) ?? []);
  return { ...table.summary({ login, mark }), rows, scaleInFile };
}
