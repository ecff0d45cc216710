/** A program that fills `a`, `b` and `out` with `n` floats each, runs `launches`, and fetches `fetched` floats of `out`. */
export const smallProgram = (kernels: string, launches: string, n = '1000', fetched = 'n'): string => `${kernels}
#include <cstdio>
#include <vector>
int main(int argc, char** argv) {
  const int n = ${n};
  std::vector<float> host(n);
  for (int i = 0; i < n; i++) host[i] = i % 17;
  float *a, *b, *out;
  for (float** buffer : {&a, &b, &out}) cudaMalloc(buffer, n * sizeof(float));
  for (float* input : {a, b}) cudaMemcpy(input, host.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(out, 0, n * sizeof(float));
  ${launches}
  cudaMemcpy(host.data(), out, ${fetched} * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%f\\n", host[0]);
  for (float* buffer : {a, b, out}) cudaFree(buffer);
}
`;

/** A right vector sum of `n` floats, in which each thread takes the element `index`. */
export const vectorSum = (n: string, index = 'blockIdx.x * blockDim.x + threadIdx.x'): string =>
  smallProgram(
    `__global__ void add(const float* a, const float* b, float* c, int n) {
  int i = ${index};
  if (i < n) c[i] = a[i] + b[i];
}`,
    'add<<<(n + 255) / 256, 256>>>(a, b, out, n);',
    n,
  );
