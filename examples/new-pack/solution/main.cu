// The instructor's solution, which students never get. / La solución docente, que los estudiantes no reciben.
#include <stdio.h>
#include <stdlib.h>

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "%s\n", cudaGetErrorString(status));
  exit(1);
}

// One thread computes each element. / Cada hilo calcula un elemento.
__global__ void squaredDifference(const float* a, const float* b, float* result, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    float difference = a[i] - b[i];
    result[i] = difference * difference;
  }
}

int main() {
  const int n = 1000, threads = 256;
  float *a, *b, *result;
  check(cudaMallocManaged(&a, n * sizeof(float)));
  check(cudaMallocManaged(&b, n * sizeof(float)));
  check(cudaMallocManaged(&result, n * sizeof(float)));
  for (int i = 0; i < n; i++) {
    a[i] = rand() % 100;
    b[i] = rand() % 100;
  }

  squaredDifference<<<(n + threads - 1) / threads, threads>>>(a, b, result, n);
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());

  int wrong = 0;
  for (int i = 0; i < n; i++) wrong += result[i] != (a[i] - b[i]) * (a[i] - b[i]);
  puts(wrong == 0 ? "OK" : "FAILED");
  check(cudaFree(a));
  check(cudaFree(b));
  check(cudaFree(result));
  return wrong == 0 ? 0 : 1;
}
