import { expect, it } from 'vitest';
import { parsePack } from '../../core/pack/pack.ts';
import { score } from '../../core/scoring/score.ts';
import { withScratch } from '../../workers/system/scratch.ts';
import { writeCase } from '../support/corpus.ts';
import { cpuGrader } from '../support/cpu-grader.ts';
import { smallProgram } from '../support/small-programs.ts';

const kernel = `// Adds two vectors. It has no __shared__ memory.
__global__ void add(const float* a, const float* b, float* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicExch(&c[i], a[i] + b[i]);
}
void mark() { cudaEvent_t event; cudaEventCreate(&event); cudaEventRecord(event); }
void unused() { cudaStream_t stream; cudaStreamCreate(&stream); }`;

const launches = `add<<<(n + 255) / 256, 256>>>(a, b, out, n); mark();
  char word[40] = "";
  FILE* data = fopen("data.txt", "r");
  if (fscanf(data ? data : stdin, "%39s", word) == 1) printf("%s ", word);
  fprintf(stderr, "chatter");
  printf("%d ", n);`;

const pack = parsePack(
  new Map(
    Object.entries({
      'pack.yml': `tasks: [vector-add]
code:
  criteria:
    tests:
    techniques: { required: [shared-memory, events], forbidden: [atomics, streams] }`,
      'starter/main.cu': smallProgram('#include "kernel.cuh"', launches, 'argc > 1 ? atoi(argv[1]) : 1000'),
      'tests/file.files/data.txt': 'given',
      'tests/file.out': 'given 1000 0.0',
      'tests/typed.in': 'hello',
      'tests/typed.yml': 'args: [300]',
      'tests/typed.out': 'hello 301 0.0',
      'tests/hidden/canary-name.in': 'canary_input',
      'tests/hidden/canary-name.yml': 'args: [300, canary_argument]',
      'tests/hidden/canary-name.out': 'canary_output',
    }),
  ),
);

it("builds with the pack's starter, runs its tests and finds techniques", async () => {
  const grader = await cpuGrader();
  const evidence = await withScratch(async (scratch) => {
    writeCase({ files: { 'lab/kernel.cuh': kernel, 'lab/main.cu': '#error replaced' } }, `${scratch}/source`);
    await grader.build(`${scratch}/source`, `${scratch}/built`, { pack });
    return grader.examine(`${scratch}/built`, 'test', { pack });
  });
  const grade = score(evidence, pack.rubric, [], 'en');

  expect(evidence.starterFiles).toEqual(['lab/main.cu']);
  expect(evidence.tests?.map(({ outcome }) => outcome)).toEqual(['passed', 'failed', 'failed']);
  expect(grade.findings.filter(({ costs }) => costs.length > 0)).toMatchObject([
    { code: 'test-failed', variant: 'hidden' },
    { code: 'test-failed', witness: { test: 'typed', index: 2, expected: '301 0.0' } },
    { variant: 'absent', witness: { technique: 'shared-memory' } },
    { variant: 'forbidden', file: 'lab/kernel.cuh', line: 4, witness: { technique: 'atomics' } },
  ]);
  expect(JSON.stringify([evidence, grade])).not.toContain('canary');
});
