// Kernel launches, which run to their end before the call returns.
#pragma once
#include <unistd.h>

#include "function-limits.h"
#include "runtime.h"

namespace warpgrade::runtime {

// Since CUDA 13, an impossible grid or block gives the same error as any other bad argument.
constexpr cudaError_t kBadShape = CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;

inline cudaError_t refusalOf(const cudaDeviceProp& device, const Function& function, const cpu::Launch& launch, bool cooperative) {
  uint64_t threads = 1, blocks = 1;
  for (int axis = 0; axis < 3; axis++) {
    if (!launch.block[axis] || launch.block[axis] > unsigned(device.maxThreadsDim[axis])) return kBadShape;
    if (!launch.grid[axis] || launch.grid[axis] > unsigned(device.maxGridSize[axis])) return kBadShape;
    threads *= launch.block[axis];
    blocks *= launch.grid[axis];
  }
  if (threads > unsigned(device.maxThreadsPerBlock)) return kBadShape;
  if (function.kernel && threads > function.kernel->maxThreads) return cudaErrorInvalidValue;
  cudaFuncAttributes attributes = attributesOf(device, function);
  if (launch.sharedBytes > size_t(attributes.maxDynamicSharedSizeBytes)) return cudaErrorInvalidValue;
  if (threads > unsigned(attributes.maxThreadsPerBlock)) return cudaErrorLaunchOutOfResources;
  if (cooperative && blocks > uint64_t(device.multiProcessorCount) * residentBlocks(device, function, threads, launch.sharedBytes)) {
    return cudaErrorCooperativeLaunchTooLarge;
  }
  return cudaSuccess;
}

// The error that the launch call itself returns. Any other is reported by a later call, or to the grader.
inline cudaError_t launchError(Runtime& runtime, const std::string& symbol, const cpu::Result& result) {
  switch (result.status) {
    case cpu::Status::ok: break;
    case cpu::Status::invalidConfiguration: return kBadShape;
    case cpu::Status::outOfResources: return cudaErrorLaunchOutOfResources;
    case cpu::Status::illegalAddress: runtime.pendingFault = cudaErrorIllegalAddress; break;
    case cpu::Status::misalignedAddress: runtime.pendingFault = cudaErrorMisalignedAddress; break;
    case cpu::Status::assertion: runtime.pendingFault = cudaErrorAssert; break;
    case cpu::Status::trap: runtime.pendingFault = cudaErrorLaunchFailure; break;
    case cpu::Status::endless: runtime.hung = true; break;
    case cpu::Status::overBudget: runtime.notes.overBudget(symbol); break;
    case cpu::Status::unsupported: runtime.notes.unsupported(symbol, result.detail); break;
  }
  return cudaSuccess;
}

inline std::string pack(const cpu::Kernel& kernel, void** arguments) {
  std::string packed;
  for (auto& parameter : kernel.parameters) {
    packed.resize(std::max(packed.size(), parameter.offset + parameter.bytes));
    memcpy(packed.data() + parameter.offset, *arguments++, parameter.bytes);
  }
  return packed;
}

// Adds the kernel's name and arguments, for the recorder.
inline void describe(const void* host, void** arguments, driver::Launch& launch) {
  std::lock_guard guard(Runtime::get().lock);
  const Function* function = Runtime::get().function(host);
  if (function) launch.kernel = function->symbol;
  if (function && function->kernel && arguments) launch.parameters = pack(*function->kernel, arguments);
}

inline cpu::Result execute(Runtime& runtime, const cpu::Kernel& kernel, cpu::Launch& launch, void** arguments) {
  std::string packed = pack(kernel, arguments);
  launch.parameters.assign(packed.begin(), packed.end());
  launch.budget = runtime.budget;
  // The recorder's watchdog is set for a GPU's speed. Here the budget bounds a launch instead.
  unsigned watchdog = alarm(0);
  cpu::Result result = runtime.context->repeats.run(kernel, launch, runtime.context->allocations);
  alarm(watchdog);
  runtime.budget -= std::min(runtime.budget, result.instructions);
  return result;
}

inline cudaError_t launch(const void* host, dim3 grid, dim3 block, void** arguments, size_t sharedBytes, cudaStream_t stream, bool cooperative) {
  return callOn(stream, [&](Runtime& runtime) {
    const Function* function = runtime.function(host);
    if (!function) return cudaErrorInvalidDeviceFunction;
    cpu::Launch launch{{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, sharedBytes};
    if (cudaError_t refusal = refusalOf(*runtime.device, *function, launch, cooperative)) return refusal;
    runtime.context->launches++;
    if (!function->kernel) return launchError(runtime, function->symbol, {cpu::Status::unsupported, "no PTX"});
    if (!arguments && !function->kernel->parameters.empty()) return cudaErrorInvalidValue;
    cpu::Result result = execute(runtime, *function->kernel, launch, arguments);
    // Blocks run one after another, so one that waits for the whole grid gives up or waits for ever.
    if (cooperative && (result.status == cpu::Status::endless || result.status == cpu::Status::trap)) {
      result = {cpu::Status::unsupported, "grid synchronisation"};
    }
    return launchError(runtime, function->symbol, result);
  });
}

}  // namespace warpgrade::runtime

extern "C" {

cudaError_t cudaLaunchKernel(const void* host, dim3 grid, dim3 block, void** arguments, size_t sharedBytes, cudaStream_t stream) {
  return launch(host, grid, block, arguments, sharedBytes, stream, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void* host, dim3 grid, dim3 block, void** arguments, size_t sharedBytes, cudaStream_t stream) {
  return launch(host, grid, block, arguments, sharedBytes, stream, true);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* host, void** arguments) {
  if (!config) return lastError = cudaErrorInvalidValue;
  bool cooperative = false;
  // The other attributes are about scheduling and caches, and cannot change a result.
  for (unsigned i = 0; i < config->numAttrs; i++) {
    if (config->attrs[i].id == cudaLaunchAttributeClusterDimension) return lack("cudaLaunchKernelExC");
    if (config->attrs[i].id == cudaLaunchAttributeCooperative) cooperative = config->attrs[i].val.cooperative;
  }
  warpgrade::driver::Launch described{"", config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream, cooperative};
  describe(host, arguments, described);
  return warpgrade::driver::launching("cudaLaunchKernelExC", described, [&] {
    return launch(host, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes, config->stream, cooperative);
  });
}

}  // extern "C"

ALSO(cudaLaunchKernel, _ptsz);
ALSO(cudaLaunchCooperativeKernel, _ptsz);
ALSO(cudaLaunchKernelExC, _ptsz);
