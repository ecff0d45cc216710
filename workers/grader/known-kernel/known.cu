// The kernel that a worker checks itself with. Each block multiplies its share of two vectors and adds it up, which
// takes global and shared memory, barriers and arithmetic.
extern "C" __global__ void known(const float* a, const float* b, float* sums) {
  __shared__ float part[256];
  int i = blockIdx.x * 256 + threadIdx.x;
  part[threadIdx.x] = a[i] * b[i];
  for (int reach = 128; reach > 0; reach /= 2) {
    __syncthreads();
    if (threadIdx.x < reach) part[threadIdx.x] += part[threadIdx.x + reach];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = part[0];
}

int main() {}
