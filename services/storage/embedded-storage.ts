import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { createPostgresBackend, runMigrations, withBackend } from 'bullmq';
import { PrismaPGlite } from 'pglite-prisma-adapter';
import type { Logger } from '../runtime/log.ts';
import { transactionOptions } from './database.ts';
import { neverLost } from './database-watch.ts';
import { makeFolderDurably, renameDurably, syncName, syncTree } from './disk-sync.ts';
import { openDurablePglite } from './durable-pglite.ts';
import { lockFolder } from './folder-lock.ts';
import { PrismaClient } from './generated/client.ts';
import { createQueues } from './job-queues.ts';
import { migrate } from './migrate.ts';
import { PglitePool } from './pglite-pool.ts';
import type { Storage } from './storage.ts';

/** The interval that a Postgres server uses by default. */
const checkpointMs = 5 * 60_000;

/** One in-process Postgres that holds both the tables and the queues. */
export async function openEmbeddedStorage(folder: string, log: Logger): Promise<Storage> {
  await makeFolderDurably(folder);
  const unlock = lockFolder(folder);
  try {
    if (!existsSync(clusterIn(folder))) await createCluster(clusterIn(folder), async () => {});
    const pglite = await openClusterIn(folder);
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
    // PGlite has no background process to make checkpoints. Without them its log would grow until the service stops,
    // and the start after a power cut would replay all of it.
    const checkpoint = () => pool.query('CHECKPOINT').catch((err: unknown) => log.warn({ err }, 'checkpoint failed'));
    const checkpoints = setInterval(checkpoint, checkpointMs).unref();
    return {
      db,
      queues,
      queuesConnected: () => pglite.ready,
      watchDatabase: () => neverLost,
      async close() {
        clearInterval(checkpoints);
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
    // A draft is worth nothing until it is complete, so it is synced once, at the end.
    const pglite = await PGlite.create(draft);
    const result = await fill(pglite).finally(() => pglite.close());
    await syncTree(draft);
    await renameDurably(draft, path);
    return result;
  } finally {
    await discard();
  }
}

/** Opens the database of a data folder. The caller holds the lock. */
export async function openClusterIn(folder: string): Promise<PGlite> {
  // A power cut can leave Postgres's own lock file empty, and it would then refuse to start. Our lock takes its place.
  await rm(join(clusterIn(folder), 'postmaster.pid'), { force: true });
  // Postgres assumes that the files it finds are on the disk. They may not be if the folder has just been copied here,
  // or was written by a version of Warpgrade that did not sync.
  await syncTree(clusterIn(folder));
  await syncName(folder);
  return openDurablePglite(clusterIn(folder));
}
