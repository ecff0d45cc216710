import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import type { PgQueryable } from 'bullmq';
import type { DatabaseConfig } from '../runtime/config.ts';
import { clusterIn, createCluster } from '../storage/embedded-storage.ts';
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
    const pglite = await PGlite.create(clusterIn(folder));
    return work(new PglitePool(pglite)).finally(() => pglite.close());
  });
}

/** Runs `work` on a new database. With embedded storage, a failure leaves the folder without a database. */
export async function withNewDatabase<Result>(config: DatabaseConfig, work: Work<Result>): Promise<Result> {
  if ('databaseUrl' in config) return onServer(config.databaseUrl, work);
  const { folder } = config;
  const isMadeHere = (await mkdir(folder, { recursive: true, mode: 0o700 })) !== undefined;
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
