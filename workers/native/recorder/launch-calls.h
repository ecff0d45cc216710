// Intercepts the registration of device code, and kernel launches.
#pragma once
#include "launches.h"

namespace warpgrade {

struct Configuration {
  dim3 grid, block;
  size_t sharedBytes;
  cudaStream_t stream;
  Stack stack;
};

// The stack at `<<<…>>>` names the launch's line; by the time of the launch itself it runs through nvcc's stubs.
inline thread_local std::vector<Configuration> pushed;
inline thread_local Stack launchStack;

struct ManagedVariable {
  void** address;
  size_t bytes;
  std::string name;
};

inline std::vector<ManagedVariable>& managedVariables() {
  static auto& variables = *new std::vector<ManagedVariable>;
  return variables;
}

inline cudaError_t launch(Call& call, const void* function, driver::Launch launch, void** arguments, const std::function<cudaError_t()>& real) {
  Recorder& recorder = call.recorder;
  if (call.on(launch.stream).isCaptured) return call.pass(real);
  // The runtime gives a `__managed__` variable its address only once the module is loaded.
  for (auto& variable : managedVariables()) {
    if (*variable.address && !recorder.find(*variable.address)) declare(*variable.address, variable.name, variable.bytes, true);
  }
  launch.kernel = recorder.kernelNames[function];
  auto known = recorder.kernels.find(launch.kernel);
  bool isKnown = known != recorder.kernels.end();
  // Such a kernel comes from a static library, and its arguments cannot be read.
  if (!isKnown && call.isAmongFirst(1)) recorder.trace.write(Json().text("op", "library"));
  if (isKnown) launch.parameters = pack(known->second.parameters, arguments);
  LaunchRecord record(launch);
  call.run([&] { return isKnown && known->second.isSkipped ? cudaSuccess : real(); });
  return record.finishAndKeep(call);
}

}  // namespace warpgrade

extern "C" {

void __cudaRegisterFunction(void** module, const char* function, char* symbol, const char* name, int threads, void* a,
                            void* b, void* c, void* d, int* warp) {
  warpgrade::Recorder::get().kernelNames[function] = name;
  REAL(__cudaRegisterFunction)(module, function, symbol, name, threads, a, b, c, d, warp);
}

void __cudaRegisterVar(void** module, char* host, char* device, const char* name, int external, size_t bytes, int constant, int global) {
  warpgrade::declare(host, name, bytes, false);
  REAL(__cudaRegisterVar)(module, host, device, name, external, bytes, constant, global);
}

void __cudaRegisterManagedVar(void** module, void** host, char* device, const char* name, int external, size_t bytes, int constant, int global) {
  warpgrade::managedVariables().push_back({host, bytes, name});
  REAL(__cudaRegisterManagedVar)(module, host, device, name, external, bytes, constant, global);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
  warpgrade::pushed.push_back({grid, block, sharedBytes, stream, warpgrade::Stack::here()});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* sharedBytes, void* stream) {
  if (warpgrade::pushed.empty()) return cudaErrorMissingConfiguration;
  auto& top = warpgrade::pushed.back();
  *grid = top.grid, *block = top.block, *sharedBytes = top.sharedBytes;
  *static_cast<cudaStream_t*>(stream) = top.stream;
  warpgrade::launchStack = top.stack;
  warpgrade::pushed.pop_back();
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments, size_t sharedBytes, cudaStream_t stream) {
  warpgrade::Stack stack = std::exchange(warpgrade::launchStack, {});
  warpgrade::Call call("<<<>>>", "launch", stack.frames.empty() ? warpgrade::Stack::here() : stack);
  return launch(call, function, {"", grid, block, sharedBytes, stream, false}, arguments,
                [&] { return REAL(cudaLaunchKernel)(function, grid, block, arguments, sharedBytes, stream); });
}

// nvcc 13 launches through a handle. Handing out the host function as that handle leaves one path for all versions.
cudaError_t __cudaGetKernel(const void** handle, const void* function) {
  *handle = function;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void* handle, dim3 grid, dim3 block, void** arguments, size_t sharedBytes, cudaStream_t stream) {
  return cudaLaunchKernel(handle, grid, block, arguments, sharedBytes, stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block, void** arguments, size_t sharedBytes, cudaStream_t stream) {
  warpgrade::Call call("cudaLaunchCooperativeKernel", "launch");
  return launch(call, function, {"", grid, block, sharedBytes, stream, true}, arguments,
                [&] { return REAL(cudaLaunchCooperativeKernel)(function, grid, block, arguments, sharedBytes, stream); });
}

}  // extern "C"

ALSO(cudaLaunchKernel, _ptsz);
ALSO(__cudaLaunchKernel, _ptsz);
ALSO(cudaLaunchCooperativeKernel, _ptsz);
