import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadPack } from '../../core/pack/load-pack.ts';
import { filesOf } from '../../core/pack/pack.ts';
import { publicPartOf } from '../../core/pack/public-part.ts';
import { checkPackCommand } from '../../services/cli/packs/check-pack.ts';
import { openPack } from '../../services/cli/packs/open-pack.ts';
import { newPackCommand, publicPackCommand } from '../../services/cli/packs/write-pack.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

const silent = { colour: false, columns: 200, print() {}, tell() {} };
const template = await loadPack(join(packageRoot, 'examples/new-pack'));
const templateFiles = Object.fromEntries([...filesOf(template)].map(([path, bytes]) => [path, String(bytes)]));

async function check(folder: string, options = {}) {
  const printed: string[] = [];
  const terminal = { ...silent, print: (text: string) => printed.push(text) };
  const environment = { env: process.env, terminal, signal: new AbortController().signal };
  const isSound = await checkPackCommand(folder, { lang: 'en', lane: 'cpu', ...options }, environment);
  return { isSound, printed: printed.join('\n') };
}

const templateWith = (path: string, from: string, to: string, more = {}) =>
  temporaryFolder({ ...templateFiles, [path]: templateFiles[path].replace(from, to), ...more });

it('writes a sound pack, whose faulty variant is caught, and overwrites nothing', async () => {
  const folder = join(await temporaryFolder(), 'lab');
  await newPackCommand(folder, { lang: 'en' }, silent);
  await expect(newPackCommand(folder, { lang: 'es' }, silent)).rejects.toThrow('no es una carpeta vacía');
  const { isSound, printed } = await check(folder, { variants: 1 });
  expect(printed).toMatch(/solution\/main\.cu:16 .*\n.*1\.05f.*\n +caught: wrong-result\n\nThe pack is sound\./);
  expect(isSound).toBe(true);
});

it('blames a tolerance that lets a faulty variant through', async () => {
  // Whole results have to be exact whatever the tolerance, so the data is made fractional.
  const loose = templateFiles['pack.yml']
    .replace('0.0001', '0.1')
    .replace('a: n', 'a: { length: n, fractional: true }');
  const folder = await temporaryFolder({ ...templateFiles, 'pack.yml': loose });
  const { isSound, printed } = await check(folder, { variants: 1 });
  expect(printed).toMatch(/main\.cu:16 .*\n.*\n +SURVIVES: the tolerance is too loose/);
  expect(isSound).toBe(false);
});

it('refuses a solution that is wrong, and names the hidden test that it fails', async () => {
  const folder = await templateWith('solution/main.cu', 'a[i] - b[i];', 'a[i] + b[i];', {
    'pack.yml': templateFiles['pack.yml'].replace('quality', 'tests'),
    'tests/hidden/big.out': 'OK',
  });
  const { isSound, printed } = await check(folder);
  expect(printed).toMatch(/solution\/main\.cu:12 .* wrong-result/);
  expect(printed).toMatch(/has to be correct on squared-difference.*does not pass tests\/hidden\/big\./s);
  expect(isSound).toBe(false);
});

it('finds the mistakes that show only when a reference runs', async () => {
  const bodies = {
    overrun: 'y[i] = a * x[i + (edge == open)];',
    idle: 'if (edge == closed) y[i] = a * x[i];',
    deaf: 'y[i] = log(x[i]);',
    crash: 'abort();',
  };
  const description =
    '{ sizes: [n], scalars: [a], variants: { edge: [closed, open] }, inputs: { x: n }, outputs: { y: n } }';
  const files = { 'pack.yml': 'tasks:\n' };
  for (const [id, body] of Object.entries(bodies)) {
    files['pack.yml'] += `  ${id}: ${description}\n`;
    files[`tasks/${id}.cpp`] = `\nvoid reference() {\n  for (long i : each(n)) ${body}\n}`;
  }
  const { isSound, printed } = await check(await temporaryFolder(files));
  expect(printed.match(/tasks\/.*/g)).toEqual([
    'tasks/overrun.cpp:3: x[3001] is outside its 3001 elements, with n = 3001, a = 2, edge = open',
    'tasks/idle.cpp:2: the reference leaves y as it was, with n = 3001, a = 2, edge = open',
    expect.stringMatching(/^tasks\/deaf\.cpp:2: the result does not change when a does/),
    expect.stringMatching(/^tasks\/crash\.cpp:2: the reference gives no result/),
    expect.stringMatching(/^tasks\/deaf\.cpp:2: some results are NaN/),
  ]);
  expect(isSound).toBe(false);
});

it.each([
  [
    'pack.yml',
    'b: n',
    'new: n',
    'pack.yml: línea 7: tasks.squared-difference.inputs.new: new es una palabra reservada',
  ],
  ['pack.yml', 'b: n', 'b: m', 'pack.yml: línea 7: tasks.squared-difference.inputs.b: m no es uno de los tamaños'],
  ['tasks/squared-difference.cpp', 'result[i]', 'out[i]', "tasks/squared-difference.cpp:3:26: error: 'out'"],
])('gives the line in %s when %s becomes %s', async (path, from, to, said) => {
  expect(await check(await templateWith(path, from, to), { lang: 'es' })).toEqual({
    isSound: false,
    printed: expect.stringContaining(said),
  });
});

it('says what it skipped for a pack with no solution', async () => {
  expect(await check('ec4')).toEqual({ isSound: true, printed: expect.stringContaining('There is no solution/') });
});

it("finds the tutorial's pack sound, and the same in both languages", async () => {
  const blocksOf = async (page: string) => {
    const text = await readFile(join(packageRoot, 'docs', page), 'utf8');
    return [...text.matchAll(/```(?:yaml|cpp|cuda)\n(.*?)```/gs)].map(([, block]) => block);
  };
  const [english, spanish] = await Promise.all(
    ['instructors/new-lab.md', 'es/docentes/nueva-practica.md'].map(blocksOf),
  );
  const withoutProse = (blocks: string[]) => blocks.join().replace(/(title:|\/\/).*/g, '');
  expect(withoutProse(spanish)).toBe(withoutProse(english));
  const [description, reference, solution] = english;
  const files = { 'pack.yml': description, 'tasks/row-means.cpp': reference, 'solution/main.cu': solution };
  expect(await check(await temporaryFolder(files), { variants: 0 })).toMatchObject({ isSound: true });
});

it.each(['public', 'public.zip'])('writes the public part as %s, which is read back as a pack', async (name) => {
  const folder = await temporaryFolder({ ...templateFiles, 'tests/hidden/canary.out': 'canary' });
  const out = join(await temporaryFolder(), name);
  await publicPackCommand(folder, { out, lang: 'en' }, silent);
  expect(await openPack(out, 'en')).toEqual(publicPartOf(template));
  await expect(publicPackCommand(folder, { out: folder, lang: 'en' }, silent)).rejects.toThrow('not an empty folder');
});
