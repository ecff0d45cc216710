// Instructions in which the lanes of a warp, or the threads of a block, act together. `e` is the member mask.
#pragma once
#include "machine.h"

namespace warpgrade::cpu {

enum class Shuffle { up, down, butterfly, index };

// The immediate is the slot of the predicate that says whether the source lane was in range.
template <Shuffle mode>
void shuffle(Machine& m, const Op& op, uint32_t mask) {
  uint32_t inRange = 0;
  put<uint32_t>(m, op.d, mask, [&](int lane) {
    int offset = m.file[op.b + lane] & 31, clamp = m.file[op.c + lane] & 31, segment = m.file[op.c + lane] >> 8 & 31;
    int first = lane & segment, bound = first | (clamp & ~segment);
    int source = mode == Shuffle::up ? lane - offset : mode == Shuffle::down ? lane + offset
                 : mode == Shuffle::butterfly ? lane ^ offset : first | (offset & ~segment);
    bool valid = mode == Shuffle::up ? source >= bound : source <= bound;
    inRange |= uint32_t(valid) << lane;
    // The value from an inactive lane is undefined. Hardware has been seen to give 0.
    return !valid ? m.file[op.a + lane] : mask >> source & 1 ? m.file[op.a + source] : 0;
  });
  putPredicate(m, op.immediate, mask, inRange);
}

template <class T, class Combine>
void reduceLanes(Machine& m, const Op& op, uint32_t mask, Combine combine) {
  put<T>(m, op.d, mask, [&](int lane) {
    T total = m.at<T>(op.a)[lane];
    EACH_ACTIVE(i, mask & m.file[op.e + lane] & ~(1u << lane)) total = combine(total, m.at<T>(op.a)[i]);
    return total;
  });
}

#define REDUX(name, T, result) \
  handlers["redux." name] = [](Machine& m, const Op& op, uint32_t mask) { reduceLanes<T>(m, op, mask, [](T a, T b) -> T { return result; }); }

template <class T>
void matchLanes(Machine& m, const Op& op, uint32_t mask) {
  put<uint32_t>(m, op.d, mask, [&](int lane) {
    uint32_t equal = 0;
    EACH_ACTIVE(i, mask & m.file[op.e + lane]) equal |= uint32_t(m.at<T>(op.a)[i] == m.at<T>(op.a)[lane]) << i;
    return equal;
  });
}

inline void addCollectives(Handlers& handlers) {
  handlers.insert({{"shfl.up", shuffle<Shuffle::up>}, {"shfl.down", shuffle<Shuffle::down>}});
  handlers.insert({{"shfl.bfly", shuffle<Shuffle::butterfly>}, {"shfl.idx", shuffle<Shuffle::index>}});
  handlers.insert({{"match.32", matchLanes<uint32_t>}, {"match.64", matchLanes<uint64_t>}});
  handlers["ballot"] = [](Machine& m, const Op& op, uint32_t mask) {
    uint32_t yes = m.file[op.a] & mask;
    put<uint32_t>(m, op.d, mask, [&](int lane) { return yes & m.file[op.e + lane]; });
  };
  handlers["activemask"] = [](Machine& m, const Op& op, uint32_t mask) { put<uint32_t>(m, op.d, mask, [&](int) { return mask; }); };
  handlers["syncwarp"] = [](Machine& m, const Op&, uint32_t) { ++*m.warpSyncs; };
  REDUX("add", uint32_t, a + b);
  REDUX("and", uint32_t, a & b);
  REDUX("or", uint32_t, a | b);
  REDUX("xor", uint32_t, a ^ b);
  REDUX("min.u32", uint32_t, std::min(a, b));
  REDUX("max.u32", uint32_t, std::max(a, b));
  REDUX("min.s32", int32_t, std::min(a, b));
  REDUX("max.s32", int32_t, std::max(a, b));
  // A counting barrier is a vote, a barrier, and a reading of the votes cast before it.
  handlers["cast"] = [](Machine& m, const Op& op, uint32_t mask) { m.votes[m.epoch & 1] += __builtin_popcount(m.file[op.a] & mask); };
  handlers["tally"] = [](Machine& m, const Op& op, uint32_t mask) { put<uint32_t>(m, op.d, mask, [&](int) { return m.votes[~m.epoch & 1]; }); };
}

}  // namespace warpgrade::cpu
