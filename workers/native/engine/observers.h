// The checks and counters, which see every memory access of a launch that asks for one.
#pragma once
#include <algorithm>

#include "machine.h"

namespace warpgrade::cpu {

class Observer {
 public:
  explicit Observer(Result& result) : result(result) {}
  virtual ~Observer() = default;
  virtual void access(Machine&, const Op&, const Lanes&, uint32_t, size_t, Use) {}

  void report(const std::string& kind, int line, int otherLine = -1) {
    auto same = [&](const Hazard& known) { return known.kind == kind && known.line == line && known.otherLine == otherLine; };
    if (result.hazards.size() < 64 && std::none_of(result.hazards.begin(), result.hazards.end(), same)) {
      result.hazards.push_back({kind, line, otherLine});
    }
  }

 protected:
  Result& result;
};

class InitialisationObserver : public Observer {
 public:
  using Observer::Observer;

  void access(Machine& m, const Op& op, const Lanes& lanes, uint32_t mask, size_t bytes, Use use) override {
    if (lanes.space != Space::global) return;
    EACH_ACTIVE(i, mask) {
      Region* region = lanes.region ? lanes.region : m.memory.find(lanes.address[i]);
      size_t offset = region ? lanes.address[i] - region->address : 0;
      if (!region || offset + bytes > region->written.size()) continue;
      if (use != Use::write && memchr(&region->written[offset], 0, bytes)) report("uninitialised-read", op.line);
      if (use != Use::read) memset(&region->written[offset], 1, bytes);
    }
  }
};

class UnsetSharedObserver : public Observer {
 public:
  UnsetSharedObserver(Result& result, size_t sharedBytes) : Observer(result), writers(sharedBytes, UINT64_MAX) {}

  void access(Machine& m, const Op& op, const Lanes& lanes, uint32_t mask, size_t bytes, Use use) override {
    if (lanes.space != Space::shared) return;
    EACH_ACTIVE(i, mask) {
      for (size_t at = lanes.address[i], end = std::min(at + bytes, writers.size()); at < end; at++) {
        if (use != Use::write && writers[at] != m.block) report("uninitialised-read", op.line);
        if (use != Use::read) writers[at] = m.block;
      }
    }
  }

 private:
  // The block that last set each byte.
  std::vector<uint64_t> writers;
};

// Two threads race when they touch a byte of shared memory, one of them writing, with no barrier between.
class RaceObserver : public Observer {
 public:
  RaceObserver(Result& result, size_t sharedBytes) : Observer(result), shadows(sharedBytes) {}

  void access(Machine& m, const Op& op, const Lanes& lanes, uint32_t mask, size_t bytes, Use use) override {
    if (lanes.space != Space::shared) return;
    EACH_ACTIVE(i, mask) {
      Touch now{m.epoch, *m.warpSyncs, int(m.warp * kLanes + i), op.line, use == Use::atomic};
      // Several threads may store one value, such as a flag or a zero, in any order.
      bool isScalarStore = use == Use::write && op.count == 1;
      now.value = !isScalarStore ? ~uint64_t(now.thread) : bytes == 8 ? m.at<uint64_t>(op.d)[i] : m.at<uint32_t>(op.d)[i];
      for (size_t at = lanes.address[i], end = std::min(at + bytes, shadows.size()); at < end; at++) {
        Shadow& shadow = shadows[at];
        if (use == Use::read) {
          conflict(shadow.write, now, shadow.write);
          remember(shadow, now);
          continue;
        }
        if (shadow.write.value != now.value) conflict(shadow.write, now, now);
        for (auto& read : shadow.reads) conflict(read, now, now);
        shadow.write = now;
      }
    }
  }

 private:
  struct Touch {
    uint32_t epoch = 0, warpSyncs = 0;
    int thread = -1, line = -1;
    bool atomic = false;
    uint64_t value = 0;
  };
  // Three readers are kept: the latest, another from its warp, and one from another warp. Whichever thread writes next
  // differs from at least one of them.
  struct Shadow {
    Touch write, reads[3];
  };
  std::vector<Shadow> shadows;

  static bool sameWarp(const Touch& a, const Touch& b) { return a.thread / kLanes == b.thread / kLanes; }

  static void remember(Shadow& shadow, const Touch& now) {
    Touch& latest = shadow.reads[0];
    if (latest.epoch == now.epoch && latest.thread != now.thread) shadow.reads[sameWarp(latest, now) ? 1 : 2] = latest;
    latest = now;
  }

  void conflict(const Touch& before, const Touch& now, const Touch& writer) {
    if (before.epoch != now.epoch || before.thread == now.thread || (before.atomic && now.atomic)) return;
    if (sameWarp(before, now) && before.warpSyncs != now.warpSyncs) return;
    report(sameWarp(before, now) ? "warp-race" : "race", writer.line, &writer == &now ? before.line : now.line);
  }
};

// Finds races between blocks, which the engine would otherwise hide by running them one after another. It reports a
// block that uses what another block stores without an atomic, in either order.
class BlockOrderObserver : public Observer {
 public:
  using Observer::Observer;

  void access(Machine& m, const Op& op, const Lanes& lanes, uint32_t mask, size_t, Use use) override {
    if (lanes.space != Space::global) return;
    // After an atomic or a volatile access the kernel may have put its blocks in order itself, with a lock or a ticket.
    mayBeOrdered |= use == Use::atomic || op.polls;
    mayHaveWaited |= use == Use::read && op.polls;
    if (use == Use::atomic ? mayHaveWaited : mayBeOrdered) return;
    EACH_ACTIVE(i, mask) {
      if (histories.size() >= kMostAddresses && !histories.count(lanes.address[i])) continue;
      History& history = histories[lanes.address[i]];
      auto isOther = [&](const Touch& touch) { return touch.line != kNever && touch.block != m.block; };
      if (use != Use::write && isOther(history.store)) {
        history.dependent = {m.block, op.line};
        report("block-order", op.line, history.store.line);
      } else if (use == Use::write && history.dependent.line != kNever && history.dependent.block == m.block) {
        report("lost-update", op.line, history.store.line);
      } else if (use == Use::write && isOther(history.load)) {
        report("block-order", history.load.line, op.line);
      }
      Touch& first = use == Use::write ? history.store : history.load;
      if (first.line == kNever) first = {m.block, op.line};
    }
  }

 private:
  static constexpr size_t kMostAddresses = 1 << 20;
  static constexpr int kNever = -2;
  struct Touch {
    uint64_t block = 0;
    int line = kNever;
  };
  // The first store and the first other use, and the latest use of another block's store.
  struct History {
    Touch store, load, dependent;
  };
  std::unordered_map<uint64_t, History> histories;
  bool mayBeOrdered = false, mayHaveWaited = false;
};

class TrafficObserver : public Observer {
 public:
  using Observer::Observer;

  void access(Machine&, const Op& op, const Lanes& lanes, uint32_t mask, size_t bytes, Use use) override {
    bool isShared = lanes.space == Space::shared;
    if (use == Use::atomic || !(isShared || lanes.space == Space::global)) return;
    uint64_t sorted[kLanes];
    int count = 0;
    EACH_ACTIVE(i, mask) sorted[count++] = lanes.address[i];
    if (!std::is_sorted(sorted, sorted + count)) std::sort(sorted, sorted + count);
    // Lanes that ask for the same element are served together, and count once.
    int distinct = std::unique(sorted, sorted + count) - sorted;

    Access kind = use == Use::read ? (isShared ? Access::sharedLoad : Access::globalLoad) : isShared ? Access::sharedStore : Access::globalStore;
    Traffic& traffic = result.traffic[{op.line, kind}];
    traffic.requests++;
    traffic.lanes += count;
    traffic.bytes += distinct * bytes;
    traffic.fewestSectors += isShared ? (distinct * bytes + 127) / 128 : (distinct * bytes + 31) / 32;
    traffic.sectors += isShared ? passes(sorted, distinct, bytes) : sectors(sorted, distinct);
  }

 private:
  // An aligned access never straddles a 32-byte sector.
  static int sectors(const uint64_t* sorted, int count) {
    int total = 1;
    for (int i = 1; i < count; i++) total += sorted[i] / 32 != sorted[i - 1] / 32;
    return total;
  }

  // Each of the 32 banks serves one 4-byte word a pass.
  static int passes(const uint64_t* sorted, int count, size_t bytes) {
    unsigned char words[32] = {};
    for (int i = 0; i < count; i++) {
      if (i > 0 && sorted[i] / 4 == sorted[i - 1] / 4) continue;
      for (size_t word = sorted[i] / 4; word <= (sorted[i] + bytes - 1) / 4; word++) words[word % 32]++;
    }
    return *std::max_element(words, words + 32);
  }
};

inline std::unique_ptr<Observer> observerFor(Check check, Result& result, size_t sharedBytes) {
  switch (check) {
    case Check::none: return nullptr;
    case Check::initialisation: return std::make_unique<InitialisationObserver>(result);
    case Check::races: return std::make_unique<RaceObserver>(result, sharedBytes);
    case Check::blocks: return std::make_unique<BlockOrderObserver>(result);
    case Check::unsetShared: return std::make_unique<UnsetSharedObserver>(result, sharedBytes);
    case Check::counters: return std::make_unique<TrafficObserver>(result);
    default: return std::make_unique<Observer>(result);
  }
}

}  // namespace warpgrade::cpu
