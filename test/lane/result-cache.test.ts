import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Evidence } from '../../core/evidence/evidence.ts';
import type { Grader } from '../../workers/grader/grader.ts';
import { readBuilt } from '../../workers/stages/build/build.ts';
import type { ResultCache } from '../../workers/system/result-cache.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { writeCase } from '../support/corpus.ts';
import { cpuGrader } from '../support/cpu-grader.ts';
import { smallProgram } from '../support/small-programs.ts';

const adder = (name: string, sum: string) =>
  smallProgram(
    `#include "my headers/sum.h"
__global__ void ${name}(const float* a, const float* b, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = ${sum};
}`,
    `${name}<<<(n + 255) / 256, 256>>>(a, b, out, n);`,
  );

// This Makefile writes a random number into whatever is compiled, so equal bytes mean that nothing was.
const first = {
  Makefile: `all: one two
export NVCC_APPEND_FLAGS = -Xcompiler -frecord-gcc-switches,-frandom-seed=$(shell od -An -N4 -tu4 /dev/urandom | tr -d ' ')
one: one.cu
\tnvcc -o one one.cu
two: two.cu
\tnvcc -c two.cu -o two.o
\tnvcc two.o -o two -lm
`,
  'my headers/sum.h': '#define SUM(x, y) ((x) + (y))\n',
  'one.cu': adder('addOne', 'a[i] + b[i]').replace('#include "my headers/sum.h"', ''),
  'two.cu': adder('addTwo', 'SUM(a[i], b[i])'),
  'README.md': 'Sums.',
};

interface Graded {
  evidence: Evidence;
  binaries: Record<string, Buffer>;
}

describe("a student's next commit", () => {
  let grader: Grader;
  let earlier: Graded;
  const remembered = new Map<string, Buffer>();

  function grade(files: Record<string, string>, seed: string, values = new Map(remembered)): Promise<Graded> {
    const cache: ResultCache = {
      get: async (key) => values.get(key) ?? null,
      put: async (key, value) => void values.set(key, value),
    };
    return withScratch(async (scratch) => {
      const source = join(scratch, 'source');
      const built = join(scratch, 'built');
      writeCase({ files }, source);
      await grader.build(source, built, { cache });
      const binaries: Graded['binaries'] = {};
      for (const { path } of (await readBuilt(built)).programs)
        binaries[path] = await readFile(join(built, 'tree', path));
      return { binaries, evidence: await grader.examine(built, seed, { cache }) };
    });
  }
  const recompiled = ({ binaries }: Graded) =>
    Object.keys(binaries).filter((path) => !earlier.binaries[path]?.equals(binaries[path] as Buffer));
  const statuses = ({ evidence }: Graded) => evidence.solutions.map(({ kernel, status }) => `${kernel} ${status}`);

  beforeAll(async () => {
    grader = await cpuGrader();
    earlier = await grade(first, 'first', remembered);
  });

  it('redoes no program when only the documents change, and still judges those', async () => {
    const next = await grade({ ...first, 'README.md': 'Built with -arch=sm_75.', 'informe.pdf': '%PDF' }, 'second');
    expect(statuses(earlier)).toEqual(['addOne correct', 'addTwo correct']);
    expect(earlier.evidence.reused).toBeUndefined();
    expect(recompiled(next)).toEqual([]);
    expect(next.evidence.reused).toEqual(['one', 'two'].map((program) => ({ program, seed: 'first' })));
    expect(next.evidence.solutions).toEqual(earlier.evidence.solutions);
    expect(next.evidence.facts).toEqual(earlier.evidence.facts.filter(({ code }) => code !== 'no-readme'));
  });

  it('redoes just the program whose header changed, and never carries a wrong result over', async () => {
    const broken = { ...first, 'my headers/sum.h': '#define SUM(x, y) ((int)(x) + (int)(y))\n' };
    const values = new Map(remembered);
    for (const seed of ['second', 'third']) {
      const next = await grade(broken, seed, values);
      expect(recompiled(next)).toEqual(['two']);
      expect(next.evidence.reused).toEqual([{ program: 'one', seed: 'first' }]);
      expect(statuses(next)).toEqual(['addOne correct', 'addTwo wrong']);
    }
  });

  it('runs a program again when the README gives it other arguments', async () => {
    const next = await grade({ ...first, 'README.md': '```\n./two 5\n```' }, 'second');
    expect(recompiled(next)).toEqual([]);
    expect(next.evidence.reused?.map(({ program }) => program)).toEqual(['one']);
  });

  it('redoes everything when the Makefile changes', async () => {
    const next = await grade({ ...first, Makefile: `${first.Makefile}export CPATH = other\n` }, 'second');
    expect(recompiled(next)).toEqual(['one', 'two']);
    expect(next.evidence.reused).toBeUndefined();
  });
});
