// Keeps the bytes that pass between the host and the device, and those that launches leave on the device, so that the
// program's own run can be checked afterwards.
#pragma once
#include <unordered_map>

#include "trace.h"

namespace warpgrade {

class KeptData {
 public:
  explicit KeptData(const char* folder) : file(create(folder, "data.bin")) {}

  static size_t partOf(size_t bytes) { return bytes > kLargestWhole ? kSample : bytes; }

  // Data that reaches the host matters most, so the second half of the space is reserved for it.
  bool hasRoomForLaunches() const { return file >= 0 && stored < kMostStored / 2 && offered < kMostOffered / 2; }

  // Where these bytes are in data.bin, as JSON. Of a large array only the start is kept, and past the limits nothing.
  std::string keep(const void* data, size_t bytes) {
    size_t kept = partOf(bytes);
    offered += kept;
    if (file < 0 || offered > kMostOffered) return "null";
    uint64_t key = digest(data, kept);
    if (!positions.count(key)) {
      if (stored + kept > kMostStored) return "null";
      if (!append(file, data, kept)) {
        file = -1;
        return "null";
      }
      positions[key] = stored;
      stored += kept;
    }
    return Json().number("at", positions[key]).number("bytes", kept).str();
  }

 private:
  static constexpr size_t kLargestWhole = 16u << 20, kSample = 1u << 20;
  // A timing loop offers the same bytes again and again. They are stored once, but take time to compare.
  static constexpr size_t kMostStored = 64u << 20, kMostOffered = 192u << 20;
  int file;
  size_t offered = 0, stored = 0;
  std::unordered_map<uint64_t, size_t> positions;
};

}  // namespace warpgrade
