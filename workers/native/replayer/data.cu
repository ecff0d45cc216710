// The kernels that fill a trial's buffers and look at them afterwards, so that gigabytes need not cross to the host.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <type_traits>

#include "data-kernels.h"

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

// A number too large for an integer type has to wrap as it does on the host. The device would saturate it.
template <class T>
__device__ inline T elementOf(double value) {
  if constexpr (std::is_integral<T>::value) return static_cast<T>(int64_t(value));
  else return static_cast<T>(value);
}

#define GENERATOR(type, T)                                                                                              \
  extern "C" __global__ void generate_##type(T* out, uint32_t count, RandomPattern pattern, uint32_t seed, double range, \
                                             double least) {                                                            \
    for (uint32_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {                  \
      out[i] = elementOf<T>(valueOf(hashOf(seed, i), pattern, range, least, !std::is_unsigned<T>::value));              \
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

// Compares the elements from `from` to `to` with `before`, which starts again after each `period` elements.
template <class Word>
__device__ inline void countChanges(const Word* now, uint64_t from, uint64_t to, const Word* before, uint32_t period,
                                    ChangeCounts* totals) {
  ChangeCounts own;
  for (uint64_t i = from + blockIdx.x * blockDim.x + threadIdx.x; i < to; i += gridDim.x * blockDim.x) {
    if (now[i] != before[(i - from) % period]) {
      own.changed++;
      own.afterLastChanged = i + 1;
    } else if (i < own.firstUnchanged) {
      own.firstUnchanged = i;
    }
  }
  atomicAdd(&totals->changed, own.changed);
  atomicMin(&totals->firstUnchanged, own.firstUnchanged);
  atomicMax(&totals->afterLastChanged, own.afterLastChanged);
}

#define COUNTER(bytes, Word)                                                                                      \
  extern "C" __global__ void count_changes_##bytes(const Word* now, uint64_t from, uint64_t to, const Word* before, \
                                                   uint32_t period, ChangeCounts* totals) {                       \
    countChanges(now, from, to, before, period, totals);                                                          \
  }
COUNTER(1, uint8_t)
COUNTER(2, uint16_t)
COUNTER(4, uint32_t)
COUNTER(8, uint64_t)

// Each block copies whole excerpts.
extern "C" __global__ void gather(const uint8_t* buffer, const Excerpt* excerpts, uint32_t count, uint8_t* gathered) {
  for (uint32_t i = blockIdx.x; i < count; i += gridDim.x) {
    Excerpt excerpt = excerpts[i];
    for (uint64_t at = threadIdx.x; at < excerpt.bytes; at += blockDim.x) gathered[excerpt.to + at] = buffer[excerpt.from + at];
  }
}
