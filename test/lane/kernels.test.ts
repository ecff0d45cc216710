import { beforeAll, describe, expect, it } from 'vitest';
import type { Evidence } from '../../core/evidence/evidence.ts';
import { defaultRubric } from '../../core/rubric/rubric.ts';
import { score } from '../../core/scoring/score.ts';
import { examineFiles } from '../support/cpu-grader.ts';
import { smallProgram } from '../support/small-programs.ts';

const index = 'int i = blockIdx.x * blockDim.x + threadIdx.x;';
const tree = (
  name: string,
  load: string,
  step: string,
) => `__global__ void ${name}(const float* in, float* out, int n) {
  __shared__ float s[256]; int t = threadIdx.x; ${index}
  ${load}
  __syncthreads();
  ${step}
  if (t == 0) atomicAdd(out, s[0]);
}`;
const padded = 's[t] = i < n ? in[i] : 0;';
const sums = [
  tree('skips', padded, 'for (int h = 128; h; h /= 2) if (t < h) { s[t] += s[t + h]; __syncthreads(); }'),
  tree(
    'returns',
    'if (i >= n) return; s[t] = in[i];',
    'for (int h = 128; h; h /= 2) { if (t < h && i + h < n) s[t] += s[t + h]; __syncthreads(); }',
  ),
  tree(
    'conflicts',
    padded,
    'for (int h = 1; h < 256; h *= 2) { int j = 2 * h * t; if (j < 256) s[j] += s[j + h]; __syncthreads(); }',
  ),
  tree(
    'idles',
    'if (i < n) s[t] = in[i];',
    'for (int h = 128; h; h /= 2) { if (t < h && i + h < n) s[t] += s[t + h]; __syncthreads(); }',
  ),
];
const sumLaunches = ['skips', 'returns', 'conflicts', 'idles']
  .map(
    (name) => `cudaMemset(out, 0, 4); ${name}<<<4, 256>>>(a, out, n); cudaMemcpy(&host[0], out, 4, cudaMemcpyDefault);`,
  )
  .join('\n');
const add = (name: string) =>
  `__global__ void ${name}(const float* a, const float* b, float* c, int n) { ${index} if (i < n) c[i] = a[i] + b[i]; }`;
const twoPasses = (name: string, blocks: string, rounds: string) =>
  smallProgram(
    tree(name, padded, halving).replace('atomicAdd(out, s[0])', 'out[blockIdx.x] = s[0]'),
    `int blocks = ${blocks}; ${rounds} {
       cudaMemcpy(out, a, 4 * n, cudaMemcpyDefault);
       ${name}<<<blocks, 256>>>(out, out, n); ${name}<<<1, 256>>>(out, out, blocks);
     }`,
    '16384',
    '1',
  );
const halving = 'for (int h = 128; h; h /= 2) { if (t < h) s[t] += s[t + h]; __syncthreads(); }';
const roundedUp = '(n + 255) / 256';
const files = {
  'slots.cu': smallProgram(
    `${tree('slotted', padded, halving)}\n${tree('reset', padded, halving)}`,
    `float* totals; cudaMalloc(&totals, 8); cudaMemset(totals, 0, 8);
     slotted<<<4, 256>>>(a, totals, n); slotted<<<4, 256>>>(b, totals + 1, n);
     cudaMemcpy(&host[0], totals, 8, cudaMemcpyDefault);
     for (float* in : {a, b}) { cudaMemset(totals, 0, 4); reset<<<4, 256>>>(in, totals, n); }
     cudaMemcpy(&host[0], totals, 4, cudaMemcpyDefault);`,
  ),
  'totals.cu': smallProgram(
    `__global__ void z(float* total) { *total = 0; }
     ${['zeroed', 'stale', 'managed'].map((name) => tree(name, padded, halving)).join('\n')}`,
    `float* total; cudaMalloc(&total, 4);
     z<<<1, 1>>>(total); zeroed<<<4, 256>>>(a, total, n); cudaMemcpy(&host[0], total, 4, cudaMemcpyDefault);
     stale<<<4, 256>>>(a, total, n); cudaMemcpy(&host[0], total, 4, cudaMemcpyDefault);
     cudaMallocManaged(&total, 4);
     for (int size : {n, n - 1}) { *total = 0; managed<<<4, 256>>>(a, total, size); cudaDeviceSynchronize(); }`,
  ),
  'misnamed.cu': smallProgram(
    `__global__ void pairReduce(const float* a, const float* b, float* c, int n) { ${index} if (i < n) atomicAdd(c, a[i] + b[i]); }`,
    'pairReduce<<<4, 256>>>(a, b, out, n);',
    '1000',
    '1',
  ),
  'toy.cu': smallProgram(
    `__global__ void toyDot(float* a, const float* b, float* total, int n) {
       int t = threadIdx.x; a[t] *= b[t];
       for (int h = 1; __syncthreads(), h < n; h *= 2) if (t % (2 * h) == 0 && t + h < n) a[t] += a[t + h];
       if (t == 0) *total = a[0];
     }`,
    `float* total; cudaMalloc(&total, 4); toyDot<<<1, n>>>(a, b, total, n); cudaMemcpy(&host[0], total, 4, cudaMemcpyDefault);`,
    '5',
  ),
  'spare.cu': smallProgram(
    `__global__ void intoSpare(const float* a, const float* b, float* c, int n) { ${index} if (i < n) atomicAdd(c, a[i] * b[i]); }
     __global__ void reduceAll(const float* in, float* out, int n) {
       __shared__ float s[256]; int t = threadIdx.x; ${index} s[t] = i < n ? in[i] : 0;
       for (int h = 128; __syncthreads(), h; h /= 2) if (t < h) s[t] = fminf(s[t], s[t + h]);
       if (t == 0) out[blockIdx.x] = s[0];
     }`,
    `cudaMemcpy(out, &host[0], 4 * n, cudaMemcpyDefault); intoSpare<<<4, 256>>>(a, b, out, n);
     cudaMemcpy(&host[0], out, 4 * n, cudaMemcpyDefault); reduceAll<<<4, 256>>>(a, out, n);`,
    '1000',
    '4',
  ),
  'copied.cu': smallProgram(
    `__global__ void stage(const float* in, float* out, int n) { ${index} if (i < n) out[i] = in[i]; }
     ${tree('afterCopy', padded, halving)}`,
    'stage<<<4, 256>>>(a, b, n); afterCopy<<<4, 256>>>(b, out, n);',
    '1000',
    '1',
  ),
  'up.cu': twoPasses('roundsUp', roundedUp, ''),
  'down.cu': twoPasses('roundsDown', 'n / 256', ''),
  'rounds.cu': twoPasses(
    'timed',
    roundedUp,
    'timed<<<blocks, 256>>>(a, out, n); timed<<<1, 256>>>(out, out, blocks); for (int k = 0; k < 3; k++)',
  ),
  'sums.cu': smallProgram(sums.join('\n'), sumLaunches, '1000', '1'),
  'modes.cu': smallProgram(
    `${add('first')}\n${add('second')}\n#include <cstdlib>`,
    `int variant = atoi(argv[1]);
     switch (variant) { case 1: first<<<4, 256>>>(a, b, out, n); break; case 2: second<<<4, 256>>>(a, b, out, n); }`,
  ),
  'each.cu': smallProgram(
    '#define N 32\n__global__ void oneEach(float* a, float* b, float* c) { int i = blockIdx.x; if (i < N) c[i] = a[i] + b[i]; }',
    'oneEach<<<N, 1>>>(a, b, out);',
    'N',
  ),
  'chunks.cu': smallProgram(
    add('piecewise'),
    'for (int at = 0; at < n; at += 1024) piecewise<<<4, 256>>>(a + at, b + at, out + at, 1024);',
    '4096',
  ),
  'pieces.cu': smallProgram(
    `__global__ void times(const float* a, const float* b, float* c, int n) { ${index} if (i < n) c[i] = a[i] * b[i]; }
     __global__ void fold(float* v, int n) {
       for (int h = n / 2; h; h /= 2) { if (threadIdx.x < h) v[threadIdx.x] += v[threadIdx.x + h]; __syncthreads(); }
     }
     __global__ void axpy(const float* a, const float* b, float* c, int n) { ${index} if (i < n) c[i] = 2 * a[i] + b[i]; }
     __global__ void grey(const float* rgb, float* out, int n) {
       ${index} if (i < n) out[i] = rgb[3 * i] / 4 + rgb[3 * i + 1] / 2 + rgb[3 * i + 2] / 4;
     }
     __global__ void reduceMax(const float* in, float* out, int n) { ${index} if (i < n) atomicMax((int*)out, __float_as_int(in[i])); }
     __constant__ float taps[9];
     __global__ void stencil(const float* in, float* out, int n) {
       ${index} float sum = 0;
       for (int j = 0; j < 9; j++) if (i + j >= 4 && i + j < n + 4) sum += in[i + j - 4] * taps[j];
       if (i < n) out[i] = sum;
     }
     __global__ void biased(const float* a, const float* b, const float* bias, float* c, int n) {
       ${index} if (i < n) c[i] = a[i] + b[i] + bias[i];
     }`,
    `float* sum; cudaMalloc(&sum, 4 * n);
     biased<<<4, 256>>>(a, b, out, sum, n); cudaMemcpy(&host[0], sum, 4 * n, cudaMemcpyDefault);
     cudaMemcpyToSymbol(taps, &host[0], 36); stencil<<<4, 256>>>(a, sum, n); cudaMemcpy(&host[0], sum, 4 * n, cudaMemcpyDefault);
     axpy<<<4, 256>>>(a, b, sum, n); cudaMemcpy(&host[0], sum, 4 * n, cudaMemcpyDefault);
     grey<<<2, 256>>>(a, sum, 300); cudaMemcpy(&host[0], sum, 1200, cudaMemcpyDefault);
     cudaMemset(sum, 0, 4); reduceMax<<<4, 256>>>(a, sum, n); cudaMemcpy(&host[0], sum, 4, cudaMemcpyDefault);
     times<<<4, 256>>>(a, b, out, n);
     for (int at = 0; at < n; at += 256) { fold<<<1, 256>>>(out + at, 256); cudaMemcpy(&host[at], out + at, 4, cudaMemcpyDefault); }`,
    '1024',
    '1',
  ),
  'passes.cu': smallProgram(
    `__global__ void halves(const float* in, float* out) {
       __shared__ float s[64]; int t = threadIdx.x, i = blockIdx.x * 128 + t;
       s[t] = in[i] + in[i + 64];
       for (int h = 32; __syncthreads(), h; h /= 2) if (t < h) s[t] += s[t + h];
       if (t == 0) out[blockIdx.x] = s[0];
     }
     __global__ void tally(const int* in, int* bins, int n) {
       __shared__ int own[8]; ${index}
       if (threadIdx.x < 8) own[threadIdx.x] = 0;
       __syncthreads();
       if (i < n) atomicAdd(&own[in[i]], 1);
       __syncthreads();
       if (threadIdx.x < 8) atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
     }`,
    `float* parts; cudaMalloc(&parts, 4 * n);
     halves<<<32, 64>>>(a, parts); halves<<<1, 64>>>(parts, parts); cudaMemcpy(&host[0], parts, 4, cudaMemcpyDefault);
     std::vector<int> digits(n); for (int i = 0; i < n; i++) digits[i] = i % 8;
     cudaMemcpy(b, &digits[0], 4 * n, cudaMemcpyDefault); tally<<<16, 256>>>((int*)b, (int*)out, n);`,
    '4096',
    '8',
  ),
  'box.cu': smallProgram(
    `__global__ void k(const float* in, float* out, int w, int h) {
      int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
      if (x >= w || y >= h) return;
      float sum = 0;
      for (int v = y - 1; v <= y + 1; v++)
        for (int u = x - 1; u <= x + 1; u++) sum += in[min(max(v, 0), h - 1) * w + min(max(u, 0), w - 1)];
      out[y * w + x] = sum / 9;
    }`,
    'k<<<dim3(3, 2), dim3(16, 16)>>>(a, out, 40, 25);',
  ),
  'others.cu': smallProgram(
    `__global__ void tiny(const float* in, float* out, int n) { ${index} if (i < n) out[i] = expf(in[i] - 1e4f); }
     __global__ void relu(const float* in, float* out, int n) { ${index} if (i < n) out[i] = fmaxf(in[i], 0); }
     __global__ void alone(const float* in, float* out, int w, int h) {
       for (int k = 0; k < w * h; k++) out[k % w * h + k / w] = in[k];
     }`,
    `tiny<<<4, 256>>>(a, out, n); cudaMemcpy(&host[0], out, 4 * n, cudaMemcpyDefault);
     alone<<<1, 1>>>(a, out, 40, 25); cudaMemcpy(&host[0], out, 4 * n, cudaMemcpyDefault); relu<<<4, 256>>>(b, out, n);`,
  ),
};

describe('kernels on the cpu lane', () => {
  let evidence: Evidence;
  beforeAll(async () => {
    // Among so many kernels, only the best of each task would be measured.
    const { 'sums.cu': sums, 'copied.cu': copied, ...others } = files;
    const [few, many] = await Promise.all([
      examineFiles({ 'sums.cu': sums, 'copied.cu': copied }),
      examineFiles(others),
    ]);
    evidence = { ...many, solutions: [...few.solutions, ...many.solutions] };
  });
  const solution = (name: string) => evidence.solutions.find(({ kernel }) => kernel === name);
  const found = (name: string, code: string) => solution(name)?.facts.filter((fact) => fact.code === code);

  it('finds a barrier that threads jump over, and allows an early return', () => {
    expect(found('skips', 'barrier-misuse')).toMatchObject([{ file: 'sums.cu', line: 5 }]);
    expect(solution('returns')?.status).toBe('correct');
    expect(found('returns', 'barrier-misuse')).toEqual([]);
  });

  it('does not count the garbage of a block that the host would never launch', () => {
    expect(found('idles', 'uncovered-elements')).toEqual([]);
  });

  it('finds no fault in a grid of one block for each element', () => {
    expect(found('oneEach', 'uncovered-elements')).toEqual([]);
  });

  it('counts sectors, lanes and bank passes on each source line', () => {
    const lines = solution('conflicts')?.measurements?.lines ?? [];
    const on = (line: number, access: string) => lines.find((one) => one.line === line && one.access === access);
    expect(on(17, 'global-load')).toMatchObject({ requests: 32, lanes: 1000, bytes: 4000, transactions: 125 });
    // Each block stores from 4, 2 and then 1 warp; the passes are 8, 8, 8, 8, 8, 4, 2 and 1.
    expect(on(19, 'shared-store')).toMatchObject({ requests: 4 * 12, lanes: 4 * 255, transactions: 4 * 47 });
  });

  it('faults the memory, and not the result, of a second pass that counts on fresh memory being zero', () => {
    expect(solution('halves')).toMatchObject({ task: 'reduction', status: 'correct' });
    expect(found('halves', 'uninitialised-read')).toMatchObject([{ file: 'passes.cu', line: 3 }]);
  });

  it('does not take the rounds of a timing loop, each on a fresh copy, for later passes', () => {
    expect(solution('timed')).toMatchObject({ task: 'reduction', status: 'correct' });
    expect(found('timed', 'uninitialised-read')).toEqual([]);
  });

  it.each([
    ['slotted', 'one element of an array for each launch'],
    ['reset', 'zeroed between two launches'],
    ['managed', 'zeroed by the host in managed memory'],
    ['zeroed', 'zeroed by another kernel'],
  ])('accepts %s, whose total is %s', (kernel) => {
    expect(solution(kernel)).toMatchObject({ task: 'reduction', status: 'correct', doubts: [] });
  });

  it('accepts a total in the first element of an array that the host has filled', () => {
    expect(solution('intoSpare')).toMatchObject({ task: 'dot-product', status: 'correct' });
  });

  it.each(['reduceAll', 'tally', 'alone', 'relu', 'grey', 'reduceMax'])('rules out every task for %s', (name) => {
    expect(evidence.unaccounted.find(({ kernel }) => kernel === name)?.ruledOut).toHaveLength(5);
  });

  it('takes the kernel that computes, not the copy before it, for the solution', () => {
    expect(solution('afterCopy')).toMatchObject({ task: 'reduction', status: 'correct', auxiliary: false });
    expect(solution('stage')).toMatchObject({ auxiliary: true, notMeasured: { variant: 'prepares-input' } });
  });

  it('leaves to a person a sum into a total that still holds an earlier result', () => {
    expect(solution('stale')?.doubts).toMatchObject([{ criterion: 'correctness', why: { code: 'total-not-reset' } }]);
  });

  it('faults the grid of a sum in place only if it rounds down', () => {
    expect(found('roundsUp', 'uncovered-elements')).toEqual([]);
    expect(found('roundsDown', 'uncovered-elements')).toMatchObject([{ variant: 'grid-formula' }]);
  });

  it('takes launches over consecutive chunks as one solution', () => {
    expect(solution('piecewise')).toMatchObject({ task: 'vector-add', status: 'correct' });
  });

  it('runs a program with each value of an argument that chooses its kernel', () => {
    expect([solution('first')?.status, solution('second')?.status]).toEqual(['correct', 'correct']);
  });

  it('does not rule out a dot product for a kernel that is called a reduction and has the wrong operator', () => {
    const open = evidence.unaccounted.find(({ kernel }) => kernel === 'pairReduce');
    expect(open?.ruledOut).not.toContain('dot-product');
  });

  it('takes an array of five elements that a kernel overwrites for its input', () => {
    expect(solution('toyDot')).toMatchObject({ task: 'dot-product', status: 'correct' });
  });

  it('recognises a filter whose mask is written into the kernel', () => {
    expect(solution('k')).toMatchObject({ task: 'convolution', status: 'correct' });
  });

  it.each([
    ['tiny', 'gives zeros'],
    ['relu', 'copies'],
    ['tally', 'indexes by its data'],
    ['alone', 'transposes in one thread'],
    ['biased', 'adds a third array'],
    ['stencil', 'filters in one dimension'],
    ['axpy', 'scales one vector'],
    ['grey', 'averages colours'],
    ['reduceMax', 'finds the largest'],
    ['times', 'has its products summed piece by piece'],
  ])('does not fail %s, which %s', (name) => {
    const asked = evidence.unaccounted.some(({ kernel }) => kernel === name);
    expect(asked ? 'left to a person' : solution(name)?.status).toMatch(/left to a person|correct/);
  });
});

it('does not pass a sum of whole numbers that comes out right by chance', async () => {
  const kernel = `extern "C" __global__ void reduceShort(const int* in, int* out) {
    if (threadIdx.x < 14) atomicAdd(out, in[threadIdx.x]);
  }`;
  const source = smallProgram(kernel, 'reduceShort<<<1, 16>>>((int*)a, (int*)out);', '16', '1');
  // Under this seed, the two elements that it leaves out of the first probe cancel.
  const { solutions } = await examineFiles({ 'sum.cu': source }, 'luck 44');
  expect(solutions).toMatchObject([{ task: 'reduction', status: 'wrong' }]);
});

it("calls no reduction missing while a dot product's second pass is named after it", async () => {
  const kernels = `__global__ void dot(const float* a, const float* b, float* c, int* n) {
    if (threadIdx.x < *n) c[threadIdx.x] = a[threadIdx.x] * b[threadIdx.x];
  }
  __global__ void reduce(float* c, int* n) {
    for (int half = *n / 2; half > 0; half /= 2) {
      if (threadIdx.x < half) c[threadIdx.x] += c[threadIdx.x + half];
      __syncthreads();
    }
  }`;
  const launches = `int* length; cudaMalloc(&length, 4); cudaMemcpy(length, &n, 4, cudaMemcpyHostToDevice);
  dot<<<1, n>>>(a, b, out, length); reduce<<<1, n>>>(out, length);`;
  const evidence = await examineFiles({ 'main.cu': smallProgram(kernels, launches, '8') });
  const statuses = Object.fromEntries(
    score(evidence, defaultRubric, [], 'en').tasks.map((one) => [one.id, one.status]),
  );
  expect(statuses).toMatchObject({ 'dot-product': 'correct', reduction: 'unrecognised', gemm: 'missing' });
});

it('launches a kernel a second time with only those variables reset that its program resets', async () => {
  const counting = (name: string) => `__device__ int ${name}Next, ${name}Launches;
  __global__ void ${name}(const float* a, const float* b, float* c, int n) {
    __shared__ int block;
    if (threadIdx.x == 0) block = atomicAdd(&${name}Next, 1);
    __syncthreads();
    int i = block * blockDim.x + threadIdx.x;
    if (i == 0) atomicAdd(&${name}Launches, 1);
    if (i < n) c[i] = a[i] + b[i];
  }`;
  const launches = `int zero = 0;
  for (int turn = 0; turn < 2; turn++) {
    cudaMemcpyToSymbol(resetNext, &zero, sizeof zero);
    reset<<<4, 256>>>(a, b, out, n);
    cudaMemcpy(host.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost);
  }
  for (int turn = 0; turn < 2; turn++) {
    kept<<<4, 256>>>(a, b, out, n);
    cudaMemcpy(host.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost);
  }`;
  const { solutions } = await examineFiles({ 'add.cu': smallProgram(counting('reset') + counting('kept'), launches) });
  const failsAgain = solutions.map(({ kernel, facts }) => [
    kernel,
    facts.some(({ variant }) => variant === 'second-launch'),
  ]);
  expect(Object.fromEntries(failsAgain)).toEqual({ reset: false, kept: true });
});

describe('what the cpu lane cannot run', () => {
  it('names an unsupported instruction and asks for review', async () => {
    const kernel = `__global__ void add(const float* a, const float* b, float* c, int n) {
      ${index} unsigned moved;
      asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(moved) : "r"(i));
      if (i < n) c[i] = a[i] + b[i];
    }`;
    const evidence = await examineFiles({ 'add.cu': smallProgram(kernel, 'add<<<4, 256>>>(a, b, out, n);') });
    const { tasks, notes, rubrics } = score(evidence, defaultRubric, [], 'en');
    expect(tasks[0]).toMatchObject({ id: 'vector-add', status: 'unrecognised' });
    expect(notes.map(({ message }) => message).join()).toContain('movmatrix');
    expect(rubrics[0]?.criteria[0]).toMatchObject({ id: 'correctness', needsReview: true });
  });

  it('still checks the kernel of a program that is over its budget, and says so', async () => {
    const kernel = `__global__ void mm(const float* a, const float* b, float* c, int side) {
      int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
      if (x >= side || y >= side) return;
      float sum = 0;
      for (int k = 0; k < side; k++) sum += a[y * side + k] * b[k * side + x];
      c[y * side + x] = sum;
    }`;
    const source = smallProgram(kernel, 'mm<<<dim3(128, 128), dim3(16, 16)>>>(a, b, out, 2048);', '2048 * 2048');
    const allowance = { programSeconds: 10, kernelSeconds: 1 };
    const [solution] = (await examineFiles({ 'mm.cu': source }, 'test', allowance)).solutions;
    expect(solution).toMatchObject({ task: 'gemm', status: 'correct' });
    expect(solution?.doubts.map(({ criterion }) => criterion)).toContain('correctness');
  });
});

it('asks a person about a matrix product that is only launched on one row and one column', async () => {
  const kernel = `__global__ void matMul(const float* a, const float* b, float* c, int rows, int inner, int columns) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x >= columns || y >= rows) return;
    float sum = 0;
    for (int k = 0; k < inner; k++) sum += a[y * inner + k] * b[k * columns + x];
    c[y * columns + x] = sum;
  }`;
  const source = smallProgram(kernel, 'matMul<<<1, dim3(16, 16)>>>(a, b, out, 1, n, 1);', '1000', '1');
  const { tasks } = score(await examineFiles({ 'product.cu': source }), defaultRubric, [], 'en');
  const open = tasks.filter(({ status }) => status !== 'missing').map(({ id, status }) => `${id} ${status}`);
  expect(open).toEqual(['dot-product unrecognised', 'gemm unrecognised']);
});
