import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { loadConfig } from '../../services/runtime/config.ts';
import { createLog } from '../../services/runtime/log.ts';
import { openStore } from '../../services/storage/open-store.ts';
import { apiClient, eventually } from '../support/api-client.ts';
import { compiledProgram } from '../support/compiled-program.ts';
import { type GitServer, startGitServer } from '../support/git-server.ts';
import { preparedGrader } from '../support/prepared-grader.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';

let git: GitServer;
let hangingService: Awaited<ReturnType<typeof compiledProgram>>;

beforeAll(async () => {
  git = await startGitServer();
  hangingService = await compiledProgram('test/support/hanging-service.ts');
});

afterAll(async () => {
  await git.close();
  await hangingService.remove();
});

async function repositoryWith(text: string) {
  const repository = await git.repository();
  await repository.commit({ 'add.cu': text });
  return repository;
}

// On Postgres and Redis, test/chaos does this and more.
describe('a service on embedded storage that is killed', () => {
  it('grades every submission that it had acknowledged, wherever each one was', async () => {
    const storage = await createTestStorage('embedded');
    onTestFinished(storage.close);
    const TMPDIR = await mkdtemp(join(tmpdir(), 'warpgrade-test-'));
    onTestFinished(() => rm(TMPDIR, { recursive: true, maxRetries: 3 }));
    const env = { PATH: process.env.PATH, TMPDIR, ...storage.env };
    const child = execaNode(hangingService.path, {
      env,
      extendEnv: false,
      ipc: true,
      reject: false,
      stderr: 'inherit',
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const doomed = apiClient(String(await child.getOneMessage()));

    const expected = new Map<string, string>();
    for (const [text, state] of [
      ['quick', { status: 'graded' }],
      ['hangs on the GPU', { stage: 'validate' }],
      ['hangs in build', { stage: 'build' }],
    ] as const) {
      const repository = await repositoryWith(text);
      const { id } = await doomed.submit(repository.url, { student: text });
      await eventually(async () => expect(await doomed.poll(id)).toMatchObject(state));
      await repository.commit({ 'add.cu': 'pushed too late' });
      expected.set(id, text);
    }
    const { url } = await repositoryWith('just acknowledged');
    const burst = await Promise.all(Array.from({ length: 6 }, (_, i) => doomed.submit(url, { student: `s${i}` })));
    child.kill('SIGKILL');
    expect((await child).signal).toBe('SIGKILL');
    for (const { id } of burst) expected.set(id, 'just acknowledged');

    const examined: string[] = [];
    const service = await startWholeService(storage.env, preparedGrader({ examine: (text) => examined.push(text) }));
    onTestFinished(service.close);
    const api = apiClient(service.url);
    for (const [id, kernel] of expected) {
      const view = await api.settled(id);
      expect([view.status, view.run, view.grade?.tasks[0]?.kernel]).toEqual(['graded', 1, kernel]);
    }
    expect(examined).not.toContain('quick');
    for (const { statusUrl } of burst) await api.anonymous.get(new URL(statusUrl).pathname).expect(200);
  });
});

it('makes a checkpoint of embedded storage every five minutes', async () => {
  const storage = await createTestStorage('embedded');
  onTestFinished(storage.close);
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { db, close } = await openStore(loadConfig(storage.env).storage, createLog('silent'));
  onTestFinished(close);
  const recoveryStart = () => db.$queryRaw`SELECT redo_lsn::text FROM pg_control_checkpoint()`;
  const before = await recoveryStart();
  await vi.advanceTimersByTimeAsync(5 * 60_000);
  expect(await recoveryStart()).not.toEqual(before);
});
