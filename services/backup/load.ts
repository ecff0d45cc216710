import type { PgQueryable } from 'bullmq';
import { applyMigrations, knownMigrations, ledger, withMigrationLock } from '../storage/migrate.ts';
import type { Entry, Header } from './backup-file.ts';
import { type Columns, configureSession, quoted, readForeignKeys, readSequences, readTables } from './catalogue.ts';

export interface Loaded {
  rows: number;
  /** Tables that were in the old database and that no migration of ours makes. */
  skipped: string[];
}

/** Column names and types come from the database, so nothing in the backup file is ever run as SQL. */
async function insert(session: PgQueryable, known: Columns, { table, columns, rows }: Entry & { kind: 'rows' }) {
  const values = columns.map((column, index) => {
    const type = known.get(column);
    if (!type) throw new Error(`The backup has a column ${table}.${column} that its own migrations do not make.`);
    return type === 'bytea' ? `decode(given->>${index}, 'base64')` : `(given->>${index})::${type}`;
  });
  await session.query(
    `INSERT INTO ${quoted(table)} (${columns.map(quoted).join(', ')})
     SELECT ${values.join(', ')} FROM jsonb_array_elements($1::text::jsonb) given`,
    [JSON.stringify(rows)],
  );
}

async function setSequences(session: PgQueryable, values: Record<string, string>): Promise<void> {
  for (const { name } of await readSequences(session)) {
    if (values[name]) {
      await session.query('SELECT setval($1::text::regclass, $2::text::bigint)', [quoted(name), values[name]]);
    }
  }
}

/**
 * Restores into an empty database, in one transaction. It creates the schema as the backup had it, loads the rows, and
 * then runs the newer migrations, which meet the data just as they would in an upgrade.
 */
export async function load(session: PgQueryable, header: Header, entries: AsyncIterable<Entry>): Promise<Loaded> {
  const known = await knownMigrations();
  const newer = header.migrations.find((name) => !known.includes(name));
  if (newer) {
    throw new Error(`The backup is from a newer Warpgrade (${header.warpgrade}, migration ${newer}). Upgrade first.`);
  }
  return withMigrationLock(session, async () => {
    await configureSession(session);
    const [present] = (await readTables(session)).keys();
    if (present) {
      throw new Error(
        `The database is not empty (it has a table ${present}). Restore into a new one, before Warpgrade is started on it.`,
      );
    }
    await applyMigrations(session, header.migrations);
    const tables = await readTables(session);
    tables.delete(ledger);
    // Without foreign keys the tables can be loaded in any order. Adding the keys back checks every reference.
    const keys = await readForeignKeys(session);
    for (const { table, name } of keys) {
      await session.query(`ALTER TABLE ${quoted(table)} DROP CONSTRAINT ${quoted(name)}`);
    }
    // A migration may have inserted rows, which the backup also contains.
    for (const table of tables.keys()) await session.query(`DELETE FROM ${quoted(table)}`);

    let rows = 0;
    const skipped = new Set<string>();
    for await (const entry of entries) {
      const columns = entry.kind === 'rows' && tables.get(entry.table);
      if (entry.kind === 'end') await setSequences(session, entry.sequences);
      else if (!columns) skipped.add(entry.table);
      else {
        await insert(session, columns, entry);
        rows += entry.rows.length;
      }
    }

    for (const { table, name, rule } of keys) {
      await session.query(`ALTER TABLE ${quoted(table)} ADD CONSTRAINT ${quoted(name)} ${rule}`);
    }
    await applyMigrations(session, known);
    for (const table of (await readTables(session)).keys()) await session.query(`ANALYZE ${quoted(table)}`);
    return { rows, skipped: [...skipped] };
  });
}
