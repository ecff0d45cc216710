// What `download` in report.h does, for a large buffer that stays on the GPU. Only its windows cross to the host.
#pragma once
#include "device-memory.h"
#include "report.h"

namespace warpgrade {

// The device can tell what a buffer held before only if it can make that data again, element by element.
inline bool isForDeviceDownload(const Buffer& buffer) {
  bool isMadeByHost = buffer.pattern == "literal" || buffer.pattern == "cycle";
  return buffer.bytes > kPiece && !isMadeByHost && buffer.restByte >= 0 && buffer.filledBytes % buffer.elementBytes() == 0;
}

template <class T>
CUdeviceptr upload(const T* items, size_t count, Allocations& allocations) {
  CUdeviceptr start = allocations.take(count * sizeof(T));
  must(CU(cuMemcpyHtoD)(start, items, count * sizeof(T)), "preparing to read a buffer");
  return start;
}

// The earlier data is made only now, so that the student's kernel cannot have changed it.
inline Changes changesOnDevice(const Buffer& buffer, CUdeviceptr start, Allocations& allocations) {
  size_t width = buffer.elementBytes();
  ChangeCounts counts;
  CUdeviceptr totals = upload(&counts, 1, allocations);
  auto compare = [&](uint64_t from, uint64_t to, CUdeviceptr before, uint32_t period) {
    CUfunction count = dataKernel("count_changes_" + std::to_string(width));
    launchOwn(count, blocksToFillDevice(), 256, 0, start, from, to, before, period, totals);
  };
  auto compareWithByte = [&](uint64_t from, uint64_t to, unsigned char byte) {
    CUdeviceptr element = allocations.take(width);
    must(CU(cuMemsetD8)(element, byte, width), "preparing to read a buffer");
    compare(from, to, element, 1);
  };

  size_t filled = buffer.filledBytes / width, all = buffer.bytes / width;
  if (buffer.pattern == "byte") {
    compareWithByte(0, filled, buffer.value);
  } else if (filled > 0) {
    size_t period = std::min(filled, kDataPeriod);
    CUdeviceptr before = allocations.take(period * width);
    generateOnDevice(buffer, before, period * width);
    compare(0, filled, before, period);
  }
  if (filled < all) compareWithByte(filled, all, buffer.restByte);

  must(CU(cuMemcpyDtoH)(&counts, totals, sizeof counts), "reading a buffer");
  long long firstUnchanged = counts.firstUnchanged == kNoElement ? -1 : counts.firstUnchanged;
  return {counts.changed, firstUnchanged, static_cast<long long>(counts.afterLastChanged) - 1};
}

// One copy brings all the windows back. On a shared GPU, each of a thousand small ones would wait its turn.
inline Bytes windowsOnDevice(const Buffer& buffer, CUdeviceptr start, Allocations& allocations) {
  constexpr size_t kMostExcerptBytes = 16384;
  std::vector<Excerpt> excerpts;
  size_t total = 0;
  for (auto& window : buffer.windows) {
    for (size_t done = 0; done < window.bytes; done += kMostExcerptBytes) {
      excerpts.push_back({window.offset + done, total + done, std::min(kMostExcerptBytes, window.bytes - done)});
    }
    total += window.bytes;
  }
  if (total == 0) return {};
  CUdeviceptr list = upload(excerpts.data(), excerpts.size(), allocations);
  CUdeviceptr gathered = allocations.take(total);
  launchOwn(dataKernel("gather"), blocksToFillDevice(), 256, 0, start, list, uint32_t(excerpts.size()), gathered);
  Bytes bytes(total);
  must(CU(cuMemcpyDtoH)(bytes.data(), gathered, total), "reading a buffer");
  return bytes;
}

inline std::string downloadFromDevice(const std::string& folder, const Trial& trial, size_t index, CUdeviceptr start,
                                      Allocations& allocations) {
  const Buffer& buffer = trial.buffers[index];
  Bytes windows = windowsOnDevice(buffer, start, allocations);
  outputFile(folder, trial, index).write(reinterpret_cast<char*>(windows.data()), windows.size());
  return changesOnDevice(buffer, start, allocations).json(index);
}

}  // namespace warpgrade
