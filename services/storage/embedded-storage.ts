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
    // Every queue and worker adds an error listener to the pool, which would exceed Node's default limit.
    const pool = new PglitePool(pglite).setMaxListeners(0);
    await migrate(pool);
    // We hold the folder's lock, so any job marked active belongs to a dead process. Dropping the queues lets the
    // reconciler add it again at once, instead of when its lease ends.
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

/** Creates a database under a temporary name and renames it when complete, so that a crash leaves nothing to repair. */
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
