import { cp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { type Grade, gradeSchema } from '../../core/grade/grade.ts';
import { gradeCommand } from '../../services/cli/grade-command.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import { openGrader } from '../../workers/grader/open-grader.ts';
import { graderSettingsFromEnv } from '../../workers/settings/grader-settings.ts';
import { readHints } from '../../workers/source/commands/hints.ts';
import { listFiles } from '../../workers/system/list-files.ts';
import { type ApiClient, apiClient } from '../support/api-client.ts';
import { type GitServer, startGitServer } from '../support/git-server.ts';
import { type GraderHooks, preparedGrader } from '../support/prepared-grader.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { createTestStorage, type TestStorage } from '../support/test-storage.ts';
import { startWholeService, type WholeService } from '../support/whole-service.ts';

const obscure = join(import.meta.dirname, 'obscure');
const env = { ...process.env, WARPGRADE_LANE: 'cpu' };
const naming = (kernel: string) => `tasks:\n  vector-add:\n    kernel: ${kernel}\n`;
const correction = `${naming('suki')}    arguments: { damping: other, 4: output }\n  dot-product: { kernel: momo }\n`;
const vectorTasks = (grade: Grade | null) => grade?.tasks.slice(0, 2).map(({ status, kernel }) => [status, kernel]);
const corrected = [
  ['correct', 'suki'],
  ['wrong', 'momo'],
];

describe('a correction sent with a regrade', () => {
  let storage: TestStorage;
  let git: GitServer;
  let service: WholeService;
  let api: ApiClient;
  let grader: Grader = preparedGrader({}, 'sm_90', 'cpu');

  beforeAll(async () => {
    [storage, git] = await Promise.all([createTestStorage('embedded'), startGitServer()]);
    service = await startWholeService(storage.env, {
      ...grader,
      build: (...args) => grader.build(...args),
      examine: (...args) => grader.examine(...args),
    });
    api = apiClient(service.url);
  });

  afterAll(async () => {
    await service.close();
    await Promise.all([storage.close(), git.close()]);
  });

  const regrade = (id: string, body?: object, query = '') =>
    api.post(`/api/v1/submissions/${id}/regrade${query}`, body);

  async function gradedWith(hooks: GraderHooks): Promise<string> {
    grader = preparedGrader(hooks, 'sm_90', 'cpu');
    const repository = await git.repository();
    await repository.commit({ 'add.cu': 'add', '.Warpgrade.yaml': naming('own'), 'a/warpgrade.yml': naming('deep') });
    return (await api.settled((await api.submit(repository.url)).id)).id;
  }

  it('gets a right kernel recognised, and leaves a wrong one wrong', async () => {
    grader = await openGrader(graderSettingsFromEnv(env));
    const repository = await git.repository();
    await cp(obscure, repository.folder, { recursive: true });
    await repository.git('add', '.');
    await repository.commit({});
    const { id, grade } = await api.settled((await api.submit(repository.url)).id);
    expect(vectorTasks(grade)?.map(([status]) => status)).toEqual(['unrecognised', 'unrecognised']);

    await regrade(id, { hints: parse(correction) }).expect(202);
    expect(vectorTasks((await api.settled(id)).grade)).toEqual(corrected);
  });

  it("wins over the repository's files until it is replaced or cleared", async () => {
    let used: unknown;
    const id = await gradedWith({
      async examine(_, built) {
        used = (await readHints(built, await listFiles(built))).hints.tasks['vector-add']?.kernel;
      },
    });
    const steps: [body: object | undefined, kernel: string | undefined, stored: string | null][] = [
      [{ hints: naming('first') }, 'first', naming('first')],
      [undefined, 'first', naming('first')],
      [{ hints: `${naming('second')}# \0` }, 'second', `${naming('second')}# \ufffd`],
      [{ hints: '' }, undefined, ''],
      [{}, undefined, ''],
      [{ hints: null }, 'own', null],
      [undefined, 'own', null],
    ];
    for (const [i, [body, kernel, hints]] of steps.entries()) {
      await regrade(id, body).expect(202);
      expect(await api.settled(id)).toMatchObject({ status: 'graded', run: i + 2, hints });
      expect(used).toBe(kernel);
    }
  });

  it('is refused, not dropped, while a run with other hints is under way', async () => {
    const hooks: GraderHooks = {};
    const id = await gradedWith(hooks);
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    onTestFinished(release);
    hooks.build = () => released;

    for (const body of [{ hints: correction }, { hints: correction }, {}]) await regrade(id, body).expect(202);
    for (const hints of [naming('other'), null]) await regrade(id, { hints }).expect(409, /run-under-way/);
    release();
    expect(await api.settled(id)).toMatchObject({ run: 2, hints: correction });
  });

  it('is refused with the place and cause of a mistake, and adds no run', async () => {
    const id = await gradedWith({});
    const claim = `${naming('add')}    status: correct`;
    const refusals: [body: object, errorCode: string, message: RegExp][] = [
      [{ hints: claim }, 'invalid-hints', /^hints:4: .*`status`.*kernel, arguments/],
      [{ hints: { tasks: { matrix: {} } } }, 'invalid-hints', /^hints: .*`matrix`.*gemm/],
      [{ hints: '#'.repeat(20_000) }, 'invalid-hints', /16384 characters/],
      [{ hints: 7 }, 'invalid-request', /hints.*text of a warpgrade.yml/],
      [{ hint: correction }, 'invalid-request', /"hint"/],
    ];
    for (const [body, errorCode, message] of refusals) {
      expect((await regrade(id, body).expect(400)).body).toEqual({ errorCode, error: expect.stringMatching(message) });
    }
    await regrade(id, { hints: claim }, '?lang=es').expect(400, /solo cabe/);
    expect(await api.poll(id)).toMatchObject({ run: 1, hints: null });
  });
});

describe('grade --hints', () => {
  async function gradeWith(folder: string, text: string): Promise<Grade> {
    const hints = join(await temporaryFolder({ 'fix.yml': text }), 'fix.yml');
    const printed: string[] = [];
    const terminal = { colour: false, columns: 100, print: printed.push.bind(printed), tell: () => {} };
    await gradeCommand(folder, { lang: 'en', json: true, hints }, { env, terminal, openGrader });
    return gradeSchema.parse(JSON.parse(printed.join('')));
  }

  it('steers recognition, reports a kernel that is not there, and leaves the folder as it was', async () => {
    const folder = await temporaryFolder({ 'warpgrade.yml': naming('momo') });
    await cp(obscure, folder, { recursive: true });
    const grade = await gradeWith(folder, `${correction}  gemm:\n    kernel: Suki\n`);
    expect(vectorTasks(grade)).toEqual(corrected);
    expect(grade.findings.filter(({ code }) => code === 'invalid-hints')).toMatchObject([
      { variant: 'unknown-kernel', line: 7, message: expect.stringContaining('`Suki`'), costs: [] },
    ]);
    expect((await readdir(folder)).sort()).toEqual(['lab.cu', 'warpgrade.yml']);
    expect(await readFile(join(folder, 'warpgrade.yml'), 'utf8')).toBe(naming('momo'));
  });

  it('stops at a mistake, with its file and line', async () => {
    await expect(gradeWith(obscure, 'run: ./lab\nresult: correct')).rejects.toThrow(/fix\.yml:2: .*`result`/);
  });
});
