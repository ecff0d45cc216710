// Skips repeated launches, as in a timing loop. The engine is deterministic, so a launch that finds the same memory as
// before leaves the same results, and need not run again.
#pragma once
#include <chrono>
#include <cstring>
#include <functional>
#include <optional>
#include <string_view>

#include "allocations.h"

namespace warpgrade::runtime {

class Repeats {
 public:
  // The time that the skipped launches would have taken.
  std::chrono::nanoseconds saved{0};

  cpu::Result run(const cpu::Kernel& kernel, const cpu::Launch& launch, Allocations& allocations) {
    if (seen.size() > kMostLaunches) seen.clear(), keptBytes = 0;
    Seen& earlier = seen[keyOf(kernel, launch)];
    // Most launches happen only once, and running a short one is quicker than hashing all of memory.
    bool worthIt = earlier.instructions * kBytesPerInstruction > bytesIn(allocations);
    Digests before = worthIt ? digestsOf(allocations) : Digests();
    if (worthIt && earlier.before == before) {
      for (auto& [address, bytes] : earlier.changes) memcpy(allocations.all.at(address).region->data, bytes.data(), bytes.size());
      saved += earlier.took;
      return {};
    }

    auto started = std::chrono::steady_clock::now();
    cpu::Result result = cpu::run(kernel, launch, allocations.memory);
    for (auto& change : earlier.changes) keptBytes -= change.second.size();
    earlier = {};
    if (result.status != cpu::Status::ok) return result;
    earlier.instructions = result.instructions;
    earlier.took = std::chrono::steady_clock::now() - started;
    if (worthIt) remember(earlier, std::move(before), allocations);
    return result;
  }

 private:
  static constexpr size_t kMostLaunches = 4096, kMostKeptBytes = 64 << 20, kBytesPerInstruction = 32;

  // The size and hash of every allocation, by its address.
  using Digests = std::map<uint64_t, std::pair<size_t, size_t>>;

  struct Seen {
    uint64_t instructions = 0;
    std::chrono::nanoseconds took{0};
    std::optional<Digests> before;
    std::map<uint64_t, std::string> changes;
  };

  std::map<std::string, Seen> seen;
  size_t keptBytes = 0;

  static std::string_view contentsOf(const Allocation& allocation) {
    return {reinterpret_cast<const char*>(allocation.region->data), allocation.region->bytes};
  }

  static std::string keyOf(const cpu::Kernel& kernel, const cpu::Launch& launch) {
    uint64_t shape[] = {uint64_t(&kernel), launch.grid[0],  launch.grid[1],  launch.grid[2],
                        launch.block[0],   launch.block[1], launch.block[2], launch.sharedBytes};
    return std::string(reinterpret_cast<char*>(shape), sizeof shape).append(launch.parameters.begin(), launch.parameters.end());
  }

  static size_t bytesIn(const Allocations& allocations) {
    size_t bytes = 0;
    for (auto& entry : allocations.all) bytes += entry.second.region->bytes;
    return bytes;
  }

  static Digests digestsOf(const Allocations& allocations) {
    Digests digests;
    for (auto& [address, allocation] : allocations.all) {
      digests[address] = {allocation.region->bytes, std::hash<std::string_view>()(contentsOf(allocation))};
    }
    return digests;
  }

  void remember(Seen& launch, Digests before, const Allocations& allocations) {
    for (auto& [address, digest] : digestsOf(allocations)) {
      if (digest == before.at(address)) continue;
      if (keptBytes + digest.first > kMostKeptBytes) return;
      keptBytes += digest.first;
      launch.changes[address] = contentsOf(allocations.all.at(address));
    }
    launch.before = std::move(before);
  }
};

}  // namespace warpgrade::runtime
