import { describe, expect, it } from 'vitest';
import { outline } from './outline.ts';
import { sourceKernels } from './read-sources.ts';

async function kernelsOf(...files: string[]) {
  const outlines = await Promise.all(files.map((text) => outline('a.cu', text)));
  return sourceKernels(outlines.flatMap((found) => found ?? []));
}

describe('kernels', () => {
  it.each([
    ['a name on its own line', '__global__ void\nk(int* a)\n{\n}', 2, 4],
    ['a template with launch bounds', 'template <int N>\n__global__ void __launch_bounds__(N * 2) k(int* a) {}', 2, 2],
    ['a specialisation', 'template <> __global__ void k<float>(float* a) {}', 1, 1],
    ['a qualified name', 'namespace n { __global__ void k(); }\nvoid __global__ n::k() {\n}', 2, 3],
    ['an attribute macro', 'extern "C" __global__ void BOUNDS(256) k(int* a) {}', 1, 1],
    ['syntax that the grammar lacks', '__global__ void k() {\n extern __shared__ __align__(16) float s[];\n}', 1, 3],
    ['a mistake before it', 'int f( {\n\n__global__ void k(int* a) {\n a[0] = 1\n}', 3, 5],
    ['no closing brace', '__global__ void k(int* a) {\n if (a) {\n a[0] = 1;\n}', 1, 4],
    ['Windows line ends and a stray byte', '// \ufffd\0\r\n__global__ void k() {\r\n}\r\n', 2, 3],
  ])('finds one with %s', async (_, text, line, endLine) => {
    expect(await kernelsOf(text)).toMatchObject([{ name: 'k', line, endLine }]);
  });

  it('finds a kernel whose qualifier is mistyped', async () => {
    const found = await kernelsOf('__global__void a(int* x) {}\n_global_ void b(int* x) {}');
    expect(found.map(({ name }) => name)).toEqual(['a', 'b']);
  });

  it('ignores prototypes, comments, strings and disabled code', async () => {
    const text = `__global__ void a(int*);
      /* __global__ void b() {} */
      const char* s = "__global__ void c() {}";
      #if 0
      __global__ void d() {}
      #else
      __global__ void e() {}
      #endif`;
    expect((await kernelsOf(text)).map(({ name }) => name)).toEqual(['e']);
  });

  it.each([
    [true, '// Suma dos vectores\n__global__ void k() {}'],
    [true, '/**\n * Adds two vectors.\n */\n\ntemplate <class T>\n__global__ void k() {}'],
    [true, '__global__ void k() {\n  int i = 0; // one thread per element\n}'],
    [true, '// C = A * B\n__global__ void k() {}'],
    [
      false,
      '__global__ void k() {\n  // int i = threadIdx.x;\n  // __syncthreads();\n  /* if (i < n) {\n    return;\n  } */\n}',
    ],
    [false, '// ----------\n// TODO write this\n__global__ void k() {\n} // end of kernel'],
    [false, '// CUDA kernel\n__global__ void k() {\n// __syncthreads cudaGetLastError threadIdx\n}'],
    [false, '// explanatory comment here\n__global__ void k() {\n// bla bla bla\n}'],
    [true, '// Vector addition kernel\n__global__ void k() {}'],
    [false, '// Homework two, by a student\n#include <cstdio>\n__global__ void k() {}'],
    [false, 'int n; // the number of elements\n__global__ void k() {}\n// Runs the program\nint main() {}'],
  ])('commented is %s for %j', async (commented, text) => {
    expect(await kernelsOf(text)).toMatchObject([{ commented }]);
  });

  it('counts a comment on the prototype', async () => {
    expect(await kernelsOf('// Adds two vectors.\n__global__ void k();', '__global__ void k() {}')).toMatchObject([
      { commented: true },
    ]);
  });
});

it('lists what a file needs from others and offers them', async () => {
  const text =
    '#include "a.h"\nextern int size;\nfloat* make(int);\nint count = 0;\nvoid Timer::stop() { int local; }\n// int main() {}';
  expect(await outline('a.cpp', text)).toMatchObject({
    includes: ['a.h'],
    declares: ['size', 'make'],
    defines: ['count', 'stop'],
    hasMain: false,
    isCuda: false,
  });
});
