import { type Field, keyOf } from '../../csv/headers.ts';
import { noColumn } from '../../csv/schemas.ts';
import type { Table } from '../../csv/table.ts';
import type { RosterField, RosterForm } from './contract.ts';

export type RosterColumns = Record<RosterField | 'login', number | undefined>;

/** The columns that hold an id of the institution's. Canvas's own id is not one. */
export const idColumns = (table: Table): number[] =>
  table.columnsFor('login').filter((column) => !(table.isFromCanvas && column === 1));

function guessColumns(table: Table): Omit<RosterColumns, 'login'> {
  const keys = table.header.cells.map(keyOf);
  const first = (field: Field) => table.columnsFor(field)[0];
  const isFromClassroom = keys.includes('githubid') && keys.includes('username');
  const hasOtherId = table.isFromCanvas || idColumns(table).length > 0 || first('email') !== undefined;
  const fullName = first('name') ?? (hasOtherId ? first('student') : undefined);
  const firstName = first('lastName') === undefined ? undefined : first('firstName');
  // A full name already has the last names in it.
  const isInParts = firstName !== undefined || fullName === undefined;
  const part = (field: Field) => (isInParts ? first(field) : undefined);
  return {
    name: firstName ?? fullName ?? first('firstName'),
    middleName: part('middleName'),
    lastName: part('lastName'),
    secondLastName: part('secondLastName'),
    email: first('email'),
    section: first('section'),
    team: first('team'),
    lmsId: table.isFromCanvas ? 1 : first('lmsId'),
    gitUser: first('gitUser') ?? (isFromClassroom ? keys.indexOf('username') : undefined),
    repoUrl: first('repoUrl'),
    role: first('role'),
  };
}

/** The column of each field: the one that the instructor chose, or else the one whose header fits. */
export function rosterColumns(
  table: Table,
  chosen: Pick<RosterForm, `${RosterField | 'login'}Column`>,
  isKnown: (login: string) => boolean,
): RosterColumns {
  const columns = guessColumns(table);
  const fields = Object.keys(columns) as RosterField[];
  const taken = fields.map((field) => chosen[`${field}Column`]);
  const isTaken = (column: number | undefined) => column !== undefined && taken.includes(table.header.cells[column]);
  for (const field of fields) {
    const header = chosen[`${field}Column`];
    if (header) columns[field] = header === noColumn ? undefined : table.columnNamed(header);
    else if (isTaken(columns[field])) columns[field] = undefined;
  }
  const candidates = [
    ...idColumns(table),
    ...table.columnsFor('student').filter((column) => column !== columns.name),
    ...(columns.email === undefined ? table.columnsFor('email') : [columns.email]),
    ...table.columnsFor('identifier'),
    ...(table.isFromCanvas ? [1] : []),
  ];
  return { login: table.loginColumn(chosen.loginColumn, candidates, isKnown), ...columns };
}
