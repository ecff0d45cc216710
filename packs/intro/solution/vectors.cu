// The tasks in which each thread makes one element of a vector.
#include "lab.cuh"

constexpr int kLength = 5000, kWidth = 5;

// One thread for each element.
__global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}

// The input is taken to be zero beyond its ends.
__global__ void convolution1d(const float* in, const float* mask, float* out, int n, int width) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < width; j++) {
    int at = i - width / 2 + j;
    if (at >= 0 && at < n) sum += in[at] * mask[j];
  }
  out[i] = sum;
}

// The matrix is in compressed sparse rows, with one thread for each row.
__global__ void spmv(const int* starts, const int* columns, const float* values, const float* x, float* y, int rows) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int at = starts[row]; at < starts[row + 1]; at++) sum += values[at] * x[columns[at]];
  y[row] = sum;
}

void checkSaxpy() {
  const float a = 1.5f;
  auto scaled = randomValues<float>(kLength, 100), expected = randomValues<float>(kLength, 100);
  OnDevice<float> x(scaled), y(expected);
  for (int i = 0; i < kLength; i++) expected[i] += a * scaled[i];
  saxpy<<<blocksFor(kLength), kThreads>>>(kLength, a, x.data, y.data);
  expectEqual("saxpy", y.fetch(), expected);
}

void checkConvolution() {
  auto signal = randomValues<float>(kLength, 100), weights = randomValues<float>(kWidth, 100);
  std::vector<float> expected(kLength);
  OnDevice<float> in(signal), mask(weights), out(expected);
  for (int i = 0; i < kLength; i++) {
    for (int j = 0; j < kWidth; j++) {
      int at = i - kWidth / 2 + j;
      if (at >= 0 && at < kLength) expected[i] += signal[at] * weights[j];
    }
  }
  convolution1d<<<blocksFor(kLength), kThreads>>>(in.data, mask.data, out.data, kLength, kWidth);
  expectEqual("convolution-1d", out.fetch(), expected);
}

void checkSpmv() {
  const int rows = 600;
  std::vector<int> rowStarts{0};
  for (int row = 0; row < rows; row++) rowStarts.push_back(rowStarts.back() + rand() % 8);
  auto indices = randomValues<int>(rowStarts.back(), rows);
  auto entries = randomValues<float>(rowStarts.back(), 100), vector = randomValues<float>(rows, 100);
  std::vector<float> expected(rows);
  OnDevice<int> starts(rowStarts), columns(indices);
  OnDevice<float> values(entries), x(vector), y(expected);
  for (int row = 0; row < rows; row++) {
    for (int at = rowStarts[row]; at < rowStarts[row + 1]; at++) expected[row] += entries[at] * vector[indices[at]];
  }
  spmv<<<blocksFor(rows), kThreads>>>(starts.data, columns.data, values.data, x.data, y.data, rows);
  expectEqual("spmv", y.fetch(), expected);
}

int main() {
  checkSaxpy();
  checkConvolution();
  checkSpmv();
}
