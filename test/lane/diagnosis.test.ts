import { beforeAll, describe, expect, it } from 'vitest';
import type { Evidence } from '../../core/evidence/evidence.ts';
import { examineFiles } from '../support/cpu-grader.ts';
import { smallProgram } from '../support/small-programs.ts';

const product = (name: string, type: string, terms: string, term: string) =>
  `__global__ void ${name}(const float* a, const float* b, float* c, int s) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x >= s || y >= s) return;
    ${type} sum = 0;
    for (int k = 0; k < ${terms}; k++) sum += ${term};
    c[y * s + x] = sum;
  }`;
const kernels = {
  gemmTransposed: product('gemmTransposed', 'float', 's', 'a[y * s + k] * b[x * s + k]'),
  gemmShort: product('gemmShort', 'float', 's / 16 * 16', 'a[y * s + k] * b[k * s + x]'),
  gemmWhole: product('gemmWhole', 'int', 's', 'a[y * s + k] * b[k * s + x]'),
  blur: `__global__ void blur(const float* in, const float*, float* out, int s) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x >= s || y >= s) return;
    float sum = 0;
    for (int v = y - 1; v <= y + 1; v++)
      for (int u = x - 1; u <= x + 1; u++) if (v * s + u >= 0 && v * s + u < s * s) sum += in[v * s + u];
    out[y * s + x] = sum / 9;
  }`,
  gemmWholeOverZeros: product('gemmWholeOverZeros', 'int', 's', 'a[y * s + k] * b[k * s + x]'),
};
const launches = Object.keys(kernels).map(
  (name) =>
    `${name.endsWith('OverZeros') ? 'cudaMemset(out, 0, 4 * n);' : ''} ${name}<<<dim3(3, 3), dim3(16, 16)>>>(a, b, out, 40); cudaMemcpy(&host[0], out, 4 * n, cudaMemcpyDefault);`,
);

describe('a wrong kernel', () => {
  let evidence: Evidence;
  beforeAll(async () => {
    const source = smallProgram(Object.values(kernels).join('\n'), launches.join('\n'), '1600');
    evidence = await examineFiles({ 'wrong.cu': source });
  });

  it.each([
    ['gemmTransposed', 'transposed'],
    ['gemmShort', 'last-tile'],
    ['gemmWhole', 'fractions'],
    ['gemmWholeOverZeros', 'fractions'],
    ['blur', 'edges'],
  ])('%s is put down to %s, with a case to run', (name, cause) => {
    const { status, facts } = evidence.solutions.find(({ kernel }) => kernel === name) ?? {};
    expect(status).toBe('wrong');
    expect(facts.map(({ variant }) => variant)).toContain(cause);
    expect(facts.find(({ code }) => code === 'failing-case')?.values).toHaveProperty('inputs');
  });
});

describe('a sum in shared memory', () => {
  const starts = {
    dotAddsToUnset: 'if (i < n) s[t] += a[i] * b[i];',
    dotLeavesTail: 'if (i < n) s[t] = a[i] * b[i];',
    dotLeavesTailElsewhere: 'if (i < n) s[t] = a[i] * b[i];',
    dotSound: 's[t] = i < n ? a[i] * b[i] : 0;',
  };
  const sums = Object.entries(starts).map(
    ([name, start]) => `__global__ void ${name}(const float* a, const float* b, float* out, int n) {
      __shared__ float s[256]; int t = threadIdx.x, i = blockIdx.x * 256 + t;
      ${start}
      for (int h = 128; __syncthreads(), h; h /= 2) if (t < h) s[t] += s[t + h];
      if (t == 0) atomicAdd(out, s[0]);
    }`,
  );
  const uses = Object.keys(starts).map(
    (name) =>
      `cudaMemset(out, 0, 4 * n); ${name}<<<4, 256>>>(a, b, out, ${name === 'dotLeavesTail' ? 1000 : 'n'}); cudaMemcpy(&host[0], out, 4 * n, cudaMemcpyDefault);`,
  );
  let evidence: Evidence;
  beforeAll(async () => {
    evidence = await examineFiles({ 'sums.cu': smallProgram(sums.join('\n'), uses.join('\n'), '1024') });
  });
  const solution = (name: string) => evidence.solutions.find(({ kernel }) => kernel === name);

  it.each([
    ['dotAddsToUnset', 'wrong', [3]],
    ['dotLeavesTail', 'wrong', [10]],
    ['dotLeavesTailElsewhere', 'correct', [16]],
    ['dotSound', 'correct', []],
  ])('%s is %s, and reads what it never set on lines %j', (name, status, lines) => {
    expect(solution(name)?.status).toBe(status);
    const causes = solution(name)?.facts.filter(({ variant }) => variant === 'unset-shared');
    expect(causes?.map(({ line }) => line)).toEqual(lines);
  });

  it('is not taken to be left to the host because the host fetches a whole array', () => {
    expect(solution('dotSound')?.doubts).toEqual([]);
  });
});
