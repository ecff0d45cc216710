import { expect, it } from 'vitest';
import { engineTasks, idsOf } from '../../../core/tasks/tasks.ts';
import { outline } from '../../source/cuda/outline.ts';
import { ruledOutBySource } from './rule-out.ts';

const taskIds = idsOf(engineTasks);

async function mayBe(name: string, body: string, file = 'main.cu') {
  const arrays = ['a', 'b', 'c']
    .filter((array) => new RegExp(`\\b${array}\\b`, 'i').test(body))
    .map((array) => `float* ${array}, `);
  const source = `__global__ void ${name}(${arrays.join('')}Matrix m, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; ${body} }`;
  const [kernel] = (await outline(file, source)).kernels;
  const ruledOut = ruledOutBySource({ ...kernel, file }, engineTasks);
  return taskIds.filter((task) => !ruledOut.includes(task));
}

const product =
  'int j = threadIdx.y; float s = 0; for (int k = 0; k < n; k++) s += a[i * n + k] * b[k * n + j]; c[i * n + j] = s;';
const tree =
  '__shared__ float s[256]; s[i] = a[i]; for (int h = 128; h; h /= 2) if (i < h) s[i] += s[i + h]; c[0] = s[0];';

it.each([
  ['vector-add', 'c[i] = a[i] - b[i];'],
  ['vector-add', 'for (; i < n; i += gridDim.x * blockDim.x) a[i] += b[i];'],
  ['vector-add', 'for (int step = 256; i < n; i += step) c[i] = a[i] + b[i];'],
  ['vector-add', 'c[i] = a[i] + b[i]; c[i + 1] = a[i + 1] + b[i + 1];'],
  ['dot-product', 'c[i] = a[i] * b[i];'],
  ['dot-product', 'atomicAdd(c, a[i] + b[i]);'],
  ['reduction', tree],
  ['reduction', '*c += a[i];'],
  ['reduction', 'atomicAdd(&c[0], a[i]);'],
  ['convolution', 'c[i] = (a[i - n] + a[i - 1] + a[i + 1] + a[i + n]) / 4;'],
  ['convolution', 'for (int v = 0; v < 3; v++) for (int u = 0; u < 3; u++) c[i] += a[i + v * n + u] * b[v * 3 + u];'],
  ['gemm', product],
  ['gemm', product.replace(';', '')],
  ['gemm', 'for (int k = 0; k < n; k++) c[i] = a[i / n * n + k] * b[k * n + i - i / n * n];'],
])('leaves %s open for a nameless kernel, right or faulty: %s', async (task, body) => {
  expect(await mayBe('k', body)).toContain(task);
});

it.each([
  'c[i] = helper(a, i);',
  'c[i] = m.elements[i];',
  'float* p = a + i; *p = 1;',
  'C(i) = A(i);',
  '/* to do: c = a + b */',
])('rules nothing out where the text hides the arrays: %s', async (body) => {
  expect(await mayBe('k', body)).toEqual(taskIds);
});

it.each([
  ['k', 'c[i] = 2 * a[i];'],
  ['k', 'printf("%d", i);'],
  ['k', 'float s = 0; for (int j = 0; j < n; j++) s += 4 / (1 + j * j); atomicAdd(c, s);'],
  ['histogram_private', tree],
  ['reduceMax', tree],
  ['img2gray', tree],
  ['matTran', tree],
  ['matrixVecMul', product],
  ['conv1D_tiled', product],
  ['naive1dconv', product],
  ['matrixMultiVector', product],
  ['k', 'child<<<1, 32>>>(a, b, c);'],
  ['softmaxKernel', 'c[i] = helper(a, i);'],
])('rules out every task for %s: %s', async (name, body) => {
  expect(await mayBe(name, body)).toEqual([]);
});

it('believes a name that the text bears out, and no other', async () => {
  expect(await mayBe('matMul', product)).toEqual(['gemm']);
  expect(await mayBe('vectorReduce', 'atomicAdd(c, a[i] * b[i]);')).toEqual(['dot-product', 'reduction']);
  expect(await mayBe('vectorAdd', tree)).toEqual(['vector-add', 'reduction']);
});

it('never rules out a task that the kernel or its file is named after', async () => {
  expect(await mayBe('matMul', '')).toEqual(['gemm']);
  expect(await mayBe('k', '', 'reduccion.cu')).toEqual(['reduction']);
  expect(await mayBe('vectorAddZeroCopy', '')).toEqual(['vector-add']);
  expect(await mayBe('gaussianBlurRgb', '')).toEqual(['convolution']);
});

it('does not take arithmetic on indices for a product of data', async () => {
  expect(await mayBe('k', 'int at = i * n + threadIdx.y; if (at < n * n) c[at] = a[at] + b[at];')).toEqual([
    'vector-add',
  ]);
  expect(await mayBe('k', 'float x = a[i], y = b[i]; float z = x * y; c[i] = z;')).toContain('dot-product');
});

it('takes only nested loops for a second index', async () => {
  const taps = 'for (int u = 0; u < 3; u++) s += a[i + u] * b[u];';
  expect(await mayBe('k', `for (int t = 0; t < 2; t++) { c[t] = 0; } float s; ${taps} c[i] = s;`)).not.toContain(
    'gemm',
  );
  expect(await mayBe('k', `float s; for (int t = 0; t < 2; t++) { s = 0; ${taps} } c[i] = s;`)).toContain('gemm');
});

it('takes a filter that is called 3D for another task only if it has a third index', async () => {
  const spatial = `int z = threadIdx.z; ${product}`;
  expect(await mayBe('convolution3D', product)).toEqual(['convolution']);
  expect(await mayBe('convolution3D', spatial)).toEqual([]);
  expect(await mayBe('blur', spatial)).toEqual(['convolution']);
});

it("lets a file's name speak only against the tasks that any loop resembles", async () => {
  expect(await mayBe('step', tree, '07.nbody.cu')).toEqual([]);
  expect(await mayBe('reduce', tree, '07.nbody.cu')).toEqual(['reduction']);
  expect(await mayBe('k', product, 'square_matrices.cu')).toContain('gemm');
});

it.each(['vector_sum', 'matrix_dot'])('rules nothing out by the name %s, if the text shows nothing', async (name) => {
  expect(await mayBe(name, 'c[i] = helper(a, i);')).toEqual(taskIds);
});
