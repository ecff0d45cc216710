import { findByLogin } from '../../../core/course/login.ts';
import type { Lang } from '../../../core/language.ts';
import { refuseProblems, textOfCsv } from '../../csv/csv-upload.ts';
import { keyOf } from '../../csv/headers.ts';
import type { CsvForm } from '../../csv/schemas.ts';
import { type Row, Table } from '../../csv/table.ts';
import type { Database } from '../../storage/database.ts';
import { memberBodySchema, type RosterImport } from './contract.ts';
import { type Member, memberDetails, readMembers, saveMembers } from './members.ts';

/** A numeric id that a spreadsheet has reformatted, such as 2.03E+07, 20260001.0 or 20,260,001. */
const mangledNumber = /^(\d([.,]\d+)?e\+\d+|\d+[.,]0+|\d{1,3}([, ]\d{3})+([.,]0+)?)$/i;
const nothing = /^(-+|—|n\/?a|#n\/[ad]|null|none|nan|no groups|no hay grupos)$/i;

/** A login without case or leading zeros, which people and spreadsheets tend to change. */
const looseOf = (login: string): string => login.toLowerCase().replace(/^0+(?=.)/, '');

function columnsOf(table: Table, loginColumn: string | undefined, roster: Member[]) {
  const keys = table.header.cells.map(keyOf);
  const first = (field: Parameters<Table['columnsFor']>[0]) => table.columnsFor(field)[0];
  const isCanvas = keys[0] === 'student' && keys[1] === 'id' && keys.includes('section');
  const lastName = first('lastName');
  const students = table.columnsFor('student');
  const ids = table.columnsFor('login').filter((column) => !(isCanvas && column === 1));
  const ownName = (lastName === undefined ? undefined : first('firstName')) ?? first('name');
  const name = ownName ?? (isCanvas || ids.length > 0 || first('email') !== undefined ? students[0] : undefined);
  const candidates = [
    ...ids,
    ...students.filter((column) => column !== name),
    ...table.columnsFor('email'),
    ...table.columnsFor('identifier'),
    ...(isCanvas ? [1] : []),
  ];
  return {
    login: table.loginColumn(loginColumn, candidates, (login) => findByLogin(roster, login) !== undefined),
    name,
    lastName,
    secondLastName: first('secondLastName'),
    email: first('email'),
    section: first('section'),
    team: first('team'),
    lmsId: isCanvas ? 1 : first('lmsId'),
    gitUser:
      first('gitUser') ??
      (keys.includes('githubid') && keys.includes('username') ? keys.indexOf('username') : undefined),
    repoUrl: first('repoUrl'),
    role: first('role'),
  };
}

/** Says what importing a roster would do. An empty cell changes nothing, and no row makes anyone staff. */
export function readRoster(
  text: string,
  roster: Member[],
  { lang, loginColumn }: { lang: Lang; loginColumn?: string | undefined },
): Omit<RosterImport, 'applied'> {
  const table = new Table(text, lang, [loginColumn]);
  const alike = new Map(roster.map(({ login }) => [looseOf(login), login]));
  const byEmail = new Map(roster.map(({ email, login }) => [email?.toLowerCase(), login]));
  const columns = columnsOf(table, loginColumn, roster);
  const headerOf = (field: string) => table.header.cells[columns[field as keyof typeof columns] ?? -1] ?? field;
  const seen = new Map<string, Row>();

  function read(row: Row): RosterImport['rows'][number] | undefined {
    const { line, cells } = row;
    const cell = (field: keyof typeof columns) => cells[columns[field] ?? -1]?.replace(nothing, '') || undefined;
    const login = cell('login');
    const role = cell('role');
    if (role && !/student|estudiante|alumn|learner/i.test(role)) {
      return table.skip(line, 'not-a-student', `${login ?? ''} (${role})`);
    }
    if (!login) return table.problem(line, 'no-login', headerOf('login'));
    if (mangledNumber.test(login)) return table.problem(line, 'mangled-id', login);
    const earlier = seen.get(looseOf(login));
    if (earlier?.cells.join() === cells.join()) return table.skip(line, 'repeated', login, earlier.line);
    if (earlier) return table.problem(line, 'repeated', login, earlier.line);
    seen.set(looseOf(login), row);

    const name = [cell('name'), cell('lastName'), cell('secondLastName')].filter(Boolean).join(' ') || undefined;
    const given: Record<string, string | undefined> = {
      login,
      ...Object.fromEntries(memberDetails.map((field) => [field, cell(field)])),
      name,
    };
    const parsed = memberBodySchema.safeParse(given);
    if (!parsed.success) {
      const field = String(parsed.error.issues[0]?.path[0]);
      return table.problem(line, 'invalid', headerOf(field), given[field] ?? '');
    }
    const change = parsed.data;
    const member = findByLogin(roster, login);
    if (change.lmsId && mangledNumber.test(change.lmsId)) return table.problem(line, 'mangled-id', change.lmsId);
    if (change.email && !change.email.includes('@')) {
      return table.problem(line, 'invalid', headerOf('email'), change.email);
    }
    if (member) {
      const isSame = memberDetails.every((field) => change[field] === undefined || change[field] === member[field]);
      return { ...change, line, action: isSame ? 'unchanged' : 'update' };
    }
    const near = alike.get(looseOf(login));
    const sameEmail = change.email && byEmail.get(change.email.toLowerCase());
    if (near) return table.problem(line, 'near-login', login, near);
    if (sameEmail) return table.problem(line, 'same-email', login, sameEmail);
    return { ...change, line, action: 'add' };
  }

  const rows = columns.login === undefined ? [] : table.rows.flatMap((row) => read(row) ?? []);
  const absent = roster.filter(({ role, login }) => role === 'student' && !seen.has(looseOf(login)));
  return { ...table.summary(columns), rows, absent };
}

/** Previews a roster file, or with `apply` imports all of it. */
export async function importRoster(db: Database, courseId: number, form: CsvForm, lang: Lang): Promise<RosterImport> {
  const text = await textOfCsv(form, lang);
  const preview = readRoster(text, await readMembers(db, courseId), { ...form, lang });
  if (form.apply) {
    refuseProblems(preview, lang);
    const changes = preview.rows.filter(({ action }) => action !== 'unchanged');
    await db.$transaction((tx) => saveMembers(tx, courseId, changes));
  }
  return { ...preview, applied: form.apply };
}
