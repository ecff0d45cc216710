import { readdir, readFile } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { openSandbox } from '../../workers/sandbox/open-sandbox.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { keptOutputBytes } from '../../workers/stages/observe/program-job.ts';
import { apiClient } from '../support/api-client.ts';
import { type DockerEngine, startDockerEngine, whyNoDocker } from '../support/docker-engine.ts';
import { startGitServer } from '../support/git-server.ts';
import { createTestStorage } from '../support/test-storage.ts';
import { startWholeService } from '../support/whole-service.ts';
import { greedy, greedyAllowance, greedyMakefile, keepingOutput, sumAfter } from './greedy.ts';

/** Submits the greedy programs, the greedy Makefile and a sound program, in that order, and keeps what each printed. */
async function submitAll(env: Record<string, string>) {
  const settings = graderSettingsFromEnv({ ...process.env, ...env, ...greedyAllowance, WARPGRADE_LANE: 'cpu' });
  const { sandbox, printed } = keepingOutput(await openSandbox(settings.sandbox));
  const [git, storage] = await Promise.all([startGitServer(), createTestStorage('embedded')]);
  const grader = await openGrader(settings, sandbox);
  const service = await startWholeService({ ...storage.env, WARPGRADE_STUDY: 'off' }, grader);
  try {
    const api = apiClient(service.url);
    const submit = async (files: Record<string, string>) => {
      const repository = await git.repository();
      await repository.commit(files);
      return api.settled((await api.submit(repository.url)).id);
    };
    const sources = Object.entries(greedy).map(([name, source]) => [`greedy-${name}.cu`, source]);
    const programs = await submit(Object.fromEntries(sources));
    const makefile = await submit({ Makefile: greedyMakefile, 'sum.cu': sumAfter('') });
    return { printed, programs, makefile, next: await submit({ 'next.cu': sumAfter('') }) };
  } finally {
    await service.close();
    await Promise.all([storage.close(), git.close()]);
  }
}

for (const name of ['bubblewrap', 'docker']) {
  const skipped = name === 'docker' && whyNoDocker;
  describe.skipIf(skipped)(`greedy submissions in ${name}${skipped ? ` (skipped: ${skipped})` : ''}`, () => {
    let engine: DockerEngine | undefined;
    let result: Awaited<ReturnType<typeof submitAll>>;
    beforeAll(async () => {
      if (name === 'docker') engine = await startDockerEngine();
      result = await submitAll(engine?.env ?? { WARPGRADE_SANDBOX: name });
    }, 400_000);
    afterAll(() => engine?.stop());
    const got = (program: string) => Number(/got (\d+)/.exec(result.printed[`greedy-${program}`] ?? '')?.[1]);
    const findingsOn = (program: string) =>
      result.programs.grade?.findings
        .filter(({ message }) => message.includes(`greedy-${program}\``))
        .map(({ code }) => code);

    it.each([
      ['processes', 1024],
      ['disk', 512],
      ['deviceMemory', 64],
      ['managedMemory', 64],
    ])('get of %s no more than %i', (program, limit) => {
      expect(got(program)).toBeLessThanOrEqual(limit);
      expect(got(program)).toBeGreaterThan(limit * 0.9);
    });

    it.each([
      ['hostMemory', 'memory-limit'],
      ['deviceMemory', 'memory-limit'],
      ['output', 'timeout'],
      ['endless', 'timeout'],
    ])('are told what stopped their %s', (program, code) => {
      expect(findingsOn(program)).toContain(code);
    });

    it('have only the ends of their output kept', () => {
      expect(result.printed['greedy-output']).toHaveLength(2 * keptOutputBytes + 1);
    });

    it('leave no process behind', async () => {
      const pids = (await readdir('/proc')).filter((entry) => /^\d+$/.test(entry));
      const commands = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')));
      expect(commands.filter((command) => command.startsWith('/submission/greedy-'))).toEqual([]);
    });

    it('are graded, and so is the next submission', () => {
      expect(result.programs).toMatchObject({ status: 'graded', error: null });
      for (const { grade } of [result.makefile, result.next]) {
        expect(grade?.tasks[0]).toMatchObject({ kernel: 'vectorAdd', status: 'correct' });
      }
    });
  });
}
