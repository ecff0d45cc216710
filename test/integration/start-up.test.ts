import { describe, expect, it, onTestFinished } from 'vitest';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { openStore } from '../../services/storage/open-store.ts';
import { apiClient, eventually } from '../support/api-client.ts';
import { startGitServer } from '../support/git-server.ts';
import { preparedGrader } from '../support/prepared-grader.ts';
import { startPostgres, startRedis } from '../support/storage-servers.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';

async function closedAfterwards<Part extends { close(): Promise<void> }>(starting: Promise<Part>): Promise<Part> {
  const part = await starting;
  onTestFinished(part.close);
  return part;
}

const open = (env: NodeJS.ProcessEnv) => openStore(loadConfig(env).storage, createLog('silent'));

describe('starting with nothing set up', () => {
  it('shows a token once, says that it cannot grade, and grades what it took after a restart', async () => {
    const WARPGRADE_DATA = await temporaryFolder();
    const git = await closedAfterwards(startGitServer());
    const repository = await git.repository();
    const commit = await repository.commit({ 'add.cu': 'add' });
    const env = { WARPGRADE_DATA, WARPGRADE_ADMIN_TOKEN: '' };

    const first = await closedAfterwards(startWholeService(env, new Error('Install the CUDA toolkit')));
    const token = /wg_\S+/.exec(first.told.join('\n'))?.[0];
    expect(first.told.join('\n')).toMatch(/NOTHING WILL BE GRADED.*Install the CUDA toolkit/);
    expect(first.logLines.join('')).not.toContain(token);
    const api = apiClient(first.url, token);
    const { id } = await api.submit(repository.url);
    const waiting = { status: 'queued', commit, notices: [expect.stringContaining('cannot grade')] };
    await eventually(async () => expect(await api.poll(id)).toMatchObject(waiting));
    await api.anonymous.get('/healthz').expect(200, /degraded/);
    await api.anonymous
      .post('/webhooks/generic')
      .send({})
      .expect(503, /WARPGRADE_WEBHOOK_SECRET/);
    await expect(open(env)).rejects.toThrow(/Another Warpgrade is using/);
    await first.close();

    const second = await closedAfterwards(startWholeService(env, preparedGrader()));
    expect(second.told.join('\n')).not.toContain('wg_');
    expect((await apiClient(second.url, token).settled(id)).status).toBe('graded');
  });
});

describe('starting on Postgres and Redis', () => {
  it('sets up once when several processes start together, and refuses a newer schema', async () => {
    const { env } = await closedAfterwards(createTestStorage('servers'));
    const [store] = await Promise.all([
      closedAfterwards(open(env)),
      closedAfterwards(open(env)),
      closedAfterwards(open(env)),
    ]);
    expect(await store.db.course.count()).toBe(1);

    await store.db.$executeRaw`UPDATE _prisma_migrations SET migration_name = '9999_future'`;
    await expect(open(env)).rejects.toThrow(/newer Warpgrade.*9999_future/);
  });

  it('names the server that is down', async () => {
    const postgres = await closedAfterwards(startPostgres());
    const redis = await closedAfterwards(startRedis());
    const env = { DATABASE_URL: postgres.url, REDIS_URL: redis.url };
    await redis.stop();
    await expect(open(env)).rejects.toThrow(/Redis at REDIS_URL/);
    await postgres.stop();
    await expect(open(env)).rejects.toThrow(/Postgres at DATABASE_URL/);
  });

  it('limits each caller apart, though they share an address, and links to the public URL', async () => {
    const { env } = await closedAfterwards(createTestStorage('servers'));
    const git = await closedAfterwards(startGitServer());
    const settings = { ...env, WARPGRADE_RATE_LIMIT: '3', WARPGRADE_PUBLIC_URL: 'https://grades.example.edu/' };
    const { url } = await closedAfterwards(startWholeService(settings, preparedGrader()));
    const guess = () => apiClient(url, 'guess').post('/api/v1/submissions', {});
    for (const status of [401, 401, 401]) await guess().expect(status);
    await guess()
      .expect(429, /rate-limited/)
      .expect('retry-after', /^\d+$/);

    const api = apiClient(url);
    const { statusUrl } = await api.submit(`${git.origin}/a.git`);
    expect(statusUrl).toMatch(/^https:\/\/grades\.example\.edu\/api\//);
    for (const status of [200, 200, 200, 429]) await api.anonymous.get(new URL(statusUrl).pathname).expect(status);
  });
});
