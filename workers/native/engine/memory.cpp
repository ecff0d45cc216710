#include <sys/mman.h>

#include "engine.h"

namespace warpgrade::cpu {

constexpr uint64_t kLargePage = 2 << 20;

Memory::~Memory() {
  while (!regions.empty()) release(&regions.begin()->second);
}

Region* Memory::allocate(size_t bytes, bool hostVisible) {
  if (bytes > 1ull << 40) return nullptr;
  void* data = mmap(nullptr, bytes + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (data == MAP_FAILED) return nullptr;
  uint64_t address = hostVisible ? reinterpret_cast<uint64_t>(data) : next;
  // Allocations lie far apart, so that an overrun does not land in the next one and pass for valid.
  next += (bytes / kLargePage + 1) * kLargePage + (regions.size() < 1024 ? 1ull << 28 : 0);
  return &(regions[address] = {address, bytes, static_cast<unsigned char*>(data), true, {}});
}

Region* Memory::adopt(void* data, size_t bytes) {
  auto address = reinterpret_cast<uint64_t>(data);
  return &(regions[address] = {address, bytes, static_cast<unsigned char*>(data), false, {}});
}

void Memory::release(Region* region) {
  if (region->owned) munmap(region->data, region->bytes + 1);
  regions.erase(region->address);
}

Region* Memory::find(uint64_t address) {
  auto after = regions.upper_bound(address);
  if (after == regions.begin()) return nullptr;
  Region& region = std::prev(after)->second;
  return address - region.address < std::max<size_t>(region.bytes, 1) ? &region : nullptr;
}

bool Memory::isNear(uint64_t address) const {
  auto after = regions.upper_bound(address);
  if (after != regions.end() && after->first - address < kLargePage) return true;
  return after != regions.begin() && address - std::prev(after)->first < std::prev(after)->second.bytes + kLargePage;
}

}  // namespace warpgrade::cpu
