import { beforeAll, describe, expect, it } from 'vitest';
import type { Evidence } from '../../core/evidence/evidence.ts';
import { examineFiles } from '../support/cpu-grader.ts';
import { smallProgram } from '../support/small-programs.ts';

/** How thread 0 of each block hands over `sum`, and what comes before. */
const endings: Record<string, [string, string?]> = {
  sumPlain: ['*out += sum;'],
  sumAtomic: ['atomicAdd(out, sum);'],
  sumZeroedInside: ['atomicAdd(out, sum);', 'if (i == 0) *out = 0;'],
  sumByLastBlock: ['parts[blockIdx.x] = sum;\nif (blockIdx.x == gridDim.x - 1) *out = total();'],
  sumLocked: ['while (atomicCAS(&lock, 0, 1));\n*out += sum;\natomicExch(&lock, 0);'],
  sumByTicket: [
    'parts[blockIdx.x] = sum;\n__threadfence();\nif (atomicInc(&ticket, gridDim.x - 1) == gridDim.x - 1) *out = total();',
  ],
};
const kernels = Object.entries(endings).map(
  ([name, [last, first = '']]) => `__global__ void ${name}(const float* in, float* parts, float* out, int n) {
  __shared__ float part[256];
  auto total = [=] { float all = 0; for (int k = 0; k < gridDim.x; k++) all += parts[k]; return all; };
  int t = threadIdx.x, i = blockIdx.x * 256 + t;
  ${first}
  part[t] = i < n ? in[i] : 0;
  for (int reach = 128; __syncthreads(), reach > 0; reach /= 2) if (t < reach) part[t] += part[t + reach];
  float sum = part[0];
  if (t > 0) return;
  ${last}
}`,
);
const launches = Object.keys(endings).map(
  (name) => `{ float *parts, *one; cudaMalloc(&parts, 64); cudaMalloc(&one, 4); cudaMemset(one, 0, 4);
    ${name}<<<16, 256>>>(a, parts, one, n); cudaMemcpy(&host[0], one, 4, cudaMemcpyDefault); }`,
);
const source = smallProgram(`__device__ unsigned lock, ticket;\n${kernels.join('\n')}`, launches.join('\n'), '4096');

describe('blocks that make one sum', () => {
  let evidence: Evidence;
  beforeAll(async () => {
    evidence = await examineFiles({ 'sums.cu': source });
  });
  const solution = (name: string) => evidence.solutions.find(({ kernel }) => kernel === name);

  it('are wrong without an atomic, although they run here one after another', () => {
    const line = source.split('\n').findIndex((text) => text.includes('*out += sum;')) + 1;
    expect(solution('sumPlain')?.status).toBe('wrong');
    expect(solution('sumPlain')?.facts).toContainEqual(expect.objectContaining({ variant: 'lost-update', line }));
  });

  it.each([
    ['sumAtomic', []],
    ['sumLocked', []],
    ['sumByTicket', []],
    ['sumZeroedInside', ['block-order']],
    ['sumByLastBlock', ['block-order']],
  ])('%s is right, with doubts %j', (name, doubts) => {
    expect(solution(name)?.status).toBe('correct');
    expect(solution(name)?.doubts.map(({ why }) => why.code)).toEqual(doubts);
  });
});

describe('blocks with no shared memory', () => {
  const index = 'int i = blockIdx.x * blockDim.x + threadIdx.x;';
  const plain = `
__global__ void oneThreadEach(const float* a, const float* b, float* out) { *out += a[blockIdx.x] * b[blockIdx.x]; }
__global__ void zeroesInside(const float* a, float* out, int n) { ${index} if (i == 0) *out = 0; if (i < n) atomicAdd(out, a[i]); }
__global__ void overwritesInput(float* v) {
  float sum = 0;
  for (int k = 0; k < 128; k++) sum += v[blockIdx.x * 128 + k];
  v[blockIdx.x] = sum;
}
__global__ void inPlace(float* a, const float* b, int n) { ${index} if (i < n) a[i] += b[i]; }`;
  const fresh = (launch: string, fetched: string, bytes: string) => `{
    float *v, *one; cudaMalloc(&v, 4 * n); cudaMemcpy(v, a, 4 * n, cudaMemcpyDefault); cudaMalloc(&one, 4); cudaMemset(one, 0, 4);
    ${launch}; cudaMemcpy(&host[0], ${fetched}, ${bytes}, cudaMemcpyDefault); }`;
  const uses = [
    fresh('oneThreadEach<<<n, 1>>>(a, b, one)', 'one', '4'),
    fresh('zeroesInside<<<4, 256>>>(a, one, n)', 'one', '4'),
    fresh('overwritesInput<<<8, 1>>>(v)', 'v', '32'),
    fresh('inPlace<<<4, 256>>>(v, b, n)', 'v', '4 * n'),
  ];
  let evidence: Evidence;
  beforeAll(async () => {
    evidence = await examineFiles({ 'plain.cu': smallProgram(plain, uses.join('\n'), '1024') });
  });

  it.each([
    ['oneThreadEach', 'wrong', []],
    ['zeroesInside', 'correct', ['block-order']],
    ['overwritesInput', 'correct', ['block-order']],
    ['inPlace', 'correct', []],
  ])('%s is %s, with doubts %j', (name, status, doubts) => {
    const solution = evidence.solutions.find(({ kernel }) => kernel === name);
    expect(solution?.status).toBe(status);
    expect(solution?.doubts.map(({ why }) => why.code)).toEqual(doubts);
  });
});
