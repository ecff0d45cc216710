import { readdir, readFile } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Grader } from '../../workers/grader/grader.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { withProcessPool } from '../../workers/grader/process-pool.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { sumAfter } from '../limits/greedy.ts';
import { apiClient, eventually } from '../support/api-client.ts';
import { type DockerEngine, startDockerEngine, whyNoDocker } from '../support/docker-engine.ts';
import { gate } from '../support/gate.ts';
import { startGitServer } from '../support/git-server.ts';
import { withBuiltFiles } from '../support/grade-folder.ts';
import { preparedGrader } from '../support/prepared-grader.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';

async function processesWith(text: string): Promise<number[]> {
  const pids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name));
  const commands = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')));
  return pids.filter((_, i) => commands[i].includes(text)).map(Number);
}

async function parentOf(pid: number): Promise<number> {
  return Number(/PPid:\t(\d+)/.exec(await readFile(`/proc/${pid}/status`, 'utf8').catch(() => ''))?.[1]);
}

async function signalPoolProcesses(signal: NodeJS.Signals): Promise<void> {
  for (const pid of await processesWith('pool-process.js')) {
    if ((await parentOf(pid)) === process.pid) process.kill(pid, signal);
  }
}

for (const name of ['bubblewrap', 'docker']) {
  const skipped = name === 'docker' && whyNoDocker;
  describe.skipIf(skipped)(`an examination in ${name}${skipped ? ` (skipped: ${skipped})` : ''}`, () => {
    let engine: DockerEngine | undefined;
    let grader: Grader;
    beforeAll(async () => {
      if (name === 'docker') engine = await startDockerEngine();
      const env = engine?.env ?? { WARPGRADE_SANDBOX: name };
      const settings = graderSettingsFromEnv({ ...process.env, ...env, WARPGRADE_LANE: 'cpu' });
      grader = withProcessPool(await openGrader(settings), settings);
    }, 400_000);
    afterAll(async () => {
      // An idle process that stayed suspended would outlive the tests.
      await signalPoolProcesses('SIGCONT');
      await engine?.stop();
    });

    it('is killed with all its processes, even if its pool process has stopped answering', async () => {
      const program = `stopped-${name}-${process.pid}`;
      const files = { [`${program}.cu`]: sumAfter('fork();\n  sleep(170);') };
      await withBuiltFiles(grader, { files }, async (built) => {
        for (const isDeaf of [false, true]) {
          const stop = new AbortController();
          const examination = grader.examine(built, 'seed', { signal: stop.signal });
          await eventually(async () => expect(await processesWith(`/submission/${program}\0`)).not.toEqual([]));
          if (isDeaf) await signalPoolProcesses('SIGSTOP');
          stop.abort(new Error('cancelled'));
          await expect(examination).rejects.toThrow('cancelled');
          await eventually(async () => expect(await processesWith(`/submission/${program}\0`)).toEqual([]));
        }
      });
    });
  });
}

it('stops the examination of a submission that a newer one supersedes', async () => {
  const [git, storage] = await Promise.all([startGitServer(), createTestStorage('embedded')]);
  const examining = gate();
  const prepared = preparedGrader();
  let wasStopped = false;
  const grader: Grader = {
    ...prepared,
    async examine(built, seed, { progress, signal }) {
      if ((await readFile(`${built}/add.cu`, 'utf8')) === 'newer') return prepared.examine(built, seed, { progress });
      examining.open();
      await eventually(() => expect(signal.aborted).toBe(true));
      wasStopped = true;
      throw signal.reason;
    },
  };
  const service = await startWholeService({ ...storage.env, WARPGRADE_GPU_JOBS: '1' }, grader);
  try {
    const api = apiClient(service.url);
    const repository = await git.repository();
    await repository.commit({ 'add.cu': 'older' });
    const older = await api.submit(repository.url);
    await examining.wait();
    await repository.commit({ 'add.cu': 'newer' });
    const newer = await api.settled((await api.submit(repository.url)).id);
    expect([newer.status, wasStopped]).toEqual(['graded', true]);
    expect(await api.poll(older.id)).toMatchObject({ status: 'superseded', error: null, grade: null });
  } finally {
    await service.close();
    await Promise.all([storage.close(), git.close()]);
  }
});
