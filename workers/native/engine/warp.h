// Runs one warp. Lanes that branch apart form groups; the group furthest behind runs first, and the code is laid
// out so that this brings them back together where hardware would.
#pragma once
#include <map>

#include "observers.h"

namespace warpgrade::cpu {

class Warp {
 public:
  struct Group {
    uint32_t pc, mask;
    // The group waits at a collective instruction for members that have not arrived.
    bool blocked = false;
  };

  std::vector<uint64_t> registers;
  std::vector<unsigned char> local;
  std::vector<Group> groups, atBarrier;
  uint32_t launched, alive = 0;
  // When barriers are checked: the lanes that took each forward branch, by its place, since the last barrier.
  std::map<uint32_t, uint32_t> jumps;

  uint32_t* file() { return reinterpret_cast<uint32_t*>((reinterpret_cast<uintptr_t>(registers.data()) + 63) & ~uintptr_t(63)); }

  void start() {
    groups.assign(1, {0, alive = launched});
    atBarrier.clear();
    jumps.clear();
  }

  // Runs until every lane has ended or reached a barrier, or until the other warps should have a turn.
  void run(Machine& m, unsigned index) {
    m.file = file(), m.local = local.data(), m.warp = index, m.warpSyncs = &syncs;
    int turnsLeft = 1024;
    while (!groups.empty() && step(m, turnsLeft)) {}
  }

 private:
  uint32_t syncs = 0;
  // Lanes spinning on a lock would otherwise starve the lane that holds it, further on in the code.
  bool runFurthestNext = false;

  Group takeNext(uint32_t& limit, bool& forced) {
    auto next = groups.begin();
    for (auto group = next + 1; group != groups.end(); ++group) {
      if (!group->blocked && (next->blocked || (group->pc < next->pc) != runFurthestNext)) next = group;
    }
    runFurthestNext = false;
    Group taken{next->pc, 0};
    forced = next->blocked;
    limit = UINT32_MAX;
    size_t kept = 0;
    for (Group group : groups) {
      if (group.pc == taken.pc) taken.mask |= group.mask;
      else groups[kept++] = group;
      if (group.pc > taken.pc) limit = std::min(limit, group.pc);
    }
    groups.resize(kept);
    return taken;
  }

  // Runs a group until it splits, meets another, or stops. Returns whether the warp goes on.
  bool step(Machine& m, int& turnsLeft) {
    uint32_t limit;
    bool forced;
    auto [pc, mask, blocked] = takeNext(limit, forced);
    const Op* ops = m.kernel.code->ops.data();
    const uint32_t* file = m.file;
    for (; pc < limit; forced = false) {
      const Op& op = ops[pc++];
      uint32_t active = mask & (file[op.guard] ^ op.flip);
      m.instructions++;
      if (!active) continue;
      if (op.flow == Flow::plain) {
        op.run(m, op, active);
      } else if (op.flow == Flow::branch) {
        bool loops = op.immediate < pc, tired = loops && --turnsLeft <= 0;
        if (!loops && m.launch.check == Check::barriers) jumps[pc - 1] |= active;
        if (active == mask && !tired) {
          pc = op.immediate;
          continue;
        }
        groups.push_back({uint32_t(op.immediate), active});
        if (active != mask) groups.push_back({pc, mask & ~active});
        if (tired) runFurthestNext = std::exchange(m.polled, false);
        return !tired;
      } else if (op.flow == Flow::yields) {
        op.run(m, op, active);
        groups.push_back({pc, mask});
        return false;
      } else if (op.flow == Flow::collective) {
        uint32_t members = 0;
        EACH_ACTIVE(i, active) members |= file[op.e + i];
        if (members & alive & ~mask && !forced && !groups.empty()) return groups.push_back({pc - 1, mask, true}), true;
        op.run(m, op, active);
      } else {
        if (op.flow == Flow::barrier) atBarrier.push_back({pc, active});
        else alive &= ~active;
        if (!(mask &= ~active)) return true;
      }
    }
    groups.push_back({pc, mask});
    return true;
  }
};

}  // namespace warpgrade::cpu
