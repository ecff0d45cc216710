import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { evidenceSchema } from '../../core/evidence/evidence.ts';
import { gradeSchema } from '../../core/grade/grade.ts';
import { defaultRubricText } from '../../core/rubric/rubric.ts';
import { type GradeOptions, gradeCommand } from '../../services/cli/grade-command.ts';
import { startGitServer } from '../support/git-server.ts';
import { preparedGrader } from '../support/prepared-grader.ts';
import { sampleEvidence, sampleFact, sampleSolution } from '../support/sample-evidence.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

async function run(target: string, options: Partial<GradeOptions> = {}, env = {}) {
  const printed: string[] = [];
  const told: string[] = [];
  const openGrader = vi.fn(async () => preparedGrader());
  const terminal = { colour: false, columns: 100, print: printed.push.bind(printed), tell: told.push.bind(told) };
  await gradeCommand(target, { lang: 'en', json: true, ...options }, { env, terminal, openGrader });
  return { grade: gradeSchema.parse(JSON.parse(printed.join('\n'))), told: told.join('\n'), openGrader };
}

const submission = (more = {}) => temporaryFolder({ 'add.cu': 'add', ...more });

it('prints the grade alone, with progress apart', async () => {
  const { grade, told } = await run(await submission());
  expect(grade.tasks[0]).toMatchObject({ kernel: 'add', status: 'correct' });
  expect(told).toMatch(/Building.*Scoring/s);
});

it('grades a ref of a Git URL', async () => {
  const server = await startGitServer();
  onTestFinished(server.close);
  const repository = await server.repository();
  const ref = await repository.commit({ 'add.cu': 'first' });
  await repository.commit({ 'add.cu': 'second' });
  const { grade, told } = await run(repository.url, { ref }, { WARPGRADE_GIT_HOSTS: '127.0.0.1' });
  expect(grade.tasks[0]?.kernel).toBe('first');
  expect(told).toContain(ref);
});

it('saves the evidence, with a new seed each time', async () => {
  const folder = await submission();
  const evidence = join(await temporaryFolder(), 'evidence.json');
  const seed = async () => {
    await run(folder, { evidence });
    return evidenceSchema.parse(JSON.parse(await readFile(evidence, 'utf8'))).seed;
  };
  expect(await seed()).not.toBe(await seed());
});

it('saves the failing case of a wrong kernel under a plain name', async () => {
  const wrong = sampleFact('wrong-result/differs');
  const solution = sampleSolution('gemm', {
    kernel: '../mm',
    status: 'wrong',
    facts: [{ ...wrong, failingCase: 'nvcc {name}' }],
  });
  const grader = { ...preparedGrader(), examine: async () => sampleEvidence([solution]) };
  const failingCases = join(await temporaryFolder(), 'cases');
  const terminal = { colour: false, columns: 100, print() {}, tell() {} };
  await gradeCommand(
    await submission(),
    { lang: 'es', failingCases },
    { env: {}, terminal, openGrader: async () => grader },
  );
  expect(await readFile(join(failingCases, 'failing-___mm.cu'), 'utf8')).toMatch(
    /^\/\/ Lanza tu kernel.*nvcc failing-___mm.cu$/s,
  );
});

it('scores by the rubric given, and names the place of a mistake in it', async () => {
  const folder = await submission({
    'strict.yml': defaultRubricText.replace('no-readme: 3', 'no-readme: 1'),
    'bad.yml': 'version: 2',
  });
  const { grade } = await run(folder, { rubric: join(folder, 'strict.yml') });
  expect(grade.rubrics[0]?.criteria[4]).toMatchObject({ id: 'quality', level: 1 });
  await expect(run(folder, { rubric: join(folder, 'bad.yml') })).rejects.toThrow(/bad.yml.*\nline 1: version/);
});

it('lets --lane win over the environment', async () => {
  const { openGrader } = await run(await submission(), { lane: 'gpu' }, { WARPGRADE_LANE: 'cpu' });
  expect(openGrader).toHaveBeenCalledWith(expect.objectContaining({ lane: 'gpu' }));
});

it('explains a bad target in the language asked for', async () => {
  const folder = await submission();
  await expect(run(join(folder, 'absent'), { lang: 'es' })).rejects.toThrow('no existe');
  await expect(run(folder, { ref: 'main' })).rejects.toThrow('--ref applies only to a Git URL');
});

it('stops before building when --report names no file', async () => {
  const folder = await submission();
  await expect(run(folder, { report: folder })).rejects.toThrow(`--report needs a file, and ${folder} is not one`);
});
