// The kernels that prepare a timed launch. stopwatch.h launches them.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <type_traits>

#include "random-pattern.h"

// These two give the same values as `scramble` and `generate` in plan.h.
__device__ inline uint32_t hashOf(uint32_t seed, uint32_t index) {
  uint32_t h = index * 0x9e3779b1u + seed;
  h = (h ^ (h >> 16)) * 0x85ebca6bu;
  h = (h ^ (h >> 13)) * 0xc2b2ae35u;
  return h ^ (h >> 16);
}

__device__ inline double valueOf(uint32_t h, RandomPattern pattern, double range, double least, bool hasSign) {
  if (pattern == RandomPattern::fractions) return h * 0x1p-31 - 1;
  if (pattern == RandomPattern::positiveFractions) return h * 0x1p-32;
  if (pattern == RandomPattern::indices) return least + int64_t(h * 0x1p-32 * range);
  int size = 1 + ((h >> 16) * uint32_t(range) >> 16);
  return hasSign && pattern == RandomPattern::integers && (h & 1) ? -size : size;
}

#define GENERATOR(type, T)                                                                                              \
  extern "C" __global__ void generate_##type(T* out, uint32_t count, RandomPattern pattern, uint32_t seed, double range, \
                                             double least) {                                                            \
    for (uint32_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {                  \
      out[i] = static_cast<T>(valueOf(hashOf(seed, i), pattern, range, least, !std::is_unsigned<T>::value));            \
    }                                                                                                                   \
  }
GENERATOR(f16, __half)
GENERATOR(bf16, __nv_bfloat16)
GENERATOR(f32, float)
GENERATOR(f64, double)
GENERATOR(i8, int8_t)
GENERATOR(u8, uint8_t)
GENERATOR(i16, int16_t)
GENERATOR(u16, uint16_t)
GENERATOR(i32, int32_t)
GENERATOR(u32, uint32_t)
GENERATOR(i64, int64_t)
GENERATOR(u64, uint64_t)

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
