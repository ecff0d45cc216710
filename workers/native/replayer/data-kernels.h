// What the replayer and the kernels of data.cu pass to each other.
#pragma once
#include <cstdint>

// The patterns of plan.h that are generated on the device.
enum class RandomPattern : int { fractions, positiveFractions, indices, integers, positiveIntegers };

constexpr unsigned long long kNoElement = ~0ull;

struct ChangeCounts {
  unsigned long long changed = 0, firstUnchanged = kNoElement, afterLastChanged = 0;
};

// A few bytes of a buffer, and where they go among those that are brought back.
struct Excerpt {
  uint64_t from, to, bytes;
};
