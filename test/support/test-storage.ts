import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { clusterIn } from '../../services/storage/embedded-storage.ts';
import { blankCluster } from './blank-cluster.ts';
import { startPostgres, startRedis } from './storage-servers.ts';

export const storageKinds = ['embedded', 'servers'] as const;

export interface TestStorage {
  /** The settings that select this storage. */
  env: Record<string, string>;
  close(): Promise<void>;
}

export async function createTestStorage(kind: (typeof storageKinds)[number]): Promise<TestStorage> {
  if (kind === 'embedded') {
    const folder = await mkdtemp(join(tmpdir(), 'warpgrade-test-data-'));
    await cp(await blankCluster(), clusterIn(folder), { recursive: true });
    return { env: { WARPGRADE_DATA: folder }, close: () => rm(folder, { recursive: true }) };
  }
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  return {
    env: { DATABASE_URL: postgres.url, REDIS_URL: redis.url },
    close: async () => {
      await Promise.all([postgres.close(), redis.close()]);
    },
  };
}
