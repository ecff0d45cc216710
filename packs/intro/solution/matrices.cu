// The tasks on matrices and images.
#include "lab.cuh"

constexpr int kRows = 70, kColumns = 50, kTile = 16;
const dim3 kBlock(kTile, kTile), kGrid(blocksFor(kColumns, kTile), blocksFor(kRows, kTile));

// One thread for each element.
__global__ void matrixAdd(const float* a, const float* b, float* c, int rows, int columns) {
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows && column < columns) c[row * columns + column] = a[row * columns + column] + b[row * columns + column];
}

// One thread for each row.
__global__ void matrixVector(const float* matrix, const float* x, float* y, int rows, int columns) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int column = 0; column < columns; column++) sum += matrix[row * columns + column] * x[column];
  y[row] = sum;
}

// A tile goes through shared memory, so that both the loads and the stores are contiguous.
__global__ void transpose(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[kTile][kTile + 1];
  int top = blockIdx.y * kTile, left = blockIdx.x * kTile;
  int x = threadIdx.x, y = threadIdx.y;
  if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
  __syncthreads();
  if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
}

__host__ __device__ unsigned char grayOf(const unsigned char* pixel) {
  return (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]) / 1000;
}

// One thread for each pixel.
__global__ void grayscale(const unsigned char* image, unsigned char* gray, int width, int height) {
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < width && y < height) gray[y * width + x] = grayOf(image + 3 * (y * width + x));
}

void checkMatrixAdd() {
  auto a = randomValues<float>(kRows * kColumns, 100), b = randomValues<float>(kRows * kColumns, 100), expected = a;
  for (size_t i = 0; i < a.size(); i++) expected[i] += b[i];
  OnDevice<float> left(a), right(b), sum(std::vector<float>(a.size()));
  matrixAdd<<<kGrid, kBlock>>>(left.data, right.data, sum.data, kRows, kColumns);
  expectEqual("matrix-add", sum.fetch(), expected);
}

void checkMatrixVector() {
  auto values = randomValues<float>(kRows * kColumns, 100), vector = randomValues<float>(kColumns, 100);
  std::vector<float> expected(kRows);
  OnDevice<float> matrix(values), x(vector), y(expected);
  for (size_t i = 0; i < values.size(); i++) expected[i / kColumns] += values[i] * vector[i % kColumns];
  matrixVector<<<blocksFor(kRows), kThreads>>>(matrix.data, x.data, y.data, kRows, kColumns);
  expectEqual("matrix-vector", y.fetch(), expected);
}

void checkTranspose() {
  auto values = randomValues<float>(kRows * kColumns, 100);
  std::vector<float> expected(values.size());
  OnDevice<float> in(values), out(expected);
  for (size_t i = 0; i < values.size(); i++) expected[i % kColumns * kRows + i / kColumns] = values[i];
  transpose<<<kGrid, kBlock>>>(in.data, out.data, kRows, kColumns);
  expectEqual("transpose", out.fetch(), expected);
}

void checkGrayscale() {
  auto pixels = randomValues<unsigned char>(3 * kRows * kColumns, 256);
  std::vector<unsigned char> expected(kRows * kColumns);
  OnDevice<unsigned char> image(pixels), gray(expected);
  for (size_t i = 0; i < expected.size(); i++) expected[i] = grayOf(&pixels[3 * i]);
  grayscale<<<kGrid, kBlock>>>(image.data, gray.data, kColumns, kRows);
  expectEqual("grayscale", gray.fetch(), expected);
}

int main() {
  checkMatrixAdd();
  checkMatrixVector();
  checkTranspose();
  checkGrayscale();
}
