import type { PgQueryable } from 'bullmq';

/** Column types by name, in the table's order. */
export type Columns = Map<string, string>;

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Makes the text form of a value the same on every server, and lets one transaction run as long as it takes. */
export async function configureSession(session: PgQueryable): Promise<void> {
  await session.query(`
    SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL TimeZone = 'UTC'; SET LOCAL extra_float_digits = 3;
    SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`);
}

/** Asks the database for its tables, so that a newly added one cannot be forgotten. */
export async function readTables(session: PgQueryable): Promise<Map<string, Columns>> {
  const { rows } = await session.query<{ table: string; column: string; type: string }>(`
    SELECT c.relname::text AS table, a.attname::text AS column, format_type(a.atttypid, a.atttypmod) AS type
    FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
    WHERE c.relnamespace = quote_ident(current_schema())::regnamespace AND c.relkind = 'r'
      AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
    ORDER BY c.relname, a.attnum`);
  const tables = new Map<string, Columns>();
  for (const { table, column, type } of rows) tables.set(table, (tables.get(table) ?? new Map()).set(column, type));
  return tables;
}

/** The last value of each sequence, or null for one that has given none. */
export async function readSequences(session: PgQueryable): Promise<{ name: string; value: string | null }[]> {
  const { rows } = await session.query<{ name: string; value: string | null }>(`
    SELECT sequencename::text AS name, last_value::text AS value FROM pg_sequences WHERE schemaname = current_schema()`);
  return rows;
}

export async function readForeignKeys(session: PgQueryable): Promise<{ table: string; name: string; rule: string }[]> {
  const { rows } = await session.query<{ table: string; name: string; rule: string }>(`
    SELECT c.relname::text AS table, k.conname::text AS name, pg_get_constraintdef(k.oid) AS rule
    FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid
    WHERE k.contype = 'f' AND k.connamespace = quote_ident(current_schema())::regnamespace`);
  return rows;
}
