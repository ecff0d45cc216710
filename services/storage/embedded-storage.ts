import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { createPostgresBackend, runMigrations, withBackend } from 'bullmq';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import type { Logger } from '../runtime/log.ts';
import { transactionOptions } from './database.ts';
import { neverLost } from './database-watch.ts';
import { lockFolder } from './folder-lock.ts';
import { PrismaClient } from './generated/client.ts';
import { createQueues } from './job-queues.ts';
import { migrate } from './migrate.ts';
import { PglitePool } from './pglite-pool.ts';
import type { Storage } from './storage.ts';

/** One in-process Postgres that holds both the tables and the queues. */
export async function openEmbeddedStorage(folder: string, log: Logger): Promise<Storage> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(folder);
  try {
    const pglite = await openCluster(clusterIn(folder));
    // Every queue and every consumer listens for its errors.
    const pool = new PglitePool(pglite).setMaxListeners(0);
    await migrate(pool);
    // With the folder locked, any job marked active is a dead process's. Refilling the queues from the runs
    // resumes it at once, instead of when its lease ends.
    await pool.query('DROP SCHEMA IF EXISTS bullmq CASCADE');
    await runMigrations(pool);
    await pool.query('SET search_path TO public, bullmq');

    const db = new PrismaClient({ adapter: new PrismaPGlite(pglite), transactionOptions });
    const queues = createQueues(withBackend(createPostgresBackend), pool, log);
    return {
      db,
      queues,
      queuesConnected: () => pglite.ready,
      watchDatabase: () => neverLost,
      async close() {
        await queues.close();
        await db.$disconnect();
        if (!pglite.closed) await pool.end();
        unlock();
      },
    };
  } catch (error) {
    unlock();
    throw error;
  }
}

export const clusterIn = (folder: string): string => join(folder, 'postgres');

/** A new cluster gets its name only once complete, so that a kill meanwhile leaves nothing to repair. */
export async function createCluster<Result>(path: string, fill: (pglite: PGlite) => Promise<Result>): Promise<Result> {
  const draft = `${path}.new`;
  const discard = () => rm(draft, { recursive: true, force: true });
  await discard();
  try {
    const pglite = await PGlite.create(draft);
    const result = await fill(pglite).finally(() => pglite.close());
    await rename(draft, path);
    return result;
  } finally {
    await discard();
  }
}

async function openCluster(path: string): Promise<PGlite> {
  if (!existsSync(path)) await createCluster(path, async () => {});
  return PGlite.create(path);
}
