// Copies and fills. Each is a box of rows, of which the plain forms have one.
#pragma once
#include "runtime.h"

namespace warpgrade::runtime {

using driver::Queue;
using driver::Rows;

inline Rows rowsOf(const cudaPitchedPtr& box, cudaPos at = {}) {
  size_t slicePitch = box.pitch * box.ysize;
  return {static_cast<char*>(box.ptr) + at.z * slicePitch + at.y * box.pitch + at.x, box.pitch, slicePitch};
}

// Where the rows really are; null if they run off their allocation, or must be in one and are not.
inline unsigned char* resolve(Runtime& runtime, Rows rows, cudaExtent extent, bool onDevice) {
  const Allocation* allocation = runtime.context->allocations.find(rows.start);
  if (!allocation) return onDevice ? nullptr : static_cast<unsigned char*>(const_cast<void*>(rows.start));
  using Wide = unsigned __int128;
  Wide span = Wide(rows.slicePitch) * (extent.depth - 1) + Wide(rows.pitch) * (extent.height - 1) + extent.width;
  bool fits = span <= SIZE_MAX && allocation->holds(rows.start, span);
  return fits ? allocation->region->data + allocation->offsetOf(rows.start) : nullptr;
}

inline bool isEmpty(cudaExtent extent) { return !extent.width || !extent.height || !extent.depth; }

// Addresses are unified, so a copy's direction only says which sides must be memory that the runtime allocated.
inline cudaError_t copy(Runtime& runtime, Rows to, Rows from, cudaExtent extent, cudaMemcpyKind kind) {
  if (unsigned(kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
  if (isEmpty(extent)) return cudaSuccess;
  if (extent.height > 1 && extent.width > std::min(to.pitch, from.pitch)) return cudaErrorInvalidPitchValue;
  unsigned char* target = resolve(runtime, to, extent, kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice);
  unsigned char* source = resolve(runtime, from, extent, kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice);
  if (!target || !source) return cudaErrorInvalidValue;
  for (size_t z = 0; z < extent.depth; z++) {
    for (size_t y = 0; y < extent.height; y++) {
      memmove(target + z * to.slicePitch + y * to.pitch, source + z * from.slicePitch + y * from.pitch, extent.width);
    }
  }
  return cudaSuccess;
}

inline cudaError_t copy(Rows to, Rows from, cudaExtent extent, cudaMemcpyKind kind, Queue queue) {
  cudaError_t code = callOn(queue.stream, [&](Runtime& runtime) { return copy(runtime, to, from, extent, kind); });
  return driver::copied("cudaMemcpy", code, to, from, extent, queue);
}

inline cudaError_t copyBox(const cudaMemcpy3DParms* box, Queue queue) {
  if (!box || box->srcArray || box->dstArray) return lastError = cudaErrorInvalidValue;
  return copy(rowsOf(box->dstPtr, box->dstPos), rowsOf(box->srcPtr, box->srcPos), box->extent, box->kind, queue);
}

// `direction` is the one between host and device that suits the call.
inline cudaError_t copySymbol(cudaMemcpyKind direction, const void* symbol, size_t offset, const void* other, size_t bytes,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  return callOn(stream, [&](Runtime& runtime) {
    cpu::Region* region = runtime.variable(symbol);
    if (!region) return cudaErrorInvalidSymbol;
    if (offset > region->bytes || bytes > region->bytes - offset) return cudaErrorInvalidValue;
    if (kind != direction && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
    Rows to{reinterpret_cast<void*>(region->address + offset)}, from{other};
    if (direction == cudaMemcpyDeviceToHost) std::swap(to, from);
    return copy(runtime, to, from, {bytes, 1, 1}, kind);
  });
}

inline cudaError_t fill(Rows to, int value, cudaExtent extent, cudaStream_t stream) {
  cudaError_t code = callOn(stream, [&](Runtime& runtime) {
    if (isEmpty(extent)) return cudaSuccess;
    unsigned char* target = resolve(runtime, to, extent, true);
    if (!target || (extent.height > 1 && extent.width > to.pitch)) return cudaErrorInvalidValue;
    for (size_t z = 0; z < extent.depth; z++) {
      for (size_t y = 0; y < extent.height; y++) memset(target + z * to.slicePitch + y * to.pitch, value, extent.width);
    }
    return cudaSuccess;
  });
  return driver::filled("cudaMemset", code, to, value, extent, stream);
}

}  // namespace warpgrade::runtime

// Defines a call and its Async form, which differ only in the stream.
#define UNPACK(...) __VA_ARGS__
#define WITH_ASYNC(name, parameters, body)                                                \
  cudaError_t name parameters {                                                           \
    Queue queue;                                                                          \
    return body;                                                                          \
  }                                                                                       \
  cudaError_t name##Async(UNPACK parameters, cudaStream_t stream) {                       \
    Queue queue{stream, true};                                                            \
    return body;                                                                          \
  }                                                                                       \
  ALSO(name, _ptds);                                                                      \
  ALSO(name##Async, _ptsz);

extern "C" {

WITH_ASYNC(cudaMemcpy, (void* to, const void* from, size_t bytes, cudaMemcpyKind kind), copy({to}, {from}, {bytes, 1, 1}, kind, queue))
WITH_ASYNC(cudaMemcpy2D, (void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t rows, cudaMemcpyKind kind),
           copy({to, toPitch}, {from, fromPitch}, {width, rows, 1}, kind, queue))
WITH_ASYNC(cudaMemcpy3D, (const cudaMemcpy3DParms* box), copyBox(box, queue))
WITH_ASYNC(cudaMemcpyPeer, (void* to, int toDevice, const void* from, int fromDevice, size_t bytes),
           toDevice || fromDevice ? lastError = cudaErrorInvalidDevice : copy({to}, {from}, {bytes, 1, 1}, cudaMemcpyDeviceToDevice, queue))
WITH_ASYNC(cudaMemcpyToSymbol, (const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind),
           copySymbol(cudaMemcpyHostToDevice, symbol, offset, from, bytes, kind, queue.stream))
WITH_ASYNC(cudaMemcpyFromSymbol, (void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind),
           copySymbol(cudaMemcpyDeviceToHost, symbol, offset, to, bytes, kind, queue.stream))
WITH_ASYNC(cudaMemset, (void* to, int value, size_t bytes), fill({to}, value, {bytes, 1, 1}, queue.stream))
WITH_ASYNC(cudaMemset2D, (void* to, size_t pitch, int value, size_t width, size_t rows), fill({to, pitch}, value, {width, rows, 1}, queue.stream))
WITH_ASYNC(cudaMemset3D, (cudaPitchedPtr to, int value, cudaExtent extent), fill(rowsOf(to), value, extent, queue.stream))

cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  return call([&](Runtime& runtime) {
    auto* region = runtime.variable(symbol);
    return region ? answer(address, reinterpret_cast<void*>(region->address)) : cudaErrorInvalidSymbol;
  });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return call([&](Runtime& runtime) {
    auto* region = runtime.variable(symbol);
    return region ? answer(bytes, region->bytes) : cudaErrorInvalidSymbol;
  });
}

}  // extern "C"
