import type { Writable } from 'node:stream';
import type { PgQueryable } from 'bullmq';
import { version } from '../runtime/version.ts';
import { appliedMigrations, ledger } from '../storage/migrate.ts';
import { type Entry, format, type Header, keyCheckOf, writeBackup } from './backup-file.ts';
import { type Columns, configureSession, quoted, readSequences, readTables } from './catalogue.ts';

/** The migration ledger goes in the header instead. The other tables describe running processes or are caches. */
const leftOut = [ledger, 'Worker', 'Pool', 'Duty', 'Memo'];

/** The column that names each row's artefact, so that the artefacts of cache entries can be left out too. */
const artefactColumns: Record<string, string> = { Artefact: 'id', ArtefactChunk: '"artefactId"' };

/** A row with a file in it may take 25 MiB, and one with a grade some hundred KiB. */
const rowsAtOnce = (columns: Columns): number => ([...columns.values()].includes('bytea') ? 4 : 100);

async function* rowsOf(session: PgQueryable, table: string, columns: Columns, hasCacheTable: boolean) {
  const values = [...columns].map(([name, type]) =>
    type === 'bytea' ? `encode(${quoted(name)}, 'base64')` : `${quoted(name)}::text`,
  );
  const owner = hasCacheTable && artefactColumns[table];
  const where = owner ? `WHERE NOT EXISTS (SELECT FROM "Memo" entry WHERE entry."artefactId" = own.${owner})` : '';
  const selected = values.map((value, index) => `${value} AS c${index}`).join(', ');
  await session.query(`DECLARE dump NO SCROLL CURSOR FOR SELECT ${selected} FROM ${quoted(table)} own ${where}`);
  for (;;) {
    const { rows } = await session.query<Record<string, string | null>>(`FETCH ${rowsAtOnce(columns)} FROM dump`);
    if (rows.length === 0) break;
    yield rows.map((row) => Object.values(row));
  }
  await session.query('CLOSE dump');
}

async function countSecrets(session: PgQueryable, tables: Map<string, Columns>): Promise<number> {
  let count = 0;
  for (const [table, columns] of tables) {
    if (!columns.has('sealed')) continue;
    const { rows } = await session.query<{ count: number }>(`SELECT count(*)::int AS count FROM ${quoted(table)}`);
    count += rows[0]?.count ?? 0;
  }
  return count;
}

/** Writes one snapshot of the database, which may be in use. Nothing is changed there, and no migration is run. */
export async function dump(
  session: PgQueryable,
  key: Buffer | undefined,
  output: Writable,
): Promise<{ header: Header; rows: number }> {
  await session.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
  await configureSession(session);
  const tables = await readTables(session);
  if (!tables.has(ledger) || !tables.has('Installation')) {
    throw new Error('The database holds no Warpgrade installation.');
  }
  const count = await countSecrets(session, tables);
  const header: Header = {
    format: format.name,
    version: format.version,
    warpgrade: version,
    createdAt: new Date().toISOString(),
    migrations: await appliedMigrations(session),
    secrets: count > 0 ? { count, keyCheck: key ? keyCheckOf(key) : null } : null,
  };

  let total = 0;
  async function* entries(): AsyncGenerator<Entry> {
    for (const [table, columns] of tables) {
      if (leftOut.includes(table)) continue;
      for await (const rows of rowsOf(session, table, columns, tables.has('Memo'))) {
        total += rows.length;
        yield { kind: 'rows', table, columns: [...columns.keys()], rows };
      }
    }
    // Sequences are not part of the snapshot. Reading them last puts them at or beyond every id in it.
    const used = (await readSequences(session)).flatMap(({ name, value }) => (value === null ? [] : [[name, value]]));
    yield { kind: 'end', rows: total, sequences: Object.fromEntries(used) };
  }
  await writeBackup(header, entries(), output);
  await session.query('COMMIT');
  return { header, rows: total };
}
