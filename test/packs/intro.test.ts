import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadPack } from '../../core/pack/load-pack.ts';
import { packageRoot } from '../../workers/system/package-root.ts';
import { examineWith, statusesOf } from '../support/with-pack.ts';

const pack = await loadPack('intro');
const names = ['lab.cuh', 'matrices.cu', 'totals.cu', 'vectors.cu'];
const read = async (name) => [name, await readFile(join(packageRoot, 'packs/intro/solution', name), 'utf8')];
const solution = Object.fromEntries(await Promise.all(names.map(read)));
const everyTask = (status) => Object.fromEntries(pack.tasks.map(({ id }) => [id, status]));

function changed(changes) {
  const files = { ...solution };
  for (const [name, from, to] of changes) {
    expect(files[name]).toContain(from);
    files[name] = files[name].replace(from, to);
  }
  return files;
}

it('finds each task of the solution correct, with no kernel named after its task', async () => {
  const kernels =
    /\b(saxpy|convolution1d|spmv|matrixAdd|matrixVector|transpose|grayscale|histogram|maximum|scan)(?=[(<])/g;
  const rename = (text) => text.replace(kernels, (name) => `k${[...name].map((one) => one.charCodeAt(0)).join('')}`);
  const grade = await examineWith(pack, Object.fromEntries(names.map((name) => [name, rename(solution[name])])));
  expect(statusesOf(grade)).toEqual(everyTask('correct'));
  expect(grade.notes).toEqual([]);
  // The scan is written for one block, so it is not measured on a larger grid.
  const grown = (task) => grade.tasks.find(({ id }) => id === task).measurements.filled;
  expect([grown('scan'), grown('saxpy')]).toEqual([null, expect.anything()]);
});

it('shows a fault in each task with a witness', async () => {
  const files = changed([
    // The programs go on after a failed check, so that every kernel runs.
    ['lab.cuh', 'task, i);\n    exit(1);', 'task, i);\n    return;'],
    ['vectors.cu', 'if (i < n) y[i] += a * x[i];', 'if (i < n - 1) y[i] += a * x[i];'],
    ['vectors.cu', 'if (at >= 0 && at < n) sum', 'if (at > 0 && at < n) sum'],
    ['vectors.cu', 'int at = starts[row]; at <', 'int at = starts[row] + (row > 300); at <'],
    ['matrices.cu', '= a[row * columns + column] + b', '= a[row * columns + column] - b'],
    ['matrices.cu', 'column < columns; column++) sum', 'column < columns - 1; column++) sum'],
    ['matrices.cu', '= tile[x][y];', '= tile[y][x];'],
    ['matrices.cu', 'if (x < width && y < height) gray', 'if (x < width && y < height - 1) gray'],
    ['totals.cu', 'atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);', 'counts[threadIdx.x] += own[threadIdx.x];'],
    ['totals.cu', 'i < n ? data[i] : -INFINITY', 'i < n - 3 ? data[i] : -INFINITY'],
    ['totals.cu', 'carried += sums', 'carried = sums'],
  ]);
  const grade = await examineWith(pack, files);
  expect(statusesOf(grade)).toEqual(everyTask('wrong'));
  const witnessed = grade.findings.filter(({ code, witness }) => code === 'wrong-result' && witness);
  expect(new Set(witnessed.map(({ task }) => task)).size).toBe(pack.tasks.length);
});

it('calls every task missing where the kernels are shown to solve others', async () => {
  const source = `
__global__ void first(const float* a, const float* b, float* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}
__global__ void second(const float* a, float* total, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, a[i]);
}
int main() {
  float *a, *b, *c, *total;
  for (float** array : {&a, &b, &c}) cudaMallocManaged(array, 1024 * sizeof(float));
  cudaMallocManaged(&total, sizeof(float));
  for (int i = 0; i < 1024; i++) a[i] = b[i] = i;
  *total = 0;
  first<<<4, 256>>>(a, b, c, 1024);
  second<<<4, 256>>>(a, total, 1024);
  return cudaDeviceSynchronize();
}`;
  expect(statusesOf(await examineWith(pack, { 'main.cu': source }))).toEqual(everyTask('missing'));
});

const counting = (bin, first) => `
__global__ void histogram(const char* text, int* counts, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&counts[${bin}], 1);
}
int main() {
  char* text;
  int* counts;
  cudaMallocManaged(&text, 1000);
  cudaMallocManaged(&counts, 7 * sizeof(int));
  for (int i = 0; i < 1000; i++) text[i] = ${first} + i % 26;
  cudaMemset(counts, 0, 7 * sizeof(int));
  histogram<<<4, 256>>>(text, counts, 1000);
  return cudaDeviceSynchronize();
}`;

it.each([
  ['correct', "'a'"],
  ['unrecognised', "'A'"],
])('finds a histogram %s that counts on its letters starting at %s', async (status, first) => {
  const grade = await examineWith(pack, { 'main.cu': counting(`(text[i] - ${first}) / 4`, first) });
  expect(statusesOf(grade).histogram).toBe(status);
});

it('asks about a maximum whose blocks combine their results with nothing to order them', async () => {
  const source = `
__global__ void largest(const float* data, float* best, int n) {
  float own = 0;
  for (int i = 0; i < 64; i++) own = fmaxf(own, data[64 * blockIdx.x + i]);
  best[blockIdx.x] = own;
  for (int other = 1; other < gridDim.x && blockIdx.x == 0; other++) best[0] = fmaxf(best[0], best[other]);
}
int main() {
  float *data, *best;
  cudaMallocManaged(&data, 4096 * sizeof(float));
  cudaMallocManaged(&best, 64 * sizeof(float));
  for (int i = 0; i < 4096; i++) data[i] = i;
  largest<<<64, 1>>>(data, best, 4096);
  return cudaDeviceSynchronize();
}`;
  expect((await examineWith(pack, { 'main.cu': source })).notes).toContainEqual(
    expect.objectContaining({ code: 'block-order', task: 'maximum' }),
  );
});
