import { findByLogin } from '../../../core/course/login.ts';
import { withoutFloatNoise } from '../../../core/grade/rounding.ts';
import type { Lang } from '../../../core/language.ts';
import { keyOf, knownKeys } from '../../csv/headers.ts';
import { type Row, Table } from '../../csv/table.ts';
import type { MarksImport } from './contract.ts';
import type { ClassRow } from './gradebook.ts';

export interface MarksOptions {
  lang: Lang;
  outOf: number;
  loginColumn?: string | undefined;
  markColumn?: string | undefined;
}

/** Parses a mark and scales it to 100. No scale goes above 1000, so a comma or a point is always the decimal mark. */
function pointsIn(cell: string, outOf: number): number | null {
  const [, digits, percent] = /^\+?((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?) ?(%)?$/i.exec(cell) ?? [];
  const points = digits ? withoutFloatNoise((Number(digits.replace(',', '.')) * 100) / (percent ? 100 : outOf)) : null;
  return points !== null && points <= 100 ? points : null;
}

function markColumnOf(table: Table, named: string | undefined): number | undefined {
  if (named) return table.columnNamed(named);
  const unknown = table.header.cells.flatMap((header, index) => (header && !knownKeys.has(keyOf(header)) ? index : []));
  const candidates = table.columnsFor('mark').length > 0 ? table.columnsFor('mark') : unknown;
  return candidates.length === 1 ? candidates[0] : table.problem(table.header.line, 'no-mark-column');
}

/** Says what importing marks would do. A student is matched by login, or else by an email that only they have. */
export function readMarks(text: string, students: ClassRow[], options: MarksOptions): Omit<MarksImport, 'applied'> {
  const table = new Table(text, options.lang, [options.loginColumn, options.markColumn]);
  const logins = students.map((row) => ({ login: row.student.login, row }));
  const byEmail = new Map<string | undefined, ClassRow | undefined>();
  for (const row of students) {
    const email = row.email?.toLowerCase();
    // An email that two students share identifies neither.
    byEmail.set(email, byEmail.has(email) ? undefined : row);
  }
  const find = (id: string) => findByLogin(logins, id)?.row ?? byEmail.get(id.toLowerCase());
  const candidates = (['login', 'student', 'email', 'identifier'] as const).flatMap((field) => table.columnsFor(field));
  const login = table.loginColumn(options.loginColumn, candidates, (id) => find(id) !== undefined);
  const mark = markColumnOf(table, options.markColumn);
  const lines = new Map<ClassRow, number>();

  function read({ line, cells }: Row): MarksImport['rows'][number] | undefined {
    const id = cells[login ?? -1] ?? '';
    const cell = cells[mark ?? -1] ?? '';
    if (cell === '' || cell === '-') return table.skip(line, 'no-mark', id);
    const row = find(id);
    const after = pointsIn(cell, options.outOf);
    if (!row) return table.problem(line, 'not-enrolled', id);
    if (lines.has(row)) return table.problem(line, 'repeated', id, lines.get(row) ?? 0);
    lines.set(row, line);
    if (after === null) return table.problem(line, 'bad-mark', cell, options.outOf);
    return { line, student: row.student, before: row.other, after };
  }

  const rows = login === undefined || mark === undefined ? [] : table.rows.flatMap((row) => read(row) ?? []);
  return { ...table.summary({ login, mark }), rows };
}
