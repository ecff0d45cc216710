// The memory that the runtime knows about, and which call may free each piece.
#pragma once
#include "../engine/engine.h"

namespace warpgrade::runtime {

enum class Kind { device, managed, pinned, registered, variable, managedVariable };

struct Allocation {
  cpu::Region* region;
  Kind kind;
  unsigned flags;

  bool isManaged() const { return kind == Kind::managed || kind == Kind::managedVariable; }
  bool isHost() const { return kind == Kind::pinned || kind == Kind::registered; }
  size_t offsetOf(const void* pointer) const { return uint64_t(pointer) - region->address; }
  bool holds(const void* pointer, size_t bytes) const { return bytes <= region->bytes - offsetOf(pointer); }
};

class Allocations {
 public:
  cpu::Memory memory;
  std::map<uint64_t, Allocation> all;
  size_t deviceBytes = 0;

  void* add(cpu::Region* region, Kind kind, unsigned flags = 0) {
    all[region->address] = {region, kind, flags};
    if (kind == Kind::device) deviceBytes += region->bytes;
    return reinterpret_cast<void*>(region->address);
  }

  void remove(Allocation allocation) {
    if (allocation.kind == Kind::device) deviceBytes -= allocation.region->bytes;
    all.erase(allocation.region->address);
    memory.release(allocation.region);
  }

  // The last allocation that overlaps this range.
  const Allocation* find(const void* pointer, size_t bytes = 1) const {
    auto after = all.upper_bound(uint64_t(pointer) + bytes - 1);
    if (after == all.begin()) return nullptr;
    const Allocation& allocation = std::prev(after)->second;
    return uint64_t(pointer) < allocation.region->address + allocation.region->bytes ? &allocation : nullptr;
  }

  const Allocation* startingAt(const void* pointer) const {
    auto found = all.find(uint64_t(pointer));
    return found == all.end() ? nullptr : &found->second;
  }
};

}  // namespace warpgrade::runtime
