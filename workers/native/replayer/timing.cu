// The kernels that prepare a timed launch. stopwatch.h launches them.
#include <cstdint>

// Fills the L2 cache with lines of `filler`, which holds zeros. It only reads, because lines that had been written would
// go back to memory during the launch that is timed.
extern "C" __global__ void evict_cache(uint4* filler, uint32_t count) {
  uint32_t seen = 0;
  for (uint32_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    uint4 words = filler[i];
    seen |= words.x | words.y | words.z | words.w;
  }
  // The compiler cannot know that this never happens, so it keeps the loads.
  if (seen != 0) filler->x = 0;
}

extern "C" __global__ void keep_busy(long long cycles) {
  for (long long start = clock64(); clock64() - start < cycles;) {
  }
}
