import { addKernel, checkedProgram, fetchResult, launchOf } from './checked-program.ts';

/** A right kernel in a program that moves its data wrongly. `fix` corrects the marked line of its failing case. */
export interface HostFault {
  name: string;
  source: string;
  fix: [from: RegExp, to: string];
}

const adding = (name: string, body: string, fix: HostFault['fix']): HostFault => ({
  name,
  source: checkedProgram(addKernel(name), body),
  fix,
});

const filter = (name: string, stride: string, upload: string): string =>
  checkedProgram(
    `__global__ void ${name}(const float* in, float* out, int w, int h, int stride) { int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y; if (x >= w || y >= h) return; float sum = 0; for (int v = y - 1; v <= y + 1; v++) for (int u = x - 1; u <= x + 1; u++) if (u >= 0 && u < w && v >= 0 && v < h) sum += in[v * stride + u]; out[y * stride + x] = sum / 9; }`,
    `float *in, *out; size_t pitch; OK(cudaMallocPitch(&in, &pitch, 160, 25)); OK(cudaMallocPitch(&out, &pitch, 160, 25));
     OK(${upload} cudaMemcpyDefault));
     ${name}<<<dim3(3, 2), dim3(16, 16)>>>(in, out, 40, 25, ${stride}); OK(cudaGetLastError());
     OK(cudaMemcpy2D(z, 160, out, pitch, 160, 25, cudaMemcpyDefault)); OK(cudaFree(in)); OK(cudaFree(out));`,
  );

export const transferFaults: HostFault[] = [
  adding(
    'oneShort',
    `upload(); ${launchOf('oneShort')} OK(cudaMemcpy(z, c, bytes - 4, cudaMemcpyDefault)); expectSums(z);`,
    [/3996/, '4000'],
  ),
  adding(
    'halfUp',
    `OK(cudaMemcpy(a, x, bytes, cudaMemcpyDefault)); OK(cudaMemcpy(b, y, bytes - 40, cudaMemcpyDefault)); ${launchOf('halfUp')} ${fetchResult} expectSums(z);`,
    [/3960/, '4000'],
  ),
  {
    name: 'flatCopy',
    source: filter('flatCopy', 'pitch / 4', 'cudaMemcpy(in, x, bytes,'),
    fix: [/cudaMemcpy\(array1, host.data\(\), 4000/, 'cudaMemcpy2D(array1, 512, host.data(), 160, 160, 25'],
  },
];

const streams = `cudaStream_t one, two; float* pinned; OK(cudaStreamCreate(&one)); OK(cudaStreamCreate(&two));
  OK(cudaMallocHost(&pinned, bytes));`;
const waitFirst: HostFault['fix'] = [/$/, '\n cudaDeviceSynchronize();'];

/** On the cpu lane no work is ever late, so their failing cases fail only on a GPU. */
export const orderFaults: HostFault[] = [
  adding(
    'lateInput',
    `${streams} OK(cudaMemcpy(b, y, bytes, cudaMemcpyDefault)); memcpy(pinned, x, bytes);
     OK(cudaMemcpyAsync(a, pinned, bytes, cudaMemcpyDefault, two)); ${launchOf('lateInput', 'one')} ${fetchResult} expectSums(z);`,
    waitFirst,
  ),
];

export const withFix = (source: string, { fix: [from, to] }: HostFault): string =>
  source.replace(/^ .*\/\/ <- .*$/m, (line) => line.replace(from, to));
