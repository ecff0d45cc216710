// npm run bench batch [STUDENTS] [OUT]: grades a made-up Moodle download with `warpgrade batch`, and checks every row.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { packageRoot } from '../../workers/system/package-root.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { type Contents, notebookOf, tarballOf, zipOf } from '../support/archives.ts';

const count = Number(process.argv[2] ?? 60);
assert(Number.isInteger(count) && count >= 3, 'Give the number of students, 3 or more.');

const firstNames = ['Álvaro', 'Begoña', 'Íñigo', 'José María', 'Lucía', 'Mónica', 'Raúl', 'Sofía', 'Óscar', 'Zoë'];
const surnames = ['Muñoz', 'Argüello', 'Pérez Ríos', "D'Ángelo", 'Núñez', 'García-Peña', 'Ibáñez'];

const example = (path: string): string => readFileSync(join(packageRoot, 'examples', path), 'utf8');
const header = example('model/src/comun.cuh');
/** Each program, with the task that it solves and the status that it earns. */
const programs = [
  ['flawed/src/suma.cu', 'vector-add', 'correct'],
  ['model/src/reduccion.cu', 'reduction', 'correct'],
  ['flawed/src/punto.cu', 'dot-product', 'correct'],
  ['flawed/src/convolucion.cu', 'convolution', 'wrong'],
  ['model/src/gemm.cu', 'gemm', 'correct'],
  ['model/src/convolucion.cu', 'convolution', 'correct'],
  ['model/src/vectores.cu', 'dot-product', 'correct'],
] as const;

const whole = (code: string): string => code.replace('#include "comun.cuh"', () => header.replace('#pragma once', ''));
const wrappings: ((code: string) => Contents)[] = [
  (code) => ({
    'práctica.ipynb': notebookOf(
      `%%writefile comun.cuh\n${header}`,
      `%%writefile lab.cu\n${code}`,
      '!nvcc -arch=sm_75 lab.cu -o lab\n!./lab',
    ),
  }),
  (code) => ({
    'entrega.zip': zipOf({
      'entrega/código.tar.gz': tarballOf({ 'src/lab.cu': code, 'src/comun.cuh': header }),
      '__MACOSX/._entrega': '',
    }),
  }),
  (code) => ({ 'Untitled0.ipynb': notebookOf('%load_ext nvcc4jupyter', `%%cuda\n${whole(code)}`) }),
  (code) => ({ 'solución.cu': whole(code) }),
  (code) => ({ 'lab.zip': zipOf({ 'lab\\lab.cu': code, 'lab\\comun.cuh': header }) }),
  (code) => ({ 'lab.cu': code, 'comun.cuh': header }),
];

interface Student {
  name: string;
  files: Contents;
  /** What the columns of the student's row must match. */
  expected: Record<string, RegExp>;
}

function studentAt(i: number): Student {
  const name = `${firstNames[i % firstNames.length]} ${surnames[i % surnames.length]}`;
  if (i === 0) return { name, files: { '': '' }, expected: { points: /^$/, cause: /is empty/ } };
  if (i === 1) {
    return {
      name,
      files: { 'lab.zip': zipOf({ 'comun.cuh': header }).subarray(0, 200) },
      expected: { points: /^$/, cause: /is damaged/ },
    };
  }
  const [path, task, status] = programs[(i - 2) % programs.length] ?? programs[0];
  // The student's name makes each file different, so that no cache can answer for two of them.
  const files = wrappings[(i - 2) % wrappings.length]?.(`// ${name} ${i}\n${example(path)}`) ?? {};
  return { name, files, expected: { points: /^\d/, [task]: new RegExp(`^${status}$`) } };
}

const students = Array.from({ length: count }, (_, i) => studentAt(i));
const download = students.flatMap(({ name, files }, i) =>
  Object.entries(files).map(([file, content]) => [`${name}_${1000 + i}_assignsubmission_file/${file}`, content]),
);

await withScratch(async (folder) => {
  const zip = join(folder, 'entregas.zip');
  const out = process.argv[3] ?? join(folder, 'out');
  await writeFile(zip, zipOf(Object.fromEntries(download)));
  const started = performance.now();
  const command = [join(packageRoot, 'dist/services/cli/main.js'), 'batch', zip, '--out', out, '--lang', 'en'];
  await execa(process.execPath, command, { stdio: 'inherit' });
  const seconds = (performance.now() - started) / 1000;

  const rows = parse<Record<string, string>>(await readFile(join(out, 'grades.csv')), { columns: true });
  const graded = rows.filter(({ points }) => points !== '').length;
  console.log(
    `${rows.length} rows, ${graded} of them with a grade, in ${seconds.toFixed(1)} s on ${availableParallelism()} cores`,
  );
  assert.equal(rows.length, count);
  for (const [i, { name, expected }] of students.entries()) {
    const row = rows.find(({ id }) => id === String(1000 + i));
    assert.equal(row?.name, name);
    assert(existsSync(join(out, row.page ?? '')), `${name} has no page`);
    for (const [column, pattern] of Object.entries(expected))
      assert.match(row[column] ?? '', pattern, `${name}: ${column} is "${row[column]}"`);
  }
  console.log('Every row has the grade or the cause that it should.');
});
