// Intercepts errors, waits, events, streams and queries.
#pragma once
#include <atomic>

#include "recorder.h"

#define PASSES(name, op, parameters, arguments, ...)                    \
  cudaError_t name parameters {                                         \
    warpgrade::Call call(#name, op);                                    \
    call.run([&] { return REAL(name) arguments; }, {__VA_ARGS__});      \
    return call.finish();                                               \
  }

namespace warpgrade {

inline cudaError_t waitFor(Call& call, const std::function<cudaError_t()>& real) {
  call.run(real);
  call.waited();
  return call.finish();
}

inline Call& about(cudaEvent_t event, Call& call) {
  call.event.text("event", hex(&event, sizeof event));
  return call;
}

// A query that finds the work done counts as a wait. Other queries are not recorded, since their number differs from
// run to run.
inline cudaError_t query(const char* name, const std::function<cudaError_t()>& real, const std::function<void(Call&)>& describe) {
  Accounted accounted;
  cudaError_t code = Recorder::get().reader.playing ? cudaSuccess : real();
  if (code != cudaSuccess) return code;
  Call call(name, "wait");
  describe(call);
  call.run([] { return cudaSuccess; });
  call.waited();
  call.finishQuietly();
  return code;
}

inline cudaError_t createStream(Call& call, cudaStream_t* stream, unsigned flags, const std::function<cudaError_t()>& real) {
  if (call.run(real, {stream})) call.on(*stream);
  call.event.flag("blocking", !(flags & cudaStreamNonBlocking));
  return call.finish();
}

}  // namespace warpgrade

extern "C" {

cudaError_t cudaPeekAtLastError() {
  auto& recorder = warpgrade::Recorder::get();
  return recorder.lastError || recorder.reader.playing || recorder.hidesFault ? recorder.lastError : REAL(cudaPeekAtLastError)();
}

cudaError_t cudaGetLastError() {
  auto& recorder = warpgrade::Recorder::get();
  cudaError_t real = recorder.reader.playing || recorder.hidesFault ? cudaSuccess : REAL(cudaGetLastError)();
  cudaError_t code = std::exchange(recorder.lastError, cudaSuccess) ?: real;
  // A timing loop may ask millions of times.
  static std::atomic<int> asked = 0;
  if (asked++ < 2048) recorder.trace.write(warpgrade::Json().text("op", "last-error").number("code", code));
  return code;
}

cudaError_t cudaDeviceSynchronize() {
  warpgrade::Call call("cudaDeviceSynchronize", "wait");
  return waitFor(call, [&] { return REAL(cudaDeviceSynchronize)(); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  warpgrade::Call call("cudaStreamSynchronize", "wait");
  return waitFor(call.on(stream), [&] { return REAL(cudaStreamSynchronize)(stream); });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  warpgrade::Call call("cudaEventSynchronize", "wait");
  return waitFor(about(event, call), [&] { return REAL(cudaEventSynchronize)(event); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return warpgrade::query("cudaStreamQuery", [&] { return REAL(cudaStreamQuery)(stream); }, [&](auto& call) { call.on(stream); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return warpgrade::query("cudaEventQuery", [&] { return REAL(cudaEventQuery)(event); }, [&](auto& call) { about(event, call); });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  warpgrade::Call call("cudaEventRecord", "record");
  about(event, call).on(stream).run([&] { return REAL(cudaEventRecord)(event, stream); });
  return call.finish();
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  warpgrade::Call call("cudaStreamWaitEvent", "follow");
  about(event, call).on(stream).run([&] { return REAL(cudaStreamWaitEvent)(stream, event, flags); });
  return call.finish();
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  warpgrade::Call call("cudaStreamCreate", "stream");
  return createStream(call, stream, 0, [&] { return REAL(cudaStreamCreate)(stream); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  warpgrade::Call call("cudaStreamCreateWithFlags", "stream");
  return createStream(call, stream, flags, [&] { return REAL(cudaStreamCreateWithFlags)(stream, flags); });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  warpgrade::Call call("cudaStreamCreateWithPriority", "stream");
  return createStream(call, stream, flags, [&] { return REAL(cudaStreamCreateWithPriority)(stream, flags, priority); });
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t stop) {
  warpgrade::Call call("cudaEventElapsedTime", "elapsed");
  call.run([&] { return REAL(cudaEventElapsedTime)(ms, start, stop); }, {ms});
  call.event.text("start", warpgrade::hex(&start, sizeof start)).text("stop", warpgrade::hex(&stop, sizeof stop));
  return call.finish();
}

PASSES(cudaEventCreate, "other", (cudaEvent_t* e), (e), e)
PASSES(cudaEventCreateWithFlags, "other", (cudaEvent_t* e, unsigned flags), (e, flags), e)
PASSES(cudaEventDestroy, "other", (cudaEvent_t e), (e))
PASSES(cudaStreamDestroy, "other", (cudaStream_t s), (s))
PASSES(cudaSetDevice, "other", (int device), (device))
PASSES(cudaSetDeviceFlags, "other", (unsigned flags), (flags))
PASSES(cudaGetDevice, "other", (int* device), (device), device)
PASSES(cudaGetDeviceCount, "other", (int* count), (count), count)
PASSES(cudaGetDeviceProperties, "other", (cudaDeviceProp* p, int device), (p, device), p)
PASSES(cudaDeviceGetAttribute, "other", (int* value, cudaDeviceAttr a, int device), (value, a, device), value)
PASSES(cudaDeviceReset, "other", (), ())
PASSES(cudaDriverGetVersion, "other", (int* version), (version), version)
PASSES(cudaRuntimeGetVersion, "other", (int* version), (version), version)
PASSES(cudaMemGetInfo, "other", (size_t* free, size_t* total), (free, total), free, total)
PASSES(cudaFuncGetAttributes, "other", (cudaFuncAttributes* a, const void* f), (a, f), a)
PASSES(cudaFuncSetAttribute, "other", (const void* f, cudaFuncAttribute a, int value), (f, a, value))
PASSES(cudaFuncSetCacheConfig, "other", (const void* f, cudaFuncCache config), (f, config))
PASSES(cudaOccupancyMaxActiveBlocksPerMultiprocessor, "occupancy", (int* n, const void* f, int threads, size_t shared),
       (n, f, threads, shared), n)
PASSES(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, "occupancy",
       (int* n, const void* f, int threads, size_t shared, unsigned flags), (n, f, threads, shared, flags), n)
#if CUDART_VERSION >= 13000
PASSES(cudaMemPrefetchAsync, "other", (const void* p, size_t n, cudaMemLocation to, unsigned flags, cudaStream_t s), (p, n, to, flags, s))
#else
PASSES(cudaMemPrefetchAsync, "other", (const void* p, size_t n, int device, cudaStream_t s), (p, n, device, s))
#endif

}  // extern "C"

ALSO(cudaStreamSynchronize, _ptsz);
ALSO(cudaStreamQuery, _ptsz);
ALSO(cudaStreamWaitEvent, _ptsz);
ALSO(cudaEventRecord, _ptsz);
