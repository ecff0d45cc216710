// Stands in for the header of this name in the CUDA samples: a stopwatch on the host's clock, in milliseconds.
#pragma once
#include <chrono>

class StopWatchInterface {
  typedef std::chrono::steady_clock Clock;
  Clock::time_point since;
  float total = 0;
  int laps = 0;
  bool running = false;

 public:
  void start() { since = Clock::now(), running = true; }
  void stop() { total = getTime(), running = false, laps++; }
  void reset() { since = Clock::now(), total = 0, laps = 0; }
  float getTime() { return total + (running ? std::chrono::duration<float, std::milli>(Clock::now() - since).count() : 0); }
  float getAverageTime() { return laps ? total / laps : 0; }
};

inline bool sdkCreateTimer(StopWatchInterface** timer) { return (*timer = new StopWatchInterface), true; }
inline bool sdkDeleteTimer(StopWatchInterface** timer) { return delete *timer, (*timer = nullptr), true; }
inline bool sdkStartTimer(StopWatchInterface** timer) { return (*timer)->start(), true; }
inline bool sdkStopTimer(StopWatchInterface** timer) { return (*timer)->stop(), true; }
inline bool sdkResetTimer(StopWatchInterface** timer) { return (*timer)->reset(), true; }
inline float sdkGetTimerValue(StopWatchInterface** timer) { return (*timer)->getTime(); }
inline float sdkGetAverageTimerValue(StopWatchInterface** timer) { return (*timer)->getAverageTime(); }
