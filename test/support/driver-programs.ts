import { addKernel, checkedProgram, fetchResult, launchOf } from './checked-program.ts';

/** A program that reaches the device by a way that only the driver sees, and what it should get. */
export interface DriverProgram {
  name: string;
  source: string;
  status: 'correct' | 'wrong' | 'unrecognised';
  /** The findings that cost the program a level of a task, as `code/variant`. */
  faults: string[];
  /** The cpu lane has no graphs, textures or libraries. */
  needsGpu: boolean;
}

const pinned = `float *px, *py, *pz; for (float** p : {&px, &py, &pz}) OK(cudaMallocHost(p, bytes));
  memcpy(px, x, bytes); memcpy(py, y, bytes); memset(pz, 0, bytes);
  cudaStream_t s; OK(cudaStreamCreate(&s)); cudaGraph_t graph; cudaGraphExec_t exec;`;

const captured = (name: string, fetched: string, launch = 'OK(cudaGraphLaunch(exec, s));'): string => `${pinned}
  OK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
  OK(cudaMemcpyAsync(a, px, bytes, cudaMemcpyDefault, s)); OK(cudaMemcpyAsync(b, py, bytes, cudaMemcpyDefault, s));
  ${launchOf(name, 's')} OK(cudaMemcpyAsync(pz, c, ${fetched}, cudaMemcpyDefault, s));
  OK(cudaStreamEndCapture(s, &graph)); OK(cudaGraphInstantiate(&exec, graph, 0));
  ${launch} OK(cudaStreamSynchronize(s)); expectSums(pz);`;

const fromNodes = (name: string): string => `${pinned} upload(); OK(cudaGraphCreate(&graph, 0));
  int length = n; void* arguments[] = {&a, &b, &c, &length}; cudaGraphNode_t sum, fetch;
  cudaKernelNodeParams node{(void*)${name}, dim3(4), dim3(256), 0, arguments};
  OK(cudaGraphAddKernelNode(&sum, graph, nullptr, 0, &node));
  OK(cudaGraphAddMemcpyNode1D(&fetch, graph, &sum, 1, pz, c, bytes, cudaMemcpyDeviceToHost));
  OK(cudaGraphInstantiate(&exec, graph, 0)); OK(cudaGraphLaunch(exec, s)); OK(cudaStreamSynchronize(s)); expectSums(pz);`;

const fetchBox = (slices: number): string => `cudaMemcpy3DParms box{};
  box.srcPtr = {c, 40, 40, 10}; box.dstPtr = {z, 40, 40, 10}; box.extent = {40, 10, ${slices}}; box.kind = cudaMemcpyDeviceToHost;
  OK(cudaMemcpy3D(&box)); expectSums(z);`;

const blasReference = `cublasHandle_t blas; OK(cublasCreate(&blas)); float one = 1, *sum; OK(cudaMalloc(&sum, bytes));
  OK(cublasScopy(blas, n, b, 1, sum, 1)); OK(cublasSaxpy(blas, n, &one, a, 1, sum, 1)); OK(cudaFree(sum));`;

function program(
  name: string,
  body: (name: string) => string,
  { faults = [], needsGpu = false, header = '' }: { faults?: string[]; needsGpu?: boolean; header?: string } = {},
): DriverProgram {
  const status = faults.some((fault) => fault.startsWith('wrong-result')) ? 'wrong' : 'correct';
  const source = checkedProgram(`${header}${addKernel(name)}`, body(name));
  return { name, source, status, faults, needsGpu };
}

const short = ['wrong-result/short-copy'];
const withBlas = { needsGpu: true, header: '#include <cublas_v2.h>\n' };

const textured: DriverProgram = {
  name: 'addTextures',
  source: checkedProgram(
    '__global__ void addTextures(cudaTextureObject_t a, const float* b, float* c, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) c[i] = tex1Dfetch<float>(a, i) + b[i]; }',
    `upload(); cudaResourceDesc resource{cudaResourceTypeLinear}; resource.res.linear = {a, cudaCreateChannelDesc<float>(), bytes};
  cudaTextureDesc how{}; cudaTextureObject_t texture; OK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  addTextures<<<4, 256>>>(texture, b, c, n); OK(cudaGetLastError()); ${fetchResult} expectSums(z);`,
  ),
  status: 'unrecognised',
  faults: [],
  needsGpu: false,
};

export const driverPrograms: DriverProgram[] = [
  program('inBox', (name) => `upload(); ${launchOf(name)} ${fetchBox(10)}`),
  program('inShortBox', (name) => `upload(); ${launchOf(name)} ${fetchBox(9)}`, { faults: short }),
  program(
    'boxNeverFreed',
    (name) => `cudaPitchedPtr box; OK(cudaMalloc3D(&box, {bytes, 1, 1})); float* first = c; c = (float*)box.ptr;
  upload(); ${launchOf(name)} ${fetchResult} expectSums(z); c = first;`,
    { faults: ['device-leak'] },
  ),
  program(
    'byPeerCopy',
    (name) => `upload(); ${launchOf(name)} cudaMemcpyPeer(a, 0, c, 0, bytes);
  OK(cudaMemcpy(z, a, bytes, cudaMemcpyDefault)); expectSums(z);`,
    { faults: ['unchecked-call/some'] },
  ),
  program(
    'byConfiguration',
    (name) => `upload(); cudaLaunchConfig_t shape{dim3(4), dim3(256)};
  OK(cudaLaunchKernelEx(&shape, ${name}, a, b, c, n)); ${fetchResult} expectSums(z);`,
  ),
  textured,
  program('inGraph', (name) => captured(name, 'bytes'), { needsGpu: true }),
  program('inShortGraph', (name) => captured(name, 'bytes - 4'), { needsGpu: true, faults: short }),
  program('inUncheckedGraph', (name) => captured(name, 'bytes', 'cudaGraphLaunch(exec, s);'), {
    needsGpu: true,
    faults: ['unchecked-call/some'],
  }),
  program('inBuiltGraph', fromNodes, { needsGpu: true }),
  program(
    'besideBlas',
    (name) => `upload(); ${blasReference} ${launchOf(name)} ${fetchResult} expectSums(z);`,
    withBlas,
  ),
  program(
    'shortBesideBlas',
    (name) => `upload(); ${blasReference} ${launchOf(name)} OK(cublasGetVector(n - 1, 4, c, 1, z, 1)); expectSums(z);`,
    { ...withBlas, faults: short },
  ),
];
