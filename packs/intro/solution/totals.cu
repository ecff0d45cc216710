// The tasks in which threads work together on one result.
#include <algorithm>
#include <numeric>

#include "lab.cuh"

constexpr int kLength = 5000, kBins = 64;

// Each block counts in shared memory, and then adds its counts to the whole.
__global__ void histogram(const int* data, unsigned* counts, int n) {
  __shared__ unsigned own[kBins];
  if (threadIdx.x < kBins) own[threadIdx.x] = 0;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&own[data[i]], 1);
  __syncthreads();
  if (threadIdx.x < kBins) atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

// Each block finds its largest element with a tree, and the host takes the largest of those.
__global__ void maximum(const float* data, float* largest, int n) {
  __shared__ float best[kThreads];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  best[threadIdx.x] = i < n ? data[i] : -INFINITY;
  for (int half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) best[threadIdx.x] = fmaxf(best[threadIdx.x], best[threadIdx.x + half]);
  }
  if (threadIdx.x == 0) largest[blockIdx.x] = best[0];
}

// One block scans the array a piece at a time, and carries each piece's total into the next.
__global__ void scan(const int* in, int* out, int n) {
  __shared__ int sums[kThreads];
  int carried = 0;
  for (int start = 0; start < n; start += kThreads) {
    int i = start + threadIdx.x;
    sums[threadIdx.x] = i < n ? in[i] : 0;
    for (int stride = 1; stride < kThreads; stride *= 2) {
      __syncthreads();
      int before = threadIdx.x >= stride ? sums[threadIdx.x - stride] : 0;
      __syncthreads();
      sums[threadIdx.x] += before;
    }
    __syncthreads();
    if (i < n) out[i] = carried + sums[threadIdx.x];
    carried += sums[kThreads - 1];
    __syncthreads();
  }
}

void checkHistogram() {
  auto values = randomValues<int>(kLength, kBins);
  std::vector<unsigned> expected(kBins);
  OnDevice<int> data(values);
  OnDevice<unsigned> counts(expected);
  for (int value : values) expected[value]++;
  histogram<<<blocksFor(kLength), kThreads>>>(data.data, counts.data, kLength);
  expectEqual("histogram", counts.fetch(), expected);
}

void checkMaximum() {
  auto values = randomValues<float>(kLength, 1000000);
  std::vector<float> expected(blocksFor(kLength));
  OnDevice<float> data(values), largest(expected);
  for (int i = 0; i < kLength; i++) expected[i / kThreads] = std::max(expected[i / kThreads], values[i]);
  maximum<<<blocksFor(kLength), kThreads>>>(data.data, largest.data, kLength);
  auto partials = largest.fetch();
  expectEqual("maximum", partials, expected);
  printf("The largest is %g\n", *std::max_element(partials.begin(), partials.end()));
}

void checkScan() {
  auto values = randomValues<int>(kLength, 100);
  std::vector<int> expected(kLength);
  OnDevice<int> in(values), out(expected);
  std::partial_sum(values.begin(), values.end(), expected.begin());
  scan<<<1, kThreads>>>(in.data, out.data, kLength);
  expectEqual("scan", out.fetch(), expected);
}

int main() {
  checkHistogram();
  checkMaximum();
  checkScan();
}
