import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { type BatchOptions, batchCommand } from '../../services/cli/batch-command.ts';
import { type GradeOptions, gradeCommand } from '../../services/cli/grade-command.ts';
import { type Contents, zipOf } from '../support/archives.ts';
import { type RecordedHooks, recordedGrader } from '../support/recorded-grader.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

const terminal = { colour: false, columns: 100, print() {}, tell() {} };
const env = { WARPGRADE_BUILD_JOBS: '1', WARPGRADE_GPU_JOBS: '1' };

async function classOf(files: Contents) {
  const folder = await temporaryFolder({ 'class.zip': zipOf(files) });
  const out = join(folder, 'out');
  const read = (name: string) => readFile(join(out, name));
  return {
    read,
    rows: async (): Promise<Record<string, string>[]> => parse(await read('grades.csv'), { columns: true }),
    replace: (more: Contents) => writeFile(join(folder, 'class.zip'), zipOf({ ...files, ...more })),
    run: (hooks: RecordedHooks = {}, options: Partial<BatchOptions> = {}, signal?: AbortSignal) =>
      batchCommand(
        join(folder, 'class.zip'),
        { out, lang: 'es', outOf: 20, activity: 'Lab', ...options },
        { env, terminal, signal, openGraders: async () => [recordedGrader(hooks)] },
      ),
  };
}

it("gives each of Moodle's students a row and a page, and writes what Moodle takes back", async () => {
  const { run, rows, read } = await classOf({
    'Ana Ríos_11_assignsubmission_file/add.cu': 'model',
    '=Eva_12_assignsubmission_file/': '',
    'Luis Peña_13_assignsubmission_file/lab.zip': 'PK\x03\x04 cut short',
  });
  expect(await run({}, { part: 'code' })).toBe(true);
  const [eva, ana, luis] = await rows();
  expect(ana).toMatchObject({
    name: 'Ana Ríos',
    status: 'por revisar',
    code: '100',
    cause: expect.stringContaining('Esperan'),
  });
  expect(eva).toMatchObject({ name: "'=Eva", points: '', cause: expect.stringContaining('vacía') });
  expect(luis).toMatchObject({ points: '', cause: expect.stringContaining('lab.zip está dañado') });
  expect(String(await read(ana.page))).toContain('Ana Ríos');

  const sheet = parse(await read('moodle-grades.csv'), { columns: true });
  expect(sheet).toMatchObject([
    { Identificador: 'Participante12', Calificación: '' },
    { Identificador: 'Participante11', Calificación: '20' },
    { Identificador: 'Participante13', Calificación: '' },
  ]);
  expect(Object.keys(unzipSync(await read('moodle-feedback.zip')))).toContain(
    'Ana Ríos_11_assignsubmission_file_warpgrade.html',
  );
});

it('leaves out of the sheet for Canvas whoever has no grade or waits for a review', async () => {
  const { run, read } = await classOf({ 'ríosana_71_900_add.cu': 'model', 'gileva_72_901_a.zip': 'junk' });
  await run();
  expect(parse(await read('canvas-grades.csv'), { columns: true })).toEqual([]);
  await run({}, { part: 'code' });
  expect(parse(await read('canvas-grades.csv'), { columns: true })).toEqual([
    expect.objectContaining({ ID: '71', Lab: '20' }),
  ]);
  const feedback = unzipSync(await read('canvas-feedback.zip'));
  expect(Object.keys(unzipSync(feedback['gileva_72_901_a.zip']))).toEqual(['warpgrade.html']);
});

it('resumes, and grades again only what was unfinished, has changed or met a fault of ours', async () => {
  const { run, rows, read, replace } = await classOf({
    'ana/add.cu': 'model a',
    'eva/add.cu': 'model e',
    'luis/add.cu': 'model l',
  });
  const built: string[] = [];
  const build = (text: string) => built.push(text);
  const examine = (text: string) => text === 'model e' && Promise.reject(new Error('The GPU fell off the bus'));
  expect(await run({ examine })).toBe(false);
  expect((await rows())[1]).toMatchObject({ points: '', cause: expect.stringContaining('fell off the bus') });
  expect(String(await read('students/eva.html'))).not.toContain('fell off the bus');

  await replace({ 'luis/add.cu': 'flawed' });
  const stop = new AbortController();
  await expect(run({ examine: () => stop.abort() }, {}, stop.signal)).rejects.toThrow();
  expect((await rows())[2]).toMatchObject({ status: 'pendiente', points: '' });

  expect(await run({ build })).toBe(true);
  expect(built.sort()).toEqual(['flawed', 'model e']);
  expect((await rows()).map(({ points }) => points !== '')).toEqual([true, true, true]);
});

async function grade(files: Contents, target = '.', options: Partial<GradeOptions> = {}): Promise<void> {
  const openGrader = () => Promise.reject(new Error('reached the grader'));
  return gradeCommand(
    join(await temporaryFolder(files), target),
    { lang: 'en', ...options },
    { env, terminal, openGrader },
  );
}

const add = '__global__ void add() {}';
const moodle = { 'Ana_1_assignsubmission_file/a.cu': add, 'Eva_2_assignsubmission_file/b.cu': 'b' };

it.each<[string, Contents, string?]>([
  ["Moodle's folder", moodle],
  ["Moodle's zip", { 'all.zip': zipOf(moodle) }, 'all.zip'],
  ["a folder with Moodle's zip", { 'all.zip': zipOf(moodle) }],
  ["Canvas's folder", { 'ana_1_5_a.cu': add, 'eva_2_6_b.cu': 'b' }],
  ['clones', { 'l-ana/.git/HEAD': '', 'l-ana/a.cu': 'a', 'l-eva/.git/HEAD': '', 'l-eva/b.cu': 'b' }],
  ['folders that repeat one another', { 'ana/a.cu': add, 'eva/b.cu': add }],
  ['numbered students', { 'alumno1/a.cu': add, 'alumno2/a.cu': add }],
  ['names after a prefix', { 'lab1-ana/a.cu': add, 'lab1-A0123456/a.cu': add }],
  ['a zip for each student', { 'ana.zip': zipOf({ 'a.cu': add }), 'eva.zip': zipOf({ 'a.cu': `${add};` }) }],
])('has `grade` send %s to `batch`', async (_, files, target) => {
  await expect(grade(files, target)).rejects.toThrow(/2 students.*warpgrade batch/s);
  await expect(grade(files, target, { oneStudent: true })).rejects.toThrow('reached the grader');
});

it.each<[string, Contents, string?]>([
  ['a folder for each task', { 'suma/main.cu': add, 'matrices/main.cu': '__global__ void mul() {}' }],
  ['versions', { 'v1/a.cu': add, 'práctica2/a.cu': add }],
  ['numbered parts', { 'PA2/a.cu': add, 'PA3/a.cu': add }],
  ['a project', { Makefile: '', 'ana/a.cu': add, 'eva/a.cu': add }],
  ['a zip', { 'lab.zip': zipOf({ 'a.cu': add }) }, 'lab.zip'],
])("has `grade` take %s as one student's", async (_, files, target) => {
  await expect(grade(files, target)).rejects.toThrow('reached the grader');
});
