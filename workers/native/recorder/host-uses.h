// Notes when host code uses managed or pinned memory, which it does with no call that the recorder could see.
// In a playback that memory is ordinary pages, which are locked between calls so that the first use faults.
#pragma once
#include <sys/mman.h>

#include <map>

#include "trace.h"

namespace warpgrade {

class HostUses {
 public:
  explicit HostUses(const char* folder) : log(folder) {}

  bool on() const { return log.on(); }

  void watch(char* start, size_t bytes, int allocation) {
    if (on()) watched[start] = {bytes, allocation, PROT_READ | PROT_WRITE};
  }

  void unlock() {
    for (auto& [start, pages] : watched) allow(start, pages, PROT_READ | PROT_WRITE);
  }

  void lockAfter(uint64_t site, uint32_t occurrence) {
    lastSite = site;
    lastOccurrence = occurrence;
    if (noted >= kMostNoted) return;
    for (auto& [start, pages] : watched) allow(start, pages, PROT_NONE);
  }

  // Returns whether the fault came from our lock, and the instruction can be tried again.
  bool answer(char* address) {
    auto after = watched.upper_bound(address);
    if (after == watched.begin()) return false;
    auto& [start, pages] = *std::prev(after);
    if (address >= start + pages.bytes || pages.access & PROT_WRITE) return false;
    if (pages.access == PROT_NONE) {
      note(pages.allocation, address - start);
      pages.firstUse = address;
      allow(start, pages, PROT_READ);
    } else {
      // A fault does not say what kind of use it was. One that happens again once reading is allowed was a write.
      if (address == pages.firstUse) log.write(Json().text("op", "was-write"));
      allow(start, pages, PROT_READ | PROT_WRITE);
    }
    return true;
  }

 private:
  struct Pages {
    size_t bytes;
    int allocation;
    int access;
    char* firstUse = nullptr;
  };

  static constexpr int kMostNoted = 2000;
  Trace log;
  std::map<char*, Pages> watched;
  uint64_t lastSite = 0;
  uint32_t lastOccurrence = 0;
  int noted = 0;

  static void allow(char* start, Pages& pages, int access) {
    if (pages.access != access) mprotect(start, pages.bytes, access);
    pages.access = access;
  }

  void note(int allocation, size_t offset) {
    Stack stack = Stack::here();
    uint64_t site = stack.site("use");
    log.describe(site, "use", stack);
    Json event;
    event.text("op", "host-use").number("site", site).number("allocation", allocation).number("offset", offset);
    log.write(event.number("afterSite", lastSite).number("afterOccurrence", lastOccurrence));
    noted++;
  }
};

}  // namespace warpgrade
