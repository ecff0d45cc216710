// Allocating a trial's buffers on the GPU, and filling them.
#pragma once
#include "data-kernels.h"
#include "driver.h"
#include "plan.h"

namespace warpgrade {

// Hands out allocations, and can keep them for later trials. Allocating and freeing wait for the driver's lock behind
// every context that is being made. The driver also clears freed memory in the background, which would take bandwidth
// from a launch that is being timed.
class Allocations {
 public:
  // Spare allocations are freed when a new one would bring the total above `mostBytes`.
  explicit Allocations(size_t mostBytes) : mostBytes(mostBytes) {}

  CUdeviceptr take(size_t wanted) {
    size_t bytes = mostBytes > 0 ? inWholePages(wanted) : wanted;
    auto kept = spare.lower_bound(bytes);
    CUdeviceptr start;
    if (kept != spare.end() && kept->first == bytes) {
      start = kept->second;
      spare.erase(kept);
    } else {
      if (heldBytes + bytes > mostBytes) freeSpare();
      if (CU(cuMemAlloc)(&start, bytes) != CUDA_SUCCESS) {
        freeSpare();
        must(CU(cuMemAlloc)(&start, bytes), "allocating a buffer");
      }
      heldBytes += bytes;
    }
    taken.emplace(bytes, start);
    return start;
  }

  void takeAllBack() { spare.merge(taken); }

  void freeSpare() {
    for (auto& [bytes, start] : spare) {
      CU(cuMemFree)(start);
      heldBytes -= bytes;
    }
    spare.clear();
  }

 private:
  size_t mostBytes, heldBytes = 0;
  std::multimap<size_t, CUdeviceptr> taken, spare;

  // The driver maps whole pages anyway, and so buffers of nearly the same size can share an allocation.
  static size_t inWholePages(size_t bytes) {
    size_t page = bytes >= (1u << 20) ? 2u << 20 : 64u << 10;
    return (bytes + page - 1) / page * page;
  }
};

// Small buffers are cut from one page, which goes back to the driver when the last of them is freed. One that is never
// freed keeps the page, and so spares every small trial two waits for the driver's lock.
inline void keepSmallBufferPage() {
  CUdeviceptr kept;
  must(CU(cuMemAlloc)(&kept, 1), "allocating a buffer");
}

// Writes the first `bytes` of a buffer's data.
using Generator = void (*)(const Buffer& buffer, CUdeviceptr start, size_t bytes);

inline void generateOnHost(const Buffer& buffer, CUdeviceptr start, size_t bytes) {
  Bytes piece(std::min(bytes, kPiece));
  for (size_t at = 0; at < bytes; at += kPiece) {
    size_t length = std::min(kPiece, bytes - at);
    generateBytes(buffer, piece.data(), at, length);
    must(CU(cuMemcpyHtoD)(start + at, piece.data(), length), "filling a buffer");
  }
}

inline CUfunction dataKernel(const std::string& name) { return ownKernel("/kernels/data.cubin", name); }

// The host takes far longer to make data than a launch takes to run. A tool would also check or measure this kernel.
inline void generateOnDevice(const Buffer& buffer, CUdeviceptr start, size_t bytes) {
  static const std::map<std::string, RandomPattern> patterns = {
      {"fractions", RandomPattern::fractions}, {"positive-fractions", RandomPattern::positiveFractions},
      {"integers", RandomPattern::integers},   {"positive-integers", RandomPattern::positiveIntegers},
      {"indices", RandomPattern::indices}};
  auto pattern = patterns.find(buffer.pattern);
  if (pattern == patterns.end()) return generateOnHost(buffer, start, bytes);
  uint32_t count = bytes / buffer.elementBytes();
  CUfunction generate = dataKernel("generate_" + buffer.type);
  launchOwn(generate, blocksToFillDevice(), 256, 0, start, count, pattern->second, buffer.seed, buffer.value, buffer.least);
}

// At most one period of a buffer's data is generated. The device repeats it, which takes milliseconds for gigabytes.
inline void fill(const Buffer& buffer, CUdeviceptr start, Generator generate) {
  size_t filled = buffer.filledBytes;
  if (buffer.restByte >= 0 && filled < buffer.bytes) {
    must(CU(cuMemsetD8)(start + filled, buffer.restByte, buffer.bytes - filled), "filling a buffer");
  }
  if (filled == 0) return;
  if (buffer.pattern == "byte") return must(CU(cuMemsetD8)(start, buffer.value, filled), "filling a buffer");
  size_t generated = buffer.repeats() ? buffer.periodBytes() : filled;
  generate(buffer, start, generated);
  for (size_t done = generated; done < filled; done *= 2) {
    must(CU(cuMemcpyDtoD)(start + done, start, std::min(done, filled - done)), "repeating a buffer's data");
  }
}

}  // namespace warpgrade
