// What the modelled device allows a kernel.
#pragma once
#include <cuda_occupancy.h>

#include "device.h"
#include "modules.h"

namespace warpgrade::runtime {

inline cudaOccResult occupancyOf(const cudaDeviceProp& device, const cudaFuncAttributes& attributes, int threads, size_t sharedBytes) {
  cudaOccDeviceProp properties(device);
  cudaOccFuncAttributes function(attributes);
  cudaOccDeviceState state;
  state.carveoutConfig = attributes.preferredShmemCarveout;
  cudaOccResult result{};
  // NVIDIA's occupancy calculator computes in `int`.
  sharedBytes = std::min(sharedBytes, device.sharedMemPerMultiprocessor + 1);
  bool worked = cudaOccMaxActiveBlocksPerMultiprocessor(&result, &properties, &function, &state, threads, sharedBytes) == CUDA_OCC_SUCCESS;
  return worked ? result : cudaOccResult{};
}

// A kernel that is in no image gets the figures of an empty one, so that the program goes on to launch it.
inline cudaFuncAttributes attributesOf(const cudaDeviceProp& device, const Function& function) {
  const cpu::Kernel* kernel = function.kernel;
  cudaFuncAttributes attributes{};
  attributes.numRegs = kernel ? kernel->registers : 0;
  attributes.sharedSizeBytes = kernel ? kernel->staticSharedBytes : 0;
  attributes.localSizeBytes = kernel ? kernel->localBytes : 0;
  attributes.ptxVersion = attributes.binaryVersion = device.major * 10 + device.minor;
  attributes.preferredShmemCarveout = function.carveout;
  attributes.maxDynamicSharedSizeBytes =
      function.dynamicSharedLimit.value_or(device.sharedMemPerBlock - std::min(device.sharedMemPerBlock, attributes.sharedSizeBytes));
  int& most = attributes.maxThreadsPerBlock = kernel ? std::min<int>(kernel->maxThreads, device.maxThreadsPerBlock) : device.maxThreadsPerBlock;
  while (most > device.warpSize && !occupancyOf(device, attributes, most, 0).blockLimitRegs) most = (most - 1) / device.warpSize * device.warpSize;
  return attributes;
}

inline int residentBlocks(const cudaDeviceProp& device, const Function& function, int threads, size_t sharedBytes) {
  cudaFuncAttributes attributes = attributesOf(device, function);
  return threads > attributes.maxThreadsPerBlock ? 0 : occupancyOf(device, attributes, threads, sharedBytes).activeBlocksPerMultiprocessor;
}

}  // namespace warpgrade::runtime
