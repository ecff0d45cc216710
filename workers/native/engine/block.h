// Runs the blocks of a launch, one at a time.
#pragma once
#include <string_view>
#include <unordered_set>

#include "warp.h"

namespace warpgrade::cpu {

class Block {
 public:
  Block(Machine& m, uint64_t parameterAddress) : m(m), code(*m.kernel.code), parameterAddress(parameterAddress) {
    const unsigned* size = m.launch.block;
    unsigned threads = size[0] * size[1] * size[2];
    warps.resize((threads + kLanes - 1) / kLanes);
    for (unsigned w = 0; w < warps.size(); w++) {
      Warp& warp = warps[w];
      warp.registers.resize(code.fileWords / 2 + 64);
      warp.local.resize(size_t(m.kernel.localBytes) * kLanes);
      warp.launched = threads - w * kLanes >= kLanes ? kAllLanes : (1u << threads % kLanes) - 1;
      for (auto& preset : code.presets) {
        EACH_LANE(lane) {
          uint64_t value = preset.special.empty() ? preset.value : special(preset, w, lane);
          if (preset.wide) reinterpret_cast<uint64_t*>(warp.file() + preset.slot)[lane] = value;
          else warp.file()[preset.slot + lane] = value;
        }
      }
    }
    for (auto& preset : code.presets) {
      if (preset.special.rfind("ctaid.", 0) == 0) blockIndices.push_back({preset.slot, preset.special.back() - 'x'});
    }
  }

  void run(uint64_t number) {
    const unsigned* grid = m.launch.grid;
    uint64_t index[3] = {number % grid[0], number / grid[0] % grid[1], number / grid[0] / grid[1]};
    for (Warp& warp : warps) {
      for (auto [slot, axis] : blockIndices) std::fill_n(warp.file() + slot, kLanes, index[axis]);
      warp.start();
    }
    // A NaN in every float type, and not the one that marks an output as unwritten.
    if (m.launch.poisonsShared) std::fill(m.shared.begin(), m.shared.end(), 0xff);
    for (size_t at = 0; m.launch.poisonsShared && at < m.shared.size(); at += 4) m.shared[at] = 0xfe;
    m.epoch++;
    m.block = number;
    m.votes[0] = m.votes[1] = 0;
    m.watching = false;
    uint64_t started = m.instructions, watchAt = 1 << 20;
    do {
      if (m.instructions > m.launch.budget) throw Fault{Status::overBudget};
      if (m.instructions - started > watchAt) {
        watchAt *= 4;
        states.clear();
        m.watching = true;
        m.changedGlobal = m.polledGlobal = false;
      }
      if (m.watching) watch();
    } while (round());
  }

 private:
  Machine& m;
  const Code& code;
  uint64_t parameterAddress;
  std::vector<Warp> warps;
  std::vector<std::pair<uint32_t, int>> blockIndices;
  std::unordered_set<size_t> states;

  uint64_t special(const Preset& preset, unsigned warp, unsigned lane) const {
    const std::string& name = preset.special;
    const unsigned* size = m.launch.block;
    unsigned thread = warp * kLanes + lane, axis = (name.back() - 'x') % 3u;
    unsigned position[3] = {thread % size[0], thread / size[0] % size[1], thread / size[0] / size[1]};
    uint64_t value = 0;
    switch (name[0]) {
      case 't': return position[axis];                                // tid
      case 'n': return (name[1] == 't' ? size : m.launch.grid)[axis];  // ntid, nctaid
      case 'l': return lane;                                          // laneid
      case 'w': return warp;                                          // warpid
      case 'd': return m.launch.sharedBytes;                          // dynamic_smem_size
      case 'p': return parameterAddress + preset.value;               // parameters
      case 'a':                                                       // argument, at a byte offset
        if (preset.value < m.launch.parameters.size()) {
          memcpy(&value, &m.launch.parameters[preset.value], std::min<size_t>(8, m.launch.parameters.size() - preset.value));
        }
    }
    return value;
  }

  // Gives each warp a turn, and opens the barrier once none can go on. Returns whether any thread is left.
  bool round() {
    bool running = false, waiting = false;
    for (unsigned w = 0; w < warps.size(); w++) {
      if (!warps[w].groups.empty()) warps[w].run(m, w);
      running |= !warps[w].groups.empty();
      waiting |= !warps[w].atBarrier.empty();
    }
    if (running || !waiting) return running;
    if (m.launch.check == Check::barriers) checkBarrier();
    for (Warp& warp : warps) warp.groups.swap(warp.atBarrier), warp.jumps.clear();
    m.votes[++m.epoch & 1] = 0;
    return true;
  }

  // Every thread that is still running has to be at one and the same barrier.
  void checkBarrier() {
    const Warp::Group* first = nullptr;
    for (Warp& warp : warps) {
      for (auto& group : warp.atBarrier) {
        if (!first) first = &group;
        int line = code.ops[first->pc - 1].line;
        if (code.ops[group.pc - 1].line != line) m.observer->report("barrier", line);
      }
    }
    if (first && wasSkipped(first->pc - 1)) m.observer->report("barrier", code.ops[first->pc - 1].line);
  }

  // A thread that returns early is no longer waited for. A thread that jumps over a barrier and then meets another is a
  // fault. The fault goes unreported if that thread ends before it meets one.
  bool wasSkipped(uint32_t barrier) const {
    for (const Warp& warp : warps) {
      for (auto [from, lanes] : warp.jumps) {
        uint32_t to = code.ops[from].immediate;
        if (lanes & ~warp.alive && from < barrier && barrier < to && leadsToBarrier(to)) return true;
      }
    }
    return false;
  }

  bool leadsToBarrier(uint32_t start) const {
    std::vector<bool> seen(code.ops.size());
    for (std::vector<uint32_t> open{start}; !open.empty();) {
      uint32_t pc = open.back();
      open.pop_back();
      if (pc >= seen.size() || seen[pc]) continue;
      seen[pc] = true;
      const Op& op = code.ops[pc];
      if (op.flow == Flow::barrier) return true;
      if (op.flow == Flow::branch) open.push_back(op.immediate);
      bool always = std::any_of(code.presets.begin(), code.presets.end(), [&](auto& preset) { return preset.slot == op.guard; });
      if (!always || (op.flow != Flow::branch && op.flow != Flow::exit)) open.push_back(pc + 1);
    }
    return false;
  }

  // The block is deterministic, so a state seen twice with global memory unchanged will come round for ever.
  void watch() {
    size_t state = digest(m.shared);
    for (Warp& warp : warps) {
      state = (state * 31 + digest(warp.registers)) * 31 + digest(warp.local);
      for (auto* groups : {&warp.groups, &warp.atBarrier}) {
        for (auto& group : *groups) state = (state * 31 + group.pc) * 31 + group.mask;
      }
    }
    if (m.changedGlobal || states.size() >= 256) m.watching = false;
    else if (states.insert(state).second) return;
    else if (m.polledGlobal) throw Fault{Status::unsupported, "waiting for another block"};
    else throw Fault{Status::endless};
  }

  template <class T>
  static size_t digest(const std::vector<T>& values) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
  }
};

}  // namespace warpgrade::cpu
