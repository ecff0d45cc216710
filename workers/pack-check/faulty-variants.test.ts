import { expect, it } from 'vitest';
import { faultNames } from '../../core/messages/service/authoring.ts';
import { faultyVariantsOf } from './faulty-variants.ts';

const source = `// Añade: a[i] + b[i]
__global__ void other(float* z) { z[0] = z[1] + z[2]; }
template <int N>
__global__ void total(const float* __restrict__ in, float out[],
                      int n)
{
  __shared__ float part[N];
  int i=blockIdx.x*blockDim.x+threadIdx.x;
  part[threadIdx.x] = i<n ? in[i] : 0; // in[i] * 2
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < N; k++)
    sum +=
      part[k];
  if (threadIdx.x == 0) atomicAdd(&out[0], sum);
}
int main() { int h[2]; h[0] = h[1] + 1; }`;

it('makes each kind of fault in one kernel, however it is laid out', async () => {
  const variants = await faultyVariantsOf(source, 4);
  const firstOfEach = variants.slice(0, Object.keys(faultNames).length);
  expect(firstOfEach.map(({ fault, line, after }) => [fault, line, after])).toEqual([
    ['scaled-result', 15, 'atomicAdd(&out[0], 1.05f * (sum))'],
    ['narrowed-guard', 9, 'i<n - 1'],
    ['swapped-operator', 13, 'sum -= part[k]'],
    ['dropped-barrier', 10, '(void)0'],
    ['plain-add-for-atomic', 15, '(*(&out[0]) += sum)'],
    ['late-loop-start', 12, 'k = 0 + 1'],
    ['widened-guard', 9, 'i<n + 1'],
    ['shifted-subscript', 9, 'part[threadIdx.x + 1]'],
    ['wrong-block-index', 8, '0'],
  ]);
});

it('changes only its own piece of the file, and keeps the numbers of the lines', async () => {
  const lines = source.split('\n');
  for (const variant of await faultyVariantsOf(source, 4)) {
    const changed = variant.source.split('\n');
    expect(changed).toHaveLength(lines.length);
    expect(changed.findIndex((line, i) => line !== lines[i]) + 1).toBe(variant.line);
    expect(changed[variant.line - 1]).toContain(variant.after);
  }
});

it('makes none where there is no kernel', async () => {
  expect(await faultyVariantsOf(source, 17)).toEqual([]);
});
