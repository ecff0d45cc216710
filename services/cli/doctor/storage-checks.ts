import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import type { StorageConfig } from '../../runtime/config.ts';
import { type Check, check } from './check.ts';

const connectMs = 5000;

async function writableFolder(folder: string): Promise<string> {
  let nearest = folder;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!(await stat(nearest)).isDirectory()) throw new Error(`${nearest} is not a folder`);
  await access(nearest, constants.W_OK);
  return `embedded, in ${folder}`;
}

async function reachPostgres(connectionString: string): Promise<string> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: connectMs });
  await client.connect();
  await client.end();
  return 'accepts connections';
}

/** Judges the answer to `INFO memory`, which hosted servers give even where they refuse `CONFIG`. */
function evictionCheck(info: string): Check {
  const field = (name: string) => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
  const policy = field('maxmemory_policy');
  if (policy === 'noeviction' || field('maxmemory') === '0') {
    return { name: 'Redis', state: 'ok', detail: 'accepts connections, and evicts nothing' };
  }
  return {
    name: 'Redis',
    state: 'warning',
    detail: `may drop jobs and their locks when it is full (maxmemory-policy ${policy ?? 'unknown'})`,
    fix: 'Put `maxmemory-policy noeviction` in redis.conf and restart it.',
  };
}

async function memoryInfo(url: string): Promise<string> {
  const redis = new Redis(url, { retryStrategy: () => null, commandTimeout: connectMs });
  try {
    await once(redis, 'ready', { signal: AbortSignal.timeout(connectMs) });
    return await redis.info('memory').catch(() => '');
  } finally {
    redis.disconnect();
  }
}

const failed = (fix: string) => ({ state: 'failed', fix }) as const;

async function redisCheck(url: string): Promise<Check> {
  const reached = await check('Redis', () => memoryInfo(url), failed('Start it, or correct REDIS_URL.'));
  return reached.state === 'ok' ? evictionCheck(reached.detail) : reached;
}

/** Checks the storage without opening the store, which would create folders and run migrations. */
export function storageChecks(storage: StorageConfig): Promise<Check[]> {
  return Promise.all(
    storage.kind === 'embedded'
      ? [check('storage', () => writableFolder(storage.folder), failed('Set WARPGRADE_DATA to a writable folder.'))]
      : [
          check('Postgres', () => reachPostgres(storage.databaseUrl), failed('Start it, or correct DATABASE_URL.')),
          redisCheck(storage.redisUrl),
        ],
  );
}
