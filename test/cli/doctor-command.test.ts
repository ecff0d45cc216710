import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect, it, onTestFinished } from 'vitest';
import { doctorCommand } from '../../services/cli/doctor/doctor-command.ts';
import { listenOnLoopback } from '../support/git-server.ts';
import { startRedis } from '../support/storage-servers.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

/** An empty PATH leaves no sandbox, whatever this machine has installed. */
async function doctor(env: Record<string, string>) {
  let text = '';
  const print = (printed: string) => {
    text += printed;
  };
  const terminal = { colour: false, columns: 200, print, tell: print };
  const healthy = await doctorCommand({ PATH: await temporaryFolder(), ...env }, terminal);
  return { healthy, text };
}

it('gives the fix for a missing sandbox, and skips what depends on it', async () => {
  const { healthy, text } = await doctor({ WARPGRADE_DATA: join(await temporaryFolder(), 'new') });
  expect(healthy).toBe(false);
  expect(text).toMatch(/^failed +sandbox .*install bubblewrap/m);
  expect(text).toMatch(/^skipped +nvcc/m);
  expect(text).toMatch(/^ok +storage/m);
});

it('notices a data folder that cannot be made', async () => {
  const { text } = await doctor({ WARPGRADE_DATA: join(await temporaryFolder({ file: '' }), 'file', 'data') });
  expect(text).toMatch(/^failed +storage .*not a folder\n +Fix: Set WARPGRADE_DATA/m);
});

it('reports servers that are down without their passwords', async () => {
  const server = await listenOnLoopback(() => {});
  const { host } = new URL(server.origin);
  await server.close();
  const { text } = await doctor({
    DATABASE_URL: `postgresql://user:secret@${host}/db`,
    REDIS_URL: `redis://:secret@${host}`,
  });
  expect(text).toMatch(/^failed +Postgres/m);
  expect(text).toMatch(/^failed +Redis/m);
  expect(text).not.toContain('secret');
});

it('warns of a Redis only when it has both a memory limit and leave to evict', async () => {
  const [server, closed] = await Promise.all([startRedis(), listenOnLoopback(() => {})]);
  await closed.close();
  const redis = new Redis(server.url);
  onTestFinished(() => redis.quit().then(server.close));
  const verdictWith = async (limit: string, policy: string) => {
    await redis.config('SET', 'maxmemory', limit, 'maxmemory-policy', policy);
    const DATABASE_URL = `postgresql://${new URL(closed.origin).host}/db`;
    return (await doctor({ DATABASE_URL, REDIS_URL: server.url })).text;
  };
  expect(await verdictWith('64mb', 'volatile-lru')).toMatch(/^warning +Redis .*volatile-lru.*\n +Fix: .*noeviction/m);
  expect(await verdictWith('64mb', 'noeviction')).toMatch(/^ok +Redis/m);
  expect(await verdictWith('0', 'allkeys-lru')).toMatch(/^ok +Redis/m);
});
