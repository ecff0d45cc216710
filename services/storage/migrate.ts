import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { PgQueryable } from 'bullmq';
import { packageRoot } from '../../workers/system/package-root.ts';

const migrationsFolder = join(packageRoot, 'prisma', 'migrations');

/** The advisory lock that `prisma migrate` takes, so that it and this code never run at once. */
const prismaLockKey = 72707369;

export const ledger = '_prisma_migrations';

const createLedger = `
  CREATE TABLE IF NOT EXISTS ${ledger} (
    id                  varchar(36) PRIMARY KEY,
    checksum            varchar(64) NOT NULL,
    finished_at         timestamptz,
    migration_name      varchar(255) NOT NULL,
    logs                text,
    rolled_back_at      timestamptz,
    started_at          timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export async function knownMigrations(): Promise<string[]> {
  const entries = await readdir(migrationsFolder, { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? entry.name : [])).sort();
}

export async function appliedMigrations(session: PgQueryable): Promise<string[]> {
  const { rows } = await session.query<{ name: string }>(
    `SELECT migration_name AS name FROM ${ledger} WHERE finished_at IS NOT NULL ORDER BY 1`,
  );
  return rows.map((row) => row.name);
}

/** Runs `work` in one transaction, during which no other migration or restore can run. */
export async function withMigrationLock<Result>(session: PgQueryable, work: () => Promise<Result>): Promise<Result> {
  await session.query('BEGIN');
  try {
    await session.query(`SELECT pg_advisory_xact_lock(${prismaLockKey})`);
    const result = await work();
    await session.query('COMMIT');
    return result;
  } catch (error) {
    // If ROLLBACK fails, the connection is lost and has rolled back by itself. The first error is the one to report.
    await session.query('ROLLBACK').catch(() => {});
    throw error;
  }
}

/** Applies those of `wanted` that are missing. The caller holds the lock. */
export async function applyMigrations(session: PgQueryable, wanted: string[]): Promise<void> {
  await session.query(createLedger);
  const applied = await appliedMigrations(session);
  const foreign = applied.find((name) => !wanted.includes(name));
  if (foreign) throw new Error(`The database was upgraded by a newer Warpgrade (migration ${foreign}). Run that one.`);
  for (const name of wanted) if (!applied.includes(name)) await apply(session, name);
}

/** Does the work of `prisma migrate deploy`, whose native engine is a download and cannot reach an embedded database. */
export async function migrate(session: PgQueryable): Promise<void> {
  const known = await knownMigrations();
  await withMigrationLock(session, () => applyMigrations(session, known));
}

async function apply(session: PgQueryable, name: string): Promise<void> {
  const script = await readFile(join(migrationsFolder, name, 'migration.sql'), 'utf8');
  await session.query(script);
  await session.query(
    `INSERT INTO ${ledger} (id, migration_name, checksum, applied_steps_count, finished_at)
     VALUES ($1, $2, $3, 1, now())`,
    [randomUUID(), name, createHash('sha256').update(script).digest('hex')],
  );
}
