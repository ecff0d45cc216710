import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { PgQueryable } from 'bullmq';
import type { DatabaseConfig } from '../runtime/config.ts';
import { makeFolderDurably } from '../storage/disk-sync.ts';
import { clusterIn, createCluster, openClusterIn } from '../storage/embedded-storage.ts';
import { lockFolder } from '../storage/folder-lock.ts';
import { PglitePool } from '../storage/pglite-pool.ts';
import { connectToPostgres } from '../storage/server-storage.ts';

type Work<Result> = (session: PgQueryable) => Promise<Result>;

async function onServer<Result>(databaseUrl: string, work: Work<Result>): Promise<Result> {
  const session = await connectToPostgres(databaseUrl);
  return work(session).finally(() => session.end());
}

async function whileLocked<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const unlock = lockFolder(folder);
  return work().finally(unlock);
}

export async function withExistingDatabase<Result>(config: DatabaseConfig, work: Work<Result>): Promise<Result> {
  if ('databaseUrl' in config) return onServer(config.databaseUrl, work);
  const { folder } = config;
  if (!existsSync(clusterIn(folder))) {
    throw new Error(`${folder} holds no Warpgrade data. Name its folder with --data, or set DATABASE_URL.`);
  }
  return whileLocked(folder, async () => {
    const pglite = await openClusterIn(folder);
    return work(new PglitePool(pglite)).finally(() => pglite.close());
  });
}

/** Runs `work` on a new database. With embedded storage, a failure leaves the folder without a database. */
export async function withNewDatabase<Result>(config: DatabaseConfig, work: Work<Result>): Promise<Result> {
  if ('databaseUrl' in config) return onServer(config.databaseUrl, work);
  const { folder } = config;
  const isMadeHere = await makeFolderDurably(folder);
  return whileLocked(folder, async () => {
    if (existsSync(clusterIn(folder))) {
      throw new Error(`${folder} is not empty: it holds a database. Restore into a new folder.`);
    }
    try {
      return await createCluster(clusterIn(folder), (pglite) => work(new PglitePool(pglite)));
    } catch (error) {
      if (isMadeHere) await rm(folder, { recursive: true });
      throw error;
    }
  });
}
