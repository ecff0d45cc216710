import { beforeAll, describe, expect, it } from 'vitest';
import type { Evidence } from '../../core/evidence/evidence.ts';
import { addKernel, checkedProgram, fetchResult, launchOf } from '../support/checked-program.ts';
import { examineFiles } from '../support/cpu-grader.ts';
import { faultKeys, kernelGrade } from '../support/kernel-grade.ts';

/** Grades the programs together, and gives the grade that each kernel would get alone. */
function graded(programs: Record<string, string>) {
  let evidence: Evidence;
  beforeAll(async () => {
    evidence = await examineFiles(
      Object.fromEntries(Object.entries(programs).map(([name, text]) => [`${name}.cu`, text])),
    );
  });
  return (name: string) => kernelGrade(evidence, name);
}

const adding = (bodies: Record<string, (launch: (stream?: string) => string) => string>) =>
  Object.fromEntries(
    Object.entries(bodies).map(([name, body]) => [
      name,
      checkedProgram(
        addKernel(name),
        body((stream) => launchOf(name, stream)),
      ),
    ]),
  );
const faultless = { status: 'correct', faults: [], doubts: [] };
const wrong = (variant: string, line: number, witness = {}) => ({
  status: 'wrong',
  faults: expect.arrayContaining([
    expect.objectContaining({ variant, line, witness: expect.objectContaining(witness) }),
  ]),
  doubts: [],
});

describe('the way from the input to the result', () => {
  const gradeOf = graded({
    ...adding({
      oneShort: (launch) => `upload(); ${launch()}\nOK(cudaMemcpy(z, c, bytes - 4, cudaMemcpyDefault)); expectSums(z);`,
      fromCpu: (launch) => `upload(); ${launch()}\nfor (int i = 0; i < n; i++) z[i] = x[i] + y[i];\nexpectSums(z);`,
      halfUp: (launch) =>
        `OK(cudaMemcpy(a, x, bytes, cudaMemcpyDefault)); OK(cudaMemcpy(b, y, bytes - 40, cudaMemcpyDefault)); ${launch()} ${fetchResult} expectSums(z);`,
      freedEarly: (launch) => `upload(); OK(cudaFree(b)); ${launch()} ${fetchResult} expectSums(z);`,
      twice: (launch) => `upload(); ${launch().replace('a, b', 'a, a')} ${fetchResult} expectSums(z);`,
      lastLeftOut: (launch) => `upload(); ${launch().replace('c, n', 'c, n - 1')} ${fetchResult} expectSums(z);`,
      byEye: (launch) => `upload(); ${launch()} OK(cudaMemcpy(z, c, 40, cudaMemcpyDefault)); printf("%f\\n", z[9]);`,
      badCheck: (launch) => `upload(); ${launch()} ${fetchResult} y[0] += 1; expectSums(z);`,
      diesAtExit: (launch) =>
        `atexit([] { *(volatile int*)0 = 0; }); upload(); ${launch()} ${fetchResult} expectSums(z);`,
    }),
    fewPartials: checkedProgram(
      `__global__ void fewPartials(const float* in, float* out, int n) { __shared__ float s[1024]; int t = threadIdx.x, i = blockIdx.x * 256 + t; s[t] = i < n ? in[i] : 0; for (int h = 128; __syncthreads(), h; h /= 2) if (t < h) s[t] += s[t + h]; if (!t) out[blockIdx.x] = s[0]; }`,
      `upload(); fewPartials<<<16, 256>>>(a, c, n); OK(cudaGetLastError());
       OK(cudaMemcpy(z, c, 16, cudaMemcpyDefault));`,
      4000,
    ),
  });

  it.each([
    ['oneShort', wrong('short-copy', 11, { bytes: 3996, needed: 4000 })],
    ['fewPartials', wrong('short-copy', 11, { bytes: 16, needed: 64 })],
    ['twice', wrong('repeated-input', 10)],
    ['fromCpu', wrong('not-fetched', 10, { said: 'PASSED' })],
    ['halfUp', wrong('uninitialised-input', 1, { bytes: 3960, needed: 4000 })],
  ])('fails %s, whose kernel is right', (name, expected) => {
    expect(gradeOf(name)).toMatchObject(expected);
    expect(gradeOf(name).faults.map(({ code }) => code)).not.toContain('no-self-check');
  });

  it('fails a kernel that is given freed memory', () => {
    expect(gradeOf('freedEarly').status).toMatch(/wrong|crashed/);
  });

  it('takes a few elements that are fetched to be printed for a check by eye', () => {
    expect(gradeOf('byEye')).toMatchObject({ status: 'correct', faults: [{ code: 'no-self-check' }], doubts: [] });
  });

  it('does not call correct a program that fails its own check after solving a smaller problem', () => {
    expect(gradeOf('lastLeftOut')).toMatchObject({ status: 'unrecognised', doubts: [{ variant: 'own-check-fails' }] });
  });

  it('asks a person about a right result that fails its own check', () => {
    expect(gradeOf('badCheck')).toMatchObject({
      faults: [],
      doubts: [{ code: 'own-check-fails', variant: 'result-right' }],
    });
  });

  it('sees the self-check of a program that crashes at its exit', () => {
    expect(gradeOf('diesAtExit')).toMatchObject({ status: 'correct', faults: [{ code: 'host-crash' }], doubts: [] });
  });
});

describe('the order of work', () => {
  const streams =
    'cudaStream_t one, two; cudaEvent_t done; float* pinned; OK(cudaStreamCreate(&one)); OK(cudaStreamCreate(&two)); OK(cudaEventCreate(&done)); OK(cudaMallocHost(&pinned, bytes)); upload();';
  const fetchOn = (stream: string) => `OK(cudaMemcpyAsync(pinned, c, bytes, cudaMemcpyDeviceToHost, ${stream}));`;
  const managed = 'OK(cudaFree(c)); OK(cudaMallocManaged(&c, bytes)); upload();';
  const gradeOf = graded(
    adding({
      crossed: (launch) =>
        `${streams} ${launch('one')}\n${fetchOn('two')} OK(cudaDeviceSynchronize()); expectSums(pinned);`,
      joined: (launch) =>
        `${streams} ${launch('one')} OK(cudaEventRecord(done, one)); OK(cudaStreamWaitEvent(two, done));
         ${fetchOn('two')} while (cudaStreamQuery(two)); expectSums(pinned);`,
      otherWait: (launch) =>
        `${streams} ${launch('one')}\n${fetchOn('one')} OK(cudaStreamSynchronize(two)); expectSums(pinned); OK(cudaDeviceSynchronize());`,
      waitsLate: (launch) => `${managed} ${launch()}\nexpectSums(c); OK(cudaDeviceSynchronize());`,
      overlaps: (launch) =>
        `${managed} float* same; OK(cudaMallocManaged(&same, bytes)); ${launch()} same[0] = 1;
         OK(cudaDeviceSynchronize()); expectSums(c); OK(cudaFree(same));`,
    }),
  );

  it('names both calls of a race between streams', () => {
    const places = [11, 10].map((line) => ({ file: 'crossed.cu', line }));
    expect(gradeOf('crossed')).toMatchObject(
      wrong('unordered', 11, { call: 'cudaMemcpyAsync', otherCall: 'crossed<<<>>>', places }),
    );
  });

  it.each([
    ['otherWait', 11],
    ['waitsLate', 10],
  ])('finds that %s reads its result before anything has waited for it', (name, line) => {
    const places = [line, 8].map((line) => ({ file: `${name}.cu`, line }));
    expect(gradeOf(name)).toMatchObject(wrong('read-too-soon', line, { places }));
  });

  it.each(['joined', 'overlaps'])('finds no fault in %s', (name) => {
    expect(gradeOf(name)).toEqual(faultless);
  });
});

describe('rows with a pitch', () => {
  const filter = (name: string, stride: string, copies: 'rows' | 'flat') =>
    checkedProgram(
      `__global__ void ${name}(const float* in, float* out, int w, int h, int stride) { int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y; if (x >= w || y >= h) return; float sum = 0; for (int v = y - 1; v <= y + 1; v++) for (int u = x - 1; u <= x + 1; u++) if (u >= 0 && u < w && v >= 0 && v < h) sum += in[v * stride + u]; out[y * stride + x] = sum / 9; }`,
      `float *in, *out; size_t pitch; OK(cudaMallocPitch(&in, &pitch, 160, 25)); OK(cudaMallocPitch(&out, &pitch, 160, 25));
       OK(${copies === 'rows' ? 'cudaMemcpy2D(in, pitch, x, 160, 160, 25,' : 'cudaMemcpy(in, x, bytes,'} cudaMemcpyDefault));
       ${name}<<<dim3(3, 2), dim3(16, 16)>>>(in, out, 40, 25, ${stride}); OK(cudaGetLastError());
       OK(cudaMemcpy2D(z, 160, out, pitch, 160, 25, cudaMemcpyDefault)); OK(cudaFree(in)); OK(cudaFree(out));`,
    );
  const gradeOf = graded({
    inElements: filter('inElements', 'pitch / 4', 'rows'),
    dense: filter('dense', '40', 'rows'),
    flatCopy: filter('flatCopy', 'pitch / 4', 'flat'),
  });

  it('accepts a pitch that is passed in elements', () => {
    expect(gradeOf('inElements')).toMatchObject({ status: 'correct', faults: [{ code: 'no-self-check' }], doubts: [] });
  });

  it('fails whichever of the kernel and the copy ignores it', () => {
    expect(gradeOf('dense')).toMatchObject(wrong('pitch-ignored-by-kernel', 12, { row: 160 }));
    expect(gradeOf('flatCopy')).toMatchObject(wrong('pitch-ignored-by-copy', 11, { row: 160 }));
  });
});

describe('unusual uses of memory', () => {
  const sum = (name: string, shared: string, step: string, launch: string) =>
    checkedProgram(
      `__global__ void ${name}(const float* in, float* out, int n) { ${shared}; int t = threadIdx.x, i = blockIdx.x * 256 + t; s[t] = i < n ? in[i] : 0; ${step} }`,
      `upload(); OK(cudaMemset(c, 0, 4)); ${launch}(a, c, n); OK(cudaGetLastError()); OK(cudaMemcpy(z, c, 4, cudaMemcpyDefault));
       double want = 0; for (float value : x) want += value; expect(z[0], want);`,
    );
  const tree =
    'for (int h = 128; __syncthreads(), h; h /= 2) if (t < h) s[t] += s[t + h]; if (!t) atomicAdd(out, s[0]);';
  const gradeOf = graded({
    roomy: sum('roomy', '__shared__ float s[12000]', tree, 'roomy<<<4, 256>>>'),
    optedIn: sum(
      'optedIn',
      'extern __shared__ float s[]',
      tree,
      'OK(cudaFuncSetAttribute(optedIn, cudaFuncAttributeMaxDynamicSharedMemorySize, 90000)); optedIn<<<4, 256, 90000>>>',
    ),
    unsetTotal: checkedProgram(
      `__global__ void unsetTotal(const float* in, float* out, int n) { __shared__ float s[256]; int t = threadIdx.x, i = blockIdx.x * 256 + t; s[t] = i < n ? in[i] : 0; ${tree} }`,
      `upload(); float* total; OK(cudaMallocManaged(&total, 4)); unsetTotal<<<4, 256>>>(a, total, n); OK(cudaGetLastError());
       OK(cudaDeviceSynchronize()); printf("%f", *total); OK(cudaFree(total));`,
    ),
    staged: sum(
      'staged',
      '__shared__ float s[256]',
      '__syncthreads(); atomicAdd(out, s[t ^ 1]);',
      'staged<<<4, 256>>>',
    ),
    withThrust: checkedProgram(
      `#include <thrust/device_vector.h>\n${addKernel('withThrust')}`,
      `upload(); thrust::device_vector<float> sums(n);
       withThrust<<<4, 256>>>(a, b, sums.data().get(), n); OK(cudaGetLastError());
       thrust::copy(sums.begin(), sums.end(), z); expectSums(z);`,
    ),
  });

  it.each(['roomy', 'optedIn', 'withThrust'])('finds no fault in %s', (name) => {
    expect(gradeOf(name)).toEqual(faultless);
  });

  it('finds a managed total that the host never cleared', () => {
    expect(gradeOf('unsetTotal').faults.map(({ code }) => code)).toEqual(['no-self-check', 'uninitialised-read']);
  });

  it('gives no credit for shared memory in which nothing is summed', () => {
    expect(gradeOf('staged')).toMatchObject({
      status: 'correct',
      faults: [{ variant: 'no-sum', costs: [{ cap: 1 }] }],
    });
  });
});

describe('what the arguments leave unsaid', () => {
  const product = (name: string, grid: string) =>
    checkedProgram(
      `__global__ void ${name}(const float* a, const float* b, float* c, int rowsA, int colsA, int rowsB, int colsB) { int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y; if (x >= colsB || y >= rowsA) return; float s = 0; for (int k = 0; k < colsA && k < rowsB; k++) s += a[y * colsA + k] * b[k * colsB + x]; c[y * colsB + x] = s; }`,
      `upload(); int rowsA = 64, colsA = 64, rowsB = 64, colsB = 64; dim3 grid(${grid});
       ${name}<<<grid, dim3(16, 16)>>>(a, b, c, rowsA, colsA, rowsB, colsB); OK(cudaGetLastError()); ${fetchResult}`,
      4096,
    );
  const gradeOf = graded({
    byColumns: product('byColumns', '(colsB + 15) / 16, (rowsA + 15) / 16'),
    byRows: product('byRows', '(rowsA + 15) / 16, (colsB + 15) / 16'),
    convolve: checkedProgram(
      `__global__ void convolve(const float* a, const float* b, float* c, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; float s = 0; for (int u = 0; u < 5; u++) if (i + u < n) s += a[i + u] * b[u]; if (i < n) c[i] = s; }`,
      `upload(); ${launchOf('convolve')} ${fetchResult}`,
    ),
  });

  it('finds swapped axes in a program that only runs square', () => {
    expect(faultKeys(gradeOf('byRows'))).toContain('uncovered-elements/grid-formula');
    expect(faultKeys(gradeOf('byColumns'))).not.toContain('uncovered-elements/grid-formula');
  });

  it('takes a filter along a line for no solution of any task', () => {
    expect(gradeOf('convolve').status).toBeUndefined();
  });
});

describe('an image from a library that the host lacks', () => {
  const blur = (name: string, header: string, load: string, save: string) =>
    checkedProgram(
      `#include ${header}
       __global__ void ${name}(const unsigned char* in, unsigned char* out, int w, int h) { int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y, s = 0; if (x >= w || y >= h) return; for (int v = y - 1; v <= y + 1; v++) for (int u = x - 1; u <= x + 1; u++) if (u >= 0 && v >= 0 && u < w && v < h) s += in[v * w + u]; out[y * w + x] = s / 9; }`,
      `${load} unsigned char *in, *out; OK(cudaMalloc(&in, w * h)); OK(cudaMalloc(&out, w * h));
       OK(cudaMemcpy(in, pixels, w * h, cudaMemcpyDefault));
       ${name}<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(in, out, w, h); OK(cudaGetLastError());
       OK(cudaMemcpy(pixels, out, w * h, cudaMemcpyDefault)); OK(cudaFree(in)); OK(cudaFree(out)); ${save}`,
    );
  const gradeOf = graded({
    withOpenCv: blur(
      'withOpenCv',
      '<opencv2/highgui/highgui.hpp>',
      'cv::Mat grey; cv::cvtColor(cv::imread("lena.jpg"), grey, cv::COLOR_BGR2GRAY); int w = grey.cols, h = grey.rows; uchar* pixels = grey.data;',
      'cv::imshow("blurred", grey); cv::waitKey(0);',
    ),
    withStb: blur(
      'withStb',
      '"stb_image.h"\n#include "stb/stb_image_write.h"',
      'int w, h; unsigned char* pixels = stbi_load("lena.jpg", &w, &h, nullptr, 1);',
      'stbi_write_png("out.png", w, h, 1, pixels, w);',
    ),
  });

  it.each(['withOpenCv', 'withStb'])('is made up, and %s is graded', (name) => {
    expect(gradeOf(name)).toMatchObject({ status: 'correct', faults: [{ code: 'no-self-check' }], doubts: [] });
  });
});

describe('running a program as its author would', () => {
  const addThenCheck = (name: string, block = '256') =>
    `upload(); ${name}<<<(n + ${block} - 1) / ${block}, ${block}>>>(a, b, c, n); OK(cudaGetLastError()); ${fetchResult} expectSums(z);`;
  const gradeOf = graded({
    menu: checkedProgram(
      `${addKernel('first')} ${addKernel('second')}`,
      `for (char key = 0; key != 'q';) {
         puts("a) one way\\nb) another\\nq) quit"); scanf(" %c", &key);
         if (key == 'a') { ${addThenCheck('first')} }
         if (key == 'b') { int hilos; puts("Hilos por bloque:"); scanf("%d", &hilos); ${addThenCheck('second', 'hilos')} }
       }`,
    ),
    defaults: checkedProgram(
      `${addKernel('withDefaults')} enum { usual = 128 };`,
      `int value = usual; if (argc > 1) value = atoi(argv[1]); ${addThenCheck('withDefaults', 'value')}`,
    ),
    needsFile: checkedProgram(
      addKernel('needsFile'),
      `FILE* data = fopen("/home/ana/datos.txt", "r"); if (!data) return 1;
       for (float& value : x) if (fscanf(data, "%f", &value) != 1) return 1;
       ${addThenCheck('needsFile')}`,
    ),
  });

  it.each(['first', 'second', 'withDefaults', 'needsFile'])('finds no fault in %s', (name) => {
    expect(gradeOf(name)).toEqual(faultless);
  });
});
