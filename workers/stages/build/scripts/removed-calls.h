// What older toolkits, older GPUs or Visual C++ offered and this compiler does not. The wrapper turns on a part
// only after the compiler has failed with the error that removed-calls.tsv lists for it.
#pragma once
#include <cuda_runtime.h>

#ifdef WARPGRADE_THREAD_CALLS
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset
#define cudaThreadSetLimit cudaDeviceSetLimit
#define cudaThreadGetLimit cudaDeviceGetLimit
#define cudaThreadSetCacheConfig cudaDeviceSetCacheConfig
#define cudaThreadGetCacheConfig cudaDeviceGetCacheConfig
#endif

#if defined(WARPGRADE_DEVICE_PROPERTIES) && defined(__cplusplus)
// Nominal values. Asking the runtime for the real ones would add calls that the student did not write or check.
struct FormerDeviceProp : cudaDeviceProp {
  int clockRate = 1000000, memoryClockRate = 1000000, deviceOverlap = 1, computeMode = 0, kernelExecTimeoutEnabled = 0;
  int maxTexture1DLinear = 1 << 27, singleToDoublePrecisionPerfRatio = 2, cooperativeMultiDeviceLaunch = 0;
};
#define cudaDeviceProp FormerDeviceProp
#endif

#if defined(WARPGRADE_MEMORY_LOCATION) && defined(__cplusplus)
inline cudaMemLocation locationOfDevice(int device) {
  if (device == cudaCpuDeviceId) return {cudaMemLocationTypeHost, 0};
  return {cudaMemLocationTypeDevice, device};
}
inline cudaError_t cudaMemPrefetchAsync(const void* memory, size_t bytes, int device, cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(memory, bytes, locationOfDevice(device), 0, stream);
}
inline cudaError_t cudaMemAdvise(const void* memory, size_t bytes, cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(memory, bytes, advice, locationOfDevice(device));
}
#endif

#ifdef WARPGRADE_WARP_CALLS
#define __shfl(...) __shfl_sync(__activemask(), __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(__activemask(), __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(__activemask(), __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(__activemask(), __VA_ARGS__)
#define __ballot(vote) __ballot_sync(__activemask(), vote)
#define __any(vote) __any_sync(__activemask(), vote)
#define __all(vote) __all_sync(__activemask(), vote)
#endif

#if defined(WARPGRADE_DOUBLE_ATOMIC) && defined(__CUDACC__)
// The student's version, written for a GPU that had none, takes this name and wins over the template for double.
template <class T, class Value>
__device__ T ownAtomicAdd(T* address, Value value) {
  return atomicAdd(address, T(value));
}
#define atomicAdd ownAtomicAdd
#endif

#ifdef WARPGRADE_FIXED_WIDTH_TYPES
#include <stdint.h>
#endif

#ifdef WARPGRADE_SECURE_CALLS
#include <stdio.h>
#define printf_s printf
#define fprintf_s fprintf
#define scanf_s scanf
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == NULL)
#ifdef __cplusplus
template <size_t Size, class... Values>
int sprintf_s(char (&text)[Size], const char* format, Values... values) {
  return snprintf(text, Size, format, values...);
}
template <class... Values>
int sprintf_s(char* text, size_t size, const char* format, Values... values) {
  return snprintf(text, size, format, values...);
}
#endif
#endif

#ifdef WARPGRADE_STANDARD_HEADERS
// Standard libraries differ in which of these come with <iostream> or <vector>.
#include <float.h>
#include <math.h>
#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
// GCC's library leaves these out of std before version 14.
namespace std {
using ::ceilf; using ::cosf; using ::expf; using ::fabsf; using ::floorf; using ::fmodf; using ::log10f;
using ::logf; using ::powf; using ::sinf; using ::sqrtf; using ::tanf; using ::tanhf;
}
#endif
#endif
