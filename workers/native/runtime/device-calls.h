// Errors, and calls about the one device as a whole.
#pragma once
#include "runtime.h"

namespace warpgrade::runtime {

template <class Body>
cudaError_t queryOf(int device, Body body) {
  return query([&](Runtime& runtime) -> cudaError_t { return device == 0 ? body(runtime) : cudaErrorInvalidDevice; });
}

// A fault that no other call has reported yet stays hidden, as it does while a real kernel is still running.
inline cudaError_t reportedError() {
  std::lock_guard guard(Runtime::get().lock);
  return Runtime::get().stickyFault ?: lastError;
}

inline cudaError_t reset(Runtime& runtime) {
  runtime.stopIfHung();
  runtime.context = std::make_unique<Context>();
  for (auto& entry : runtime.functions) entry.second = {entry.second.module, entry.second.symbol};
  // Host code keeps the addresses of `__managed__` variables, and will not ask for them again.
  auto& variables = runtime.variables;
  if (std::any_of(variables.begin(), variables.end(), [](auto& entry) { return entry.second.managedAddress; })) runtime.images();
  return cudaSuccess;
}

}  // namespace warpgrade::runtime

extern "C" {

cudaError_t cudaPeekAtLastError() { return reportedError(); }

cudaError_t cudaGetLastError() {
  cudaError_t code = reportedError();
  lastError = cudaSuccess;
  return code;
}

cudaError_t cudaDeviceSynchronize() { return call(succeed); }
cudaError_t cudaDeviceReset() { return query(reset); }
cudaError_t cudaProfilerStart() { return call(succeed); }
cudaError_t cudaProfilerStop() { return call(succeed); }
cudaError_t cudaSetDevice(int device) { return queryOf(device, succeed); }
cudaError_t cudaInitDevice(int device, unsigned, unsigned) { return queryOf(device, succeed); }

#if CUDART_VERSION < 13000
cudaError_t cudaThreadSynchronize() { return call(succeed); }
cudaError_t cudaThreadExit() { return query(reset); }
#endif

cudaError_t cudaGetDeviceCount(int* count) {
  return query([&](Runtime&) { return answer(count, 1); });
}

cudaError_t cudaGetDevice(int* device) {
  return query([&](Runtime&) { return answer(device, 0); });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return query([&](Runtime&) { return validIf(wanted) ?: answer(device, 0); });
}

cudaError_t cudaDriverGetVersion(int* version) {
  return query([&](Runtime&) { return answer(version, CUDART_VERSION); });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  return query([&](Runtime&) { return answer(version, CUDART_VERSION); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return queryOf(device, [&](Runtime& runtime) { return answer(properties, *runtime.device); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return queryOf(device, [&](Runtime& runtime) {
    return validIf(attribute > 0 && attribute < cudaDevAttrMax) ?: answer(value, attributeOf(*runtime.device, attribute));
  });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return queryOf(device | peer, [&](Runtime&) { return answer(can, 0); });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return query([&](Runtime& runtime) { return validIf(!(flags & ~cudaDeviceMask)) ?: answer(&runtime.deviceFlags, flags | cudaDeviceMapHost); });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return query([&](Runtime& runtime) { return answer(flags, runtime.deviceFlags); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return call([&](Runtime& runtime) { return answer(&runtime.context->limits[limit], value); });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return call([&](Runtime& runtime) { return answer(value, runtime.context->limits[limit]); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return call([&](Runtime& runtime) { return answer(&runtime.cacheConfig, config); });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return call([&](Runtime& runtime) { return answer(config, runtime.cacheConfig); });
}

// Since Maxwell, shared-memory banks are four bytes wide whatever the program asks for.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return call(succeed); }

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return call([&](Runtime&) { return answer(config, cudaSharedMemBankSizeFourByte); });
}

}  // extern "C"
