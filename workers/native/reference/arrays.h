// What a pack's reference sees: its arrays, `each`, `anything`, `untouched`, `min` and `max`. docs/packs.md describes them.
#pragma once
#include <sys/mman.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <vector>

namespace warpgrade {

// Ends one call of the reference. Its reason is on standard error.
struct Mistake {};

// A few seconds of work. A reference that needs more should use `each`.
constexpr long kMostAccesses = 1L << 30;

inline long accesses;
// How many turns a loop over `each` takes at most, and whether that has cut one short.
inline long turns;
inline bool wasSampled;
// While this is not 0, it seeds a slight change to every input.
inline uint32_t noise;
constexpr double kNoise = 0x1p-10;

struct Index {
  long value;
  int line;
  // The default argument is worked out where the subscript is, which gives a mistake its line.
  template <class T> Index(T given, int at = __builtin_LINE()) : value(long(given)), line(at) {}
};

struct Array {
  const char* name;
  long length = 0;

  void check(Index index) const {
    if (index.value >= 0 && index.value < length && ++accesses <= kMostAccesses) return;
    if (accesses > kMostAccesses) fprintf(stderr, "%d: the reference has too much work; loop with each()\n", index.line);
    else fprintf(stderr, "%d: %s[%ld] is outside its %ld elements\n", index.line, name, index.value, length);
    throw Mistake();
  }
};

struct Source : Array {
  const double* stored = nullptr;
  // The stored elements repeat up to `filled`, and zeros follow.
  long period = 0, filled = 0;
  bool holdsIndices = false;

  double at(long index) const {
    if (index >= filled) return 0;
    double value = stored[index < period ? index : index % period];
    if (!noise || holdsIndices) return value;
    uint64_t hash = (uint64_t(index) * 8 + noise) * 0x9e3779b97f4a7c15u;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93u;
    return value * (hash >> 63 ? 1 + kNoise : 1 - kNoise);
  }
};

template <class T> struct Input : Source {
  explicit Input(const char* given) { name = given, holdsIndices = std::is_integral_v<T>; }
  T operator[](Index index) const { return check(index), T(at(index.value)); }
};

// Starts as zeros, or as the input of the same name. Only the pages that are written take memory.
struct Output : Array {
  static constexpr long kPage = 4096;
  const Source* before;
  double* values = nullptr;
  char* isSet = nullptr;
  std::vector<char> pageIsSet;
  size_t mappedBytes = 0;

  explicit Output(const char* given, const Source* updated = nullptr) : before(updated) { name = given; }

  void reset() {
    if (values) munmap(values, mappedBytes);
    mappedBytes = length * (sizeof(double) + 1);
    void* memory = mmap(nullptr, mappedBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) abort();
    values = static_cast<double*>(memory);
    isSet = reinterpret_cast<char*>(values + length);
    pageIsSet.assign(length / kPage + 1, 0);
  }

  bool has(long index) const { return pageIsSet[index / kPage] && isSet[index]; }
  double at(long index) const { return has(index) ? values[index] : before ? before->at(index) : 0; }

  // Stands for one element, so that reading it can be told from writing it.
  struct Element {
    Output& output;
    long index;
    operator double() const { return output.at(index); }
    Element& operator=(double value) {
      output.values[index] = value;
      output.isSet[index] = output.pageIsSet[index / kPage] = 1;
      return *this;
    }
    Element& operator=(const Element& other) { return *this = double(other); }
    Element& operator+=(double value) { return *this = *this + value; }
    Element& operator-=(double value) { return *this = *this - value; }
    Element& operator*=(double value) { return *this = *this * value; }
    Element& operator/=(double value) { return *this = *this / value; }
    Element& operator++() { return *this += 1; }
    double operator++(int) { return (*this += 1) - 1; }
  };
  Element operator[](Index index) { return check(index), Element{*this, index.value}; }
};

// The `turn`-th of `most` ascending indices below `count`. Most faults are at the ends, so half the turns are spent there.
inline long sampled(long turn, long most, long count) {
  long end = most / 4;
  if (count <= most || turn < end) return turn;
  if (turn >= most - end) return count - (most - turn);
  double step = double(count - 2 * end) / (most - 2 * end);
  // Multiples of the golden ratio vary the stride with no period that a row could share.
  double jitter = std::fmod(turn * 0.618034, 1) * std::floor(step);
  return end + long((turn - end) * step) + long(jitter);
}

struct Turn {
  long turn, most, count;
  long operator*() const { return sampled(turn, most, count); }
  void operator++() { turn++; }
  bool operator!=(const Turn& other) const { return turn != other.turn; }
  Turn begin() const { return *this; }
  Turn end() const { return {count < most ? (count > 0 ? count : 0) : most, most, count}; }
};

}  // namespace warpgrade

// The indices 0 to count - 1, for a loop in which each turn writes its own elements. A large problem gets a sample of them.
inline warpgrade::Turn each(long count) {
  if (count > warpgrade::turns) warpgrade::wasSampled = true;
  return {0, warpgrade::turns, count};
}

// The value of an element that the task leaves to the student.
constexpr double anything = NAN;
// The value of an element that the kernel must not write. It is a NaN that no arithmetic gives.
constexpr double untouched = __builtin_nan("0x7");

template <class A, class B> auto min(A a, B b) { return +b < +a ? +b : +a; }
template <class A, class B> auto max(A a, B b) { return +b > +a ? +b : +a; }
using std::abs;
