// Allocating and freeing, and questions about a pointer.
#pragma once
#include "runtime.h"

namespace warpgrade::runtime {

inline size_t freeBytes(const Runtime& runtime) { return runtime.device->totalGlobalMem - runtime.context->allocations.deviceBytes; }

inline cudaError_t allocate(Runtime& runtime, Kind kind, void** pointer, size_t bytes, unsigned flags = 0) {
  if (!pointer || !bytes) return answer(pointer, nullptr);
  Allocations& allocations = runtime.context->allocations;
  cpu::Region* region = bytes <= freeBytes(runtime) ? allocations.memory.allocate(bytes, kind != Kind::device) : nullptr;
  return region ? answer(pointer, allocations.add(region, kind, flags)) : cudaErrorMemoryAllocation;
}

inline cudaError_t allocateRows(Runtime& runtime, void** pointer, size_t* pitch, size_t width, size_t rows) {
  if (!pitch) return cudaErrorInvalidValue;
  size_t unit = runtime.device->textureAlignment, bytes;
  *pitch = (width + unit - 1) / unit * unit;
  if (*pitch < width || __builtin_mul_overflow(*pitch, rows, &bytes)) return cudaErrorMemoryAllocation;
  return allocate(runtime, Kind::device, pointer, bytes);
}

inline cudaError_t release(Runtime& runtime, void* pointer, std::initializer_list<Kind> kinds) {
  if (!pointer) return cudaSuccess;
  const Allocation* allocation = runtime.context->allocations.startingAt(pointer);
  if (!allocation || !std::count(kinds.begin(), kinds.end(), allocation->kind)) return cudaErrorInvalidValue;
  runtime.context->allocations.remove(*allocation);
  return cudaSuccess;
}

// Hints about managed memory have nothing to move here, but are refused for the same reasons.
inline cudaError_t hint(const void* pointer, size_t bytes, int device, cudaStream_t stream = nullptr) {
  return callOn(stream, [&](Runtime& runtime) {
    const Allocation* allocation = runtime.context->allocations.find(pointer);
    if (!allocation || !allocation->isManaged() || !allocation->holds(pointer, bytes)) return cudaErrorInvalidValue;
    return device == 0 || device == cudaCpuDeviceId ? cudaSuccess : cudaErrorInvalidDevice;
  });
}

inline bool namesNoDevice(cudaMemoryAdvise advice) {
  return advice == cudaMemAdviseSetReadMostly || advice == cudaMemAdviseUnsetReadMostly || advice == cudaMemAdviseUnsetPreferredLocation;
}

#if CUDART_VERSION >= 12020
inline int deviceAt(cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeInvalid) return cudaInvalidDeviceId;
  return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}
#endif

}  // namespace warpgrade::runtime

extern "C" {

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return call([&](Runtime& runtime) { return allocate(runtime, Kind::device, pointer, bytes); });
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  return callOn(stream, [&](Runtime& runtime) { return allocate(runtime, Kind::device, pointer, bytes); });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t rows) {
  return call([&](Runtime& runtime) { return allocateRows(runtime, pointer, pitch, width, rows); });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* out, cudaExtent extent) {
  if (!out) return lastError = cudaErrorInvalidValue;
  size_t rows = 0;
  cudaError_t code = call([&](Runtime& runtime) {
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows)) return cudaErrorMemoryAllocation;
    out->xsize = extent.width, out->ysize = extent.height;
    return allocateRows(runtime, &out->ptr, &out->pitch, extent.width, rows);
  });
  return warpgrade::driver::allocated("cudaMalloc3D", code, warpgrade::driver::Memory::device, out->ptr, out->pitch * rows);
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return call([&](Runtime& runtime) {
    return validIf(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost) ?: allocate(runtime, Kind::managed, pointer, bytes);
  });
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return call([&](Runtime& runtime) { return allocate(runtime, Kind::pinned, pointer, bytes); });
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  constexpr unsigned known = cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined;
  return call([&](Runtime& runtime) { return validIf(!(flags & ~known)) ?: allocate(runtime, Kind::pinned, pointer, bytes, flags); });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
  return call([&](Runtime& runtime) {
    Allocations& allocations = runtime.context->allocations;
    if (!pointer || !bytes) return cudaErrorInvalidValue;
    if (auto* known = allocations.find(pointer, bytes)) {
      return known->kind == Kind::registered ? cudaErrorHostMemoryAlreadyRegistered : cudaErrorInvalidValue;
    }
    allocations.add(allocations.memory.adopt(pointer, bytes), Kind::registered, flags);
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return call([&](Runtime& runtime) {
    if (!pointer) return cudaErrorInvalidValue;
    return runtime.context->allocations.find(pointer) ? release(runtime, pointer, {Kind::registered}) : cudaErrorHostMemoryNotRegistered;
  });
}

cudaError_t cudaFree(void* pointer) {
  return call([&](Runtime& runtime) { return release(runtime, pointer, {Kind::device, Kind::managed}); });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return callOn(stream, [&](Runtime& runtime) { return release(runtime, pointer, {Kind::device, Kind::managed}); });
}

cudaError_t cudaFreeHost(void* pointer) {
  return call([&](Runtime& runtime) { return release(runtime, pointer, {Kind::pinned}); });
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned flags) {
  return call([&](Runtime& runtime) {
    const Allocation* allocation = runtime.context->allocations.find(host);
    return validIf(allocation && allocation->isHost() && !flags) ?: answer(device, host);
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* host) {
  return call([&](Runtime& runtime) {
    const Allocation* allocation = runtime.context->allocations.find(host);
    return validIf(allocation && allocation->isHost()) ?: answer(flags, allocation->flags | cudaHostAllocMapped);
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* out, const void* pointer) {
  return call([&](Runtime& runtime) {
    const Allocation* known = runtime.context->allocations.find(pointer);
    cudaPointerAttributes attributes{};
    attributes.type = !known               ? cudaMemoryTypeUnregistered
                      : known->isManaged() ? cudaMemoryTypeManaged
                      : known->isHost()    ? cudaMemoryTypeHost
                                           : cudaMemoryTypeDevice;
    attributes.device = known ? 0 : cudaInvalidDeviceId;
    if (known) attributes.devicePointer = const_cast<void*>(pointer);
    if (attributes.type != cudaMemoryTypeDevice) attributes.hostPointer = const_cast<void*>(pointer);
    return answer(out, attributes);
  });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return call([&](Runtime& runtime) {
    if (free) *free = freeBytes(runtime);
    if (total) *total = runtime.device->totalGlobalMem;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes, unsigned) { return hint(pointer, bytes, 0, stream); }

#if CUDART_VERSION < 13000
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t stream) {
  return hint(pointer, bytes, device, stream);
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, int device) {
  return hint(pointer, bytes, namesNoDevice(advice) ? 0 : device);
}

// The forms that take a location have the plain names only from CUDA 13.
#define WITH_LOCATION(name) name##_v2
#else
#define WITH_LOCATION(name) name
#endif

#if CUDART_VERSION >= 12020
cudaError_t WITH_LOCATION(cudaMemPrefetchAsync)(const void* pointer, size_t bytes, cudaMemLocation to, unsigned, cudaStream_t stream) {
  return hint(pointer, bytes, deviceAt(to), stream);
}

cudaError_t WITH_LOCATION(cudaMemAdvise)(const void* pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location) {
  return hint(pointer, bytes, namesNoDevice(advice) ? 0 : deviceAt(location));
}
#endif

}  // extern "C"

ALSO(cudaMallocAsync, _ptsz);
ALSO(cudaFreeAsync, _ptsz);
ALSO(cudaMemPrefetchAsync, _ptsz);
ALSO(cudaStreamAttachMemAsync, _ptsz);
