// Streams and events. Work is done by the time its call returns, so there is never anything to wait for.
#pragma once
#include "runtime.h"

namespace warpgrade::runtime {

constexpr int kLeastPriority = 0, kGreatestPriority = -5;

inline cudaError_t createStream(cudaStream_t* stream, unsigned flags, int priority) {
  return call([&](Runtime& runtime) {
    if (!stream || flags & ~cudaStreamNonBlocking) return cudaErrorInvalidValue;
    *stream = runtime.newHandle<cudaStream_t>();
    runtime.context->streams[*stream] = {flags, std::clamp(priority, kGreatestPriority, kLeastPriority)};
    return cudaSuccess;
  });
}

inline Stream settingsOf(const Runtime& runtime, cudaStream_t stream) {
  return runtime.context->streams.count(stream) ? runtime.context->streams.at(stream) : Stream{};
}

inline cudaError_t createEvent(cudaEvent_t* event, unsigned flags) {
  return call([&](Runtime& runtime) {
    if (!event || flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)) return cudaErrorInvalidValue;
    *event = runtime.newHandle<cudaEvent_t>();
    runtime.context->events[*event] = {flags};
    return cudaSuccess;
  });
}

inline cudaError_t check(const Runtime& runtime, cudaEvent_t event) {
  return runtime.context->events.count(event) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

// Every launch adds a little time, even one that did not run, because programs divide by the time that they measure.
inline std::chrono::nanoseconds deviceClock(const Context& context) {
  return std::chrono::steady_clock::now().time_since_epoch() + context.repeats.saved + std::chrono::microseconds(5 * context.launches);
}

inline cudaError_t record(cudaEvent_t event, cudaStream_t stream) {
  return callOn(stream, [&](Runtime& runtime) {
    return check(runtime, event) ?: answer(&runtime.context->events[event].recordedAt, deviceClock(*runtime.context));
  });
}

}  // namespace warpgrade::runtime

extern "C" {

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return createStream(stream, 0, 0); }
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) { return createStream(stream, flags, 0); }
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) { return createStream(stream, flags, priority); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return callOn(stream, succeed); }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return callOn(stream, succeed); }

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return call([&](Runtime& runtime) { return runtime.context->streams.erase(stream) ? cudaSuccess : cudaErrorInvalidResourceHandle; });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return callOn(stream, [&](Runtime& runtime) { return answer(flags, settingsOf(runtime, stream).flags); });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return callOn(stream, [&](Runtime& runtime) { return answer(priority, settingsOf(runtime, stream).priority); });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return callOn(stream, [&](Runtime&) { return answer(status, cudaStreamCaptureStatusNone); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = kLeastPriority;
  if (greatest) *greatest = kGreatestPriority;
  return call(succeed);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  return callOn(stream, [&](Runtime& runtime) { return check(runtime, event); });
}

// Callbacks run outside the lock, since one may wait for a thread that is making a call.
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned flags) {
  cudaError_t code = callOn(stream, [&](Runtime&) { return validIf(callback && !flags); });
  warpgrade::driver::unfollowed("cudaStreamAddCallback");
  if (code == cudaSuccess) callback(stream, cudaSuccess, data);
  return code;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  cudaError_t code = callOn(stream, [&](Runtime&) { return validIf(function); });
  warpgrade::driver::unfollowed("cudaLaunchHostFunc");
  if (code == cudaSuccess) function(data);
  return code;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return createEvent(event, 0); }
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) { return createEvent(event, flags); }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) { return record(event, stream); }
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned) {
  return warpgrade::driver::recorded("cudaEventRecordWithFlags", record(event, stream), event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return call([&](Runtime& runtime) { return check(runtime, event); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return call([&](Runtime& runtime) { return check(runtime, event); });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return call([&](Runtime& runtime) { return runtime.context->events.erase(event) ? cudaSuccess : cudaErrorInvalidResourceHandle; });
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t stop) {
  return call([&](Runtime& runtime) {
    auto& events = runtime.context->events;
    for (cudaEvent_t event : {start, stop}) {
      if (!events.count(event) || !events[event].recordedAt || events[event].flags & cudaEventDisableTiming) return cudaErrorInvalidResourceHandle;
    }
    return answer(ms, std::chrono::duration<float, std::milli>(*events[stop].recordedAt - *events[start].recordedAt).count());
  });
}

}  // extern "C"

ALSO(cudaStreamSynchronize, _ptsz);
ALSO(cudaStreamQuery, _ptsz);
ALSO(cudaStreamGetFlags, _ptsz);
ALSO(cudaStreamGetPriority, _ptsz);
ALSO(cudaStreamIsCapturing, _ptsz);
ALSO(cudaStreamWaitEvent, _ptsz);
ALSO(cudaStreamAddCallback, _ptsz);
ALSO(cudaLaunchHostFunc, _ptsz);
ALSO(cudaEventRecord, _ptsz);
ALSO(cudaEventRecordWithFlags, _ptsz);
