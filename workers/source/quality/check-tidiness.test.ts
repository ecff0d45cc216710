import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Fact } from '../../../core/evidence/evidence.ts';
import { renderFact } from '../../../core/messages/findings/render.ts';
import { corpusCases } from '../../../test/support/corpus.ts';
import { listFiles } from '../../system/list-files.ts';
import { packageRoot } from '../../system/package-root.ts';
import { readText } from '../../system/read-text.ts';
import { checkTidiness, type SourceText, tidinessOf } from './check-tidiness.ts';
import { readCode } from './read-code.ts';

const keyOf = ({ code, variant, values }: Fact): string => `${code}${variant ? `/${variant}` : ''} ${values.extent}`;
const kindsIn = async (sources: SourceText[]): Promise<string[]> => [
  ...new Set((await tidinessOf(sources)).map(keyOf)),
];
const alone = (text: string): SourceText[] => [{ file: 'main.cu', text }];
const times = (count: number, line: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => line(i)).join('\n');

const modelFolder = join(packageRoot, 'examples/model/src');
const model: SourceText[] = await Promise.all(
  readdirSync(modelFolder).map(async (file) => ({ file, text: await readText(join(modelFolder, file), 2 ** 20) })),
);
const rewritten = (rewrite: (text: string) => string): SourceText[] =>
  model.map(({ file, text }) => ({ file, text: rewrite(text) }));

/** Gives the nth name that the file declares the name `nameFor(n)`. */
async function renamed({ file, text }: SourceText, nameFor: (n: number) => string): Promise<SourceText> {
  const declared = (await readCode(file, text))?.names.map(({ name }) => name) ?? [];
  const names = [...new Set(declared)].filter((name) => name !== 'main');
  return {
    file,
    text: text.replace(/(?<!\.)\b\w+/g, (word) => (names.includes(word) ? nameFor(names.indexOf(word)) : word)),
  };
}
const modelRenamed = (nameFor: (n: number) => string): Promise<SourceText[]> =>
  Promise.all(model.map((source) => renamed(source, nameFor)));
const letter = (n: number): string => 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'.charAt(n);

/** A textbook program, with something more before `main` and inside it. */
const program = (before = '', inside = ''): string => `#include <cstdio>
__global__ void add(const float *A, const float *B, float *C, int N) {
  int tx = threadIdx.x;
  int i = blockIdx.x * blockDim.x + tx;
  if (i < N) C[i] = A[i] + B[i];
}
${before}
int main() {
  const int n = 1000;
  float a[n], b[n], c[n];
  float *d_a, *d_b, *d_c;
  cudaMalloc(&d_a, sizeof a);
  cudaMalloc(&d_b, sizeof b);
  cudaMalloc(&d_c, sizeof c);
  cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b, sizeof b, cudaMemcpyHostToDevice);
  add<<<4, 256>>>(d_a, d_b, d_c, n);
  cudaMemcpy(c, d_c, sizeof c, cudaMemcpyDeviceToHost);
${inside}
  cudaFree(d_a); cudaFree(d_b); cudaFree(d_c);
}
`;
const statements = (count: number): string => times(count, (i) => `  total += data[${i}];`);
const spareKernel = `__global__ void older(float *data, float total) {\n${statements(12)}\n}`;

describe('tidy code', () => {
  it('has no finding in the examples', async () => {
    for (const example of ['examples/model', 'examples/flawed']) {
      const root = join(packageRoot, example);
      expect(await checkTidiness(root, await listFiles(root))).toEqual([]);
    }
  });

  it('has none in any style of the corpus, or in a variant with one program', async () => {
    for (const { name, files } of corpusCases()) {
      const sources = Object.entries(files).map(([file, text]) => ({ file, text }));
      const inSource = sources.filter(({ file }) => /\.(cu|cuh|h|cpp|hpp)$/.test(file));
      expect(await kindsIn(inSource), name).toEqual([]);
    }
  });

  it.each<[string, (text: string) => string]>([
    ['tabs', (text) => text.replace(/^ +/gm, (spaces) => '\t'.repeat(spaces.length / 2))],
    ['one space of indentation', (text) => text.replace(/^ +/gm, (spaces) => ' '.repeat(spaces.length / 2))],
    ['braces on their own lines', (text) => text.replace(/^( *)(.*\)) \{$/gm, '$1$2\n$1{')],
    [
      'an argument to a line',
      (text) => text.replace(/^ {2}[^"/\\\n]*$/gm, (line) => line.replaceAll(', ', ',\n      ')),
    ],
    ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
  ])('stays tidy with %s', async (_, rewrite) => {
    expect(await kindsIn(rewritten(rewrite))).toEqual([]);
  });

  it.each(['tamaño', 'partialSum', 'd_in'])('stays tidy with names like %s', async (stem) => {
    expect(await kindsIn(await modelRenamed((n) => stem + letter(n)))).toEqual([]);
  });

  it("takes a textbook's short names as they are", async () => {
    expect(await kindsIn(alone(program()))).toEqual([]);
  });
});

describe('names', () => {
  it.each<[string, (n: number) => string]>([
    ['letters', letter],
    ['numbered letters', (n) => `v${n}`],
    ['pairs of letters', (n) => `q${letter(n % 26)}`],
    ['placeholders', (n) => `var${n}`],
  ])('are cryptic when all are %s', async (_, nameFor) => {
    expect(await kindsIn(await modelRenamed(nameFor))).toEqual(['cryptic-names widespread']);
  });

  it('are quoted without the conventional ones', async () => {
    const text = program()
      .replace('add', 'f')
      .replace('add', 'f')
      .replace(/d_a/g, 'o')
      .replace(/d_b/g, 'q')
      .replace(/d_c/g, 'g');
    expect(await tidinessOf(alone(text))).toMatchObject([
      { file: 'main.cu', line: 2, values: { count: 4, names: '`f`, `o`, `q`, `g`' } },
    ]);
  });

  it('ask a person when one program of five is cryptic', async () => {
    const sources = model.map((source) => (source.file === 'gemm.cu' ? renamed(source, letter) : source));
    expect(await kindsIn(await Promise.all(sources))).toEqual(['cryptic-names borderline']);
  });
});

describe('pasted blocks', () => {
  const check = (i: number): string => `  double worst${i} = 0;
  for (int j = 0; j < n; j++) {
    double error${i} = fabs(c[j] - a[j] * ${i});
    if (error${i} > worst${i}) worst${i} = error${i};
  }
  printf("check ${i}: %f", worst${i});`;

  it('are found through changed names and numbers, at the first copy', async () => {
    expect(await tidinessOf(alone(program('', times(4, check))))).toMatchObject([
      { code: 'pasted-code', line: 25, values: { original: 19, times: 4, extent: 'widespread' } },
    ]);
  });

  it('do not include one short repeat, or error checks that are spelt out', async () => {
    const checkedCall = (i: number): string => `  status = cudaMemset(d_a, ${i}, n);
  if (status != cudaSuccess) {
    fprintf(stderr, "%s", cudaGetErrorString(status));
    cudaDeviceReset();
    exit(1);
  }`;
    expect(await kindsIn(alone(program('', times(2, check))))).toEqual([]);
    expect(await kindsIn(alone(program('', times(10, checkedCall))))).toEqual([]);
  });

  it('include identical kernels, but not versions of one kernel', async () => {
    const launches = times(3, (i) => `  version${i}<<<1, 1>>>(d_a);`);
    const withKernels = (ending: (i: number) => string): SourceText[] => {
      const kernel = (i: number): string => `__global__ void version${i}(float *c) {\n${check(0)}\n${ending(i)}\n}`;
      return alone(program(times(3, kernel), launches));
    };
    expect(await kindsIn(withKernels(() => statements(1)))).toEqual(['pasted-code widespread']);
    expect(await kindsIn(withKernels((i) => statements(i + 1)))).toEqual([]);
  });
});

describe('dead code', () => {
  it.each([
    ['commented-out', program('', statements(12).replace(/^/gm, '  //')), 19],
    ['commented-out', program(`/*\n${spareKernel}\n*/`), 8],
    ['disabled', program(`#if 0\n${spareKernel}\n#endif`), 7],
    ['disabled', program('', `  if (false) {\n${statements(12)}\n  }`), 19],
    ['unused', program(spareKernel), 7],
    ['unused', program(`void older(float *, float);\n${spareKernel}`, '  // older<<<1, 1>>>(d_a, 0);'), 8],
  ])('is found when %s', async (variant, text, line) => {
    expect(await tidinessOf(alone(text))).toMatchObject([
      { code: 'dead-code', variant, line, values: { extent: 'widespread' } },
    ]);
  });

  it('asks a person about a little less', async () => {
    expect(await kindsIn(alone(program('', statements(8).replace(/^/gm, '  //'))))).toEqual([
      'dead-code/commented-out borderline',
    ]);
  });

  it.each([
    [
      'prose',
      program(
        '',
        times(12, () => '  // cada hilo suma un elemento (el suyo);'),
      ),
    ],
    [
      'a formula beside its code',
      program(
        '',
        times(12, (i) => `  step(${i}); // c[i] = a[i] + b[i];`),
      ),
    ],
    ['an example in documentation', program(`/**\n${statements(12)}\n */`)],
    ['a kernel launched by a macro', program(`${spareKernel}\n#define RUN older<<<1, 1>>>(d_a, 0)`, '  RUN;')],
    ['a kernel passed as an argument', program(spareKernel, '  measure(older);')],
    ['a method', program(`struct Sum {\n  void add(float *data, float total) {\n${statements(12)}\n  }\n};`)],
  ])('is not %s', async (_, text) => {
    expect(await kindsIn(alone(text))).toEqual([]);
  });

  it('is not a kernel that another file uses', async () => {
    const caller = { file: 'bench.cpp', text: 'void run() { measure(older); }' };
    expect(await kindsIn([...alone(program(spareKernel)), caller])).toEqual([]);
  });

  it('is a function that is pasted into every program and used by none', async () => {
    const sources = ['a.cu', 'b.cu'].map((file) => ({ file, text: program(spareKernel) }));
    expect(await kindsIn(sources)).toEqual(['dead-code/unused widespread']);
  });
});

describe('structure', () => {
  it('is lacking where nothing is indented', async () => {
    expect(await kindsIn(rewritten((text) => text.replace(/^ +/gm, '')))).toEqual([
      'unstructured/unindented widespread',
    ]);
  });

  it('is lacking where statements are crammed together', async () => {
    const crammed = rewritten((text) => text.replace(/\/\/.*/g, '').replace(/([;{}])\s*\n\s+/g, '$1 '));
    expect(await kindsIn(crammed)).toEqual(['unstructured/crammed widespread']);
  });

  it('is lacking in one giant main, and sooner if it runs every task', async () => {
    const launches = times(4, (i) => `  task${i}<<<1, 1>>>(d_a);`);
    expect(await kindsIn(alone(program('', statements(80))))).toEqual([]);
    expect(await kindsIn(alone(program('', statements(140))))).toEqual(['unstructured/long-function widespread']);
    expect(await kindsIn(alone(program('', `${statements(80)}\n${launches}`)))).toEqual([
      'unstructured/long-function widespread',
    ]);
  });
});

describe('a repository', () => {
  const untidy = program(`${spareKernel}\n#if 0\n${spareKernel}\n#endif`, statements(12).replace(/^/gm, '  //'));

  it.each([
    ['third_party/lib/sum.cu', untidy],
    ['src/helper_cuda.h', untidy],
    ['src/timer.cuh', `// Copyright 2019 NVIDIA Corporation\n${statements(50).replace(/^/gm, '//')}`],
    ['openmp/sum.cpp', statements(50).replace(/^/gm, '//')],
  ])('is not judged by %s', async (file, text) => {
    expect(await kindsIn([{ file, text }])).toEqual([]);
  });

  it('gets only advice for one untidy file among many', async () => {
    const facts = await tidinessOf([...model, ...alone(untidy)]);
    expect(facts.map(({ values }) => values.extent)).toEqual(['isolated', 'isolated', 'isolated']);
  });

  it('gets a few findings of a kind, each with all that its message needs', async () => {
    const cryptic = await renamed({ file: '', text: untidy.replace(/^ +/gm, '') }, letter);
    const facts = await tidinessOf(Array.from({ length: 100 }, (_, i) => ({ file: `${i}.cu`, text: cryptic.text })));
    expect(facts).toHaveLength(9);
    expect(facts.map((fact) => renderFact(fact, 'es').message).join()).not.toContain('?');
  });

  it.each(['', '\0\ufffd{{{(((', `void f() ${'{'.repeat(5000)}${'}'.repeat(5000)}`, `// ${'(a '.repeat(30_000)}`])(
    'survives odd text %#',
    async (text) => {
      expect(await tidinessOf(alone(text))).toEqual([]);
    },
  );
});
