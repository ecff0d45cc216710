// Records allocations, copies and fills.
#pragma once
#include "../driver-events.h"
#include "recorder.h"

namespace warpgrade {

using Kind = driver::Memory;

inline cudaError_t allocate(Call& call, Kind kind, void** pointer, size_t bytes, const std::function<cudaError_t()>& real,
                            size_t* pitch = nullptr, size_t rows = 0) {
  Recorder& recorder = call.recorder;
  bool capped = kind != Kind::pinned, refused = capped && bytes > recorder.deviceBytesLeft;
  bool worked = call.run([&] { return refused ? recorder.lastError = cudaErrorMemoryAllocation : real(); }, {pointer, pitch});
  if (worked && pitch) bytes = *pitch * rows;
  if (worked && recorder.reader.playing && kind != Kind::device) {
    *pointer = mmap(nullptr, bytes + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    recorder.hostUses.watch(static_cast<char*>(*pointer), bytes, recorder.allocationCount);
  }
  call.event.text("kind", kind == Kind::device ? "device" : kind == Kind::managed ? "managed" : "pinned");
  call.event.number("bytes", std::min<size_t>(bytes, kLargestNumber)).flag("refused", refused);
  if (worked && *pointer) {
    call.event.number("allocation", recorder.remember(*pointer, bytes, kind != Kind::device, capped && bytes <= recorder.deviceBytesLeft));
  }
  return call.finish();
}

inline cudaError_t release(Call& call, void* pointer, bool waits, const std::function<cudaError_t()>& real) {
  Recorder& recorder = call.recorder;
  bool worked = call.run(real);
  call.event.raw("at", recorder.locate(pointer));
  auto known = recorder.allocations.find(static_cast<char*>(pointer));
  if (worked && known != recorder.allocations.end()) {
    if (known->second.capped) recorder.deviceBytesLeft += known->second.bytes;
    recorder.allocations.erase(known);
  }
  if (waits) call.waited();
  return call.finish();
}

// What a copy moves: `rows` of `width` bytes, which start a pitch apart on each side.
struct Extent {
  size_t width, rows, toPitch, fromPitch;
  Extent(size_t bytes) : Extent(bytes, 1, bytes, bytes) {}
  Extent(size_t width, size_t rows, size_t toPitch, size_t fromPitch) : width(width), rows(rows), toPitch(toPitch), fromPitch(fromPitch) {}
};

// How far rows with a pitch reach, which is more than they hold.
inline size_t span(size_t pitch, size_t width, size_t rows) { return rows ? pitch * (rows - 1) + width : 0; }

inline cudaError_t copy(Call& call, void* to, const void* from, Extent extent, bool waits, const std::function<cudaError_t()>& real) {
  if (call.isCaptured) return call.pass(real);
  Recorder& recorder = call.recorder;
  Allocation *target = recorder.find(to), *source = recorder.find(from);
  bool toHost = !target || target->hostVisible, fromHost = !source || source->hostVisible;
  size_t toSpan = span(extent.toPitch, extent.width, extent.rows);
  size_t fromSpan = span(extent.fromPitch, extent.width, extent.rows);
  bool worked = call.run([&] {
    cudaError_t code = real();
    // The bytes must have arrived before they are taped or corrupted.
    return code == cudaSuccess && toHost && !waits && recorder.device->mayBeWaitedFor() ? recorder.device->wait() : code;
  }, {{toHost ? to : nullptr, toSpan}});
  if (waits) call.waited();
  if (worked && toHost && source && call.traced) call.event.raw("received", recorder.kept.keep(to, toSpan));
  if (worked && toHost && source) call.corrupt(source->id, to, toSpan);
  call.event.raw("to", recorder.locate(to)).raw("from", recorder.locate(from)).flag("async", !waits);
  call.event.number("bytes", std::min<size_t>(toHost ? fromSpan : toSpan, kLargestNumber));
  if (worked && extent.rows > 1) {
    Json rows;
    rows.number("count", extent.rows).number("width", extent.width);
    call.event.raw("rows", rows.number("toPitch", extent.toPitch).number("fromPitch", extent.fromPitch).str());
  }
  if (worked && fromHost && call.traced) call.event.raw("data", recorder.describe(from, fromSpan));
  return call.finish();
}

inline cudaError_t fill(Call& call, void* to, int value, size_t bytes, const std::function<cudaError_t()>& real) {
  Allocation* target = call.recorder.find(to);
  if (call.run(real) && call.recorder.reader.playing && target && target->hostVisible) memset(to, value, bytes);
  call.event.raw("to", call.recorder.locate(to)).number("bytes", std::min<size_t>(bytes, kLargestNumber)).number("value", value & 255);
  return call.finish();
}

}  // namespace warpgrade
