// Intercepts the runtime's usual allocations, copies and fills.
#pragma once
#include "transfers.h"

using warpgrade::Call;
using warpgrade::Extent;
using warpgrade::Kind;

extern "C" {

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  Call call("cudaMalloc", "allocate");
  return allocate(call, Kind::device, pointer, bytes, [&] { return REAL(cudaMalloc)(pointer, bytes); });
}

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  Call call("cudaMallocAsync", "allocate");
  return allocate(call, Kind::device, pointer, bytes, [&] { return REAL(cudaMallocAsync)(pointer, bytes, stream); });
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t rows) {
  Call call("cudaMallocPitch", "allocate");
  return allocate(call, Kind::device, pointer, width * rows, [&] { return REAL(cudaMallocPitch)(pointer, pitch, width, rows); }, pitch, rows);
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  Call call("cudaMallocManaged", "allocate");
  return allocate(call, Kind::managed, pointer, bytes, [&] { return REAL(cudaMallocManaged)(pointer, bytes, flags); });
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  Call call("cudaMallocHost", "allocate");
  return allocate(call, Kind::pinned, pointer, bytes, [&] { return REAL(cudaMallocHost)(pointer, bytes); });
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  Call call("cudaHostAlloc", "allocate");
  return allocate(call, Kind::pinned, pointer, bytes, [&] { return REAL(cudaHostAlloc)(pointer, bytes, flags); });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
  Call call("cudaHostRegister", "allocate");
  call.event.text("kind", "pinned").number("bytes", bytes).flag("refused", false);
  if (call.run([&] { return REAL(cudaHostRegister)(pointer, bytes, flags); })) {
    call.event.number("allocation", call.recorder.remember(pointer, bytes, true, false));
  }
  return call.finish();
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned flags) {
  Call call("cudaHostGetDevicePointer", "other");
  if (call.run([&] { return REAL(cudaHostGetDevicePointer)(device, host, flags); }) && call.recorder.reader.playing) *device = host;
  return call.finish();
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  Call call("cudaGetSymbolAddress", "other");
  warpgrade::Allocation* known = call.recorder.find(symbol);
  if (call.run([&] { return REAL(cudaGetSymbolAddress)(pointer, symbol); }, {pointer}) && known) {
    call.recorder.allocations[(char*)*pointer] = {known->id, (char*)*pointer, known->bytes, false, false};
  }
  return call.finish();
}

#define RELEASES(name, waits)                                                  \
  cudaError_t name(void* pointer) {                                            \
    Call call(#name, "free");                                                  \
    return release(call, pointer, waits, [&] { return REAL(name)(pointer); }); \
  }
// cudaFree waits for the device, and some programs rely on that.
RELEASES(cudaFree, pointer != nullptr)
RELEASES(cudaFreeHost, false)
RELEASES(cudaHostUnregister, false)

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  Call call("cudaFreeAsync", "free");
  return release(call, pointer, false, [&] { return REAL(cudaFreeAsync)(pointer, stream); });
}

// A symbol is remembered under the address of its host-side stand-in, so it is copied to like any allocation.
#define COPIES(name, parameters, arguments, to, from, extent, waits, stream)                     \
  cudaError_t name parameters {                                                                  \
    Call call(#name, "copy");                                                                    \
    return copy(call.on(stream), to, from, extent, waits, [&] { return REAL(name) arguments; }); \
  }
COPIES(cudaMemcpy, (void* to, const void* from, size_t n, cudaMemcpyKind kind), (to, from, n, kind), to, from, n, true, 0)
COPIES(cudaMemcpyAsync, (void* to, const void* from, size_t n, cudaMemcpyKind kind, cudaStream_t s),
       (to, from, n, kind, s), to, from, n, false, s)
COPIES(cudaMemcpyToSymbol, (const void* to, const void* from, size_t n, size_t at, cudaMemcpyKind kind),
       (to, from, n, at, kind), (char*)to + at, from, n, true, 0)
COPIES(cudaMemcpyToSymbolAsync, (const void* to, const void* from, size_t n, size_t at, cudaMemcpyKind kind, cudaStream_t s),
       (to, from, n, at, kind, s), (char*)to + at, from, n, false, s)
COPIES(cudaMemcpyFromSymbol, (void* to, const void* from, size_t n, size_t at, cudaMemcpyKind kind),
       (to, from, n, at, kind), to, (const char*)from + at, n, true, 0)
COPIES(cudaMemcpyFromSymbolAsync, (void* to, const void* from, size_t n, size_t at, cudaMemcpyKind kind, cudaStream_t s),
       (to, from, n, at, kind, s), to, (const char*)from + at, n, false, s)
COPIES(cudaMemcpy2D, (void* to, size_t tp, const void* from, size_t fp, size_t w, size_t h, cudaMemcpyKind kind),
       (to, tp, from, fp, w, h, kind), to, from, Extent(w, h, tp, fp), true, 0)
COPIES(cudaMemcpy2DAsync, (void* to, size_t tp, const void* from, size_t fp, size_t w, size_t h, cudaMemcpyKind kind, cudaStream_t s),
       (to, tp, from, fp, w, h, kind, s), to, from, Extent(w, h, tp, fp), false, s)

#define FILLS(name, parameters, arguments, bytes, stream)                                 \
  cudaError_t name parameters {                                                           \
    Call call(#name, "fill");                                                             \
    return fill(call.on(stream), to, value, bytes, [&] { return REAL(name) arguments; }); \
  }
FILLS(cudaMemset, (void* to, int value, size_t n), (to, value, n), n, 0)
FILLS(cudaMemsetAsync, (void* to, int value, size_t n, cudaStream_t s), (to, value, n, s), n, s)
FILLS(cudaMemset2D, (void* to, size_t p, int value, size_t w, size_t h), (to, p, value, w, h), warpgrade::span(p, w, h), 0)

}  // extern "C"

ALSO(cudaMallocAsync, _ptsz);
ALSO(cudaFreeAsync, _ptsz);
ALSO(cudaMemcpy, _ptds);
ALSO(cudaMemcpyAsync, _ptsz);
ALSO(cudaMemcpyToSymbol, _ptds);
ALSO(cudaMemcpyToSymbolAsync, _ptsz);
ALSO(cudaMemcpyFromSymbol, _ptds);
ALSO(cudaMemcpyFromSymbolAsync, _ptsz);
ALSO(cudaMemcpy2D, _ptds);
ALSO(cudaMemcpy2DAsync, _ptsz);
ALSO(cudaMemset, _ptds);
ALSO(cudaMemsetAsync, _ptsz);
ALSO(cudaMemset2D, _ptds);
