import { findByLogin } from '../../../core/course/login.ts';
import type { Lang } from '../../../core/language.ts';
import { looseOf, mangledNumber, nothing } from '../../csv/ids.ts';
import type { Contents, Row } from '../../csv/sheet.ts';
import { Table } from '../../csv/table.ts';
import { memberBodySchema, type RosterForm, type RosterImport } from './contract.ts';
import { type Account, loginElsewhere, rowMatcher } from './match-rows.ts';
import { type Member, type MemberChange, memberDetails } from './members.ts';
import { idColumns, type RosterColumns, rosterColumns } from './roster-columns.ts';

type ImportedRow = RosterImport['rows'][number];

interface RosterOptions extends Omit<RosterForm, 'file' | 'apply'> {
  lang: Lang;
  /** The students of the importer's other courses. */
  accounts?: Account[];
}

const nameParts = ['name', 'middleName', 'lastName', 'secondLastName'] as const;

/** What a row says of a student. A row that cannot be used is noted in the table, and gives nothing. */
function changeIn(table: Table, columns: RosterColumns, { line, cells }: Row): MemberChange | undefined {
  const headerOf = (field: string) => table.header.cells[columns[field as keyof RosterColumns] ?? -1] ?? field;
  const cell = (field: keyof RosterColumns) => cells[columns[field] ?? -1]?.replace(nothing, '') || undefined;
  // "Na" is a name, although it is also a way to say that a cell is empty.
  const namePart = (field: keyof RosterColumns) => (cells[columns[field] ?? -1] === 'Na' ? 'Na' : cell(field));
  const role = cell('role');
  // Moodle leaves the ID number of some students empty, but everyone has an email.
  const login = cell('login') ?? cell('email');
  if (role && !/student|estudiante|alumn|learner/i.test(role)) {
    return table.skip(line, 'not-a-student', `${login ?? ''} (${role})`);
  }
  if (!login) return table.problem(line, 'no-login', headerOf('login'), cells.filter(Boolean).join(', '));
  const mangled = [login, cell('lmsId')].find((id) => id && mangledNumber.test(id));
  if (mangled) return table.problem(line, 'mangled-id', mangled);

  const given: Record<string, string | undefined> = {
    login,
    ...Object.fromEntries(memberDetails.map((field) => [field, cell(field)])),
    name: nameParts.map(namePart).filter(Boolean).join(' ') || undefined,
  };
  const parsed = memberBodySchema.safeParse(given);
  if (!parsed.success) {
    const field = String(parsed.error.issues[0]?.path[0]);
    return table.problem(line, 'invalid', headerOf(field), given[field] ?? '');
  }
  const { email } = parsed.data;
  return email && !email.includes('@') ? table.problem(line, 'invalid', headerOf('email'), email) : parsed.data;
}

function effectOn(member: Member, change: MemberChange): Pick<ImportedRow, 'action' | 'replaces'> {
  const changed = memberDetails.filter((field) => change[field] !== undefined && change[field] !== member[field]);
  const replaces = changed.flatMap((field) => (member[field] === null ? [] : { field, before: member[field] }));
  return { action: changed.length > 0 ? 'update' : 'unchanged', replaces };
}

/** Says what importing a roster would do. An empty cell changes nothing, and no row changes a role. */
export function readRoster(
  contents: Contents,
  roster: Member[],
  options: RosterOptions,
): Omit<RosterImport, 'applied' | 'revision'> {
  const chosen = Object.entries(options).flatMap(([key, header]) => (key.endsWith('Column') ? header : []));
  const table = new Table(contents, options, chosen);
  const columns = rosterColumns(table, options, (login) => findByLogin(roster, login) !== undefined);
  const otherIdColumns = idColumns(table).filter((column) => column !== columns.login);
  const matchRow = rowMatcher(roster);
  const findElsewhere = loginElsewhere(options.accounts ?? []);
  const seen = new Map<string, Row>();

  function read(row: Row): ImportedRow | undefined {
    const { line, cells } = row;
    const change = changeIn(table, columns, row);
    if (!change) return undefined;
    const identity = { ...change, otherIds: otherIdColumns.flatMap((column) => cells[column] || []) };
    const { member, doubt } = matchRow(identity) ?? {};
    if (member && doubt) return table.problem(line, doubt, change.login, member.login);
    if (member && member.role !== 'student') return table.skip(line, 'staff', member.login);

    const login = member?.login ?? findElsewhere(identity) ?? change.login;
    const earlier = seen.get(looseOf(login));
    if (earlier?.cells.join() === cells.join()) return table.skip(line, 'copy', login, earlier.line);
    if (earlier) return table.problem(line, 'repeated', login, earlier.line);
    seen.set(looseOf(login), row);

    const loginInFile = login.toLowerCase() === change.login.toLowerCase() ? undefined : change.login;
    const effect = member ? effectOn(member, change) : { action: 'add' as const, replaces: [] };
    return { ...change, login, loginInFile, line, ...effect };
  }

  const rows = columns.login === undefined ? [] : table.rows.flatMap((row) => read(row) ?? []);
  const absent = roster.filter(({ role, login }) => role === 'student' && !seen.has(looseOf(login)));
  return { ...table.summary(columns), rows, absent };
}
