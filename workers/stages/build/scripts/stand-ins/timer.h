// Stands in for the header of this name in the CUDA samples: one stopwatch, in milliseconds.
#pragma once
#include "helper_timer.h"

static StopWatchInterface sampleStopwatch;
static inline void StartTimer() { sampleStopwatch.reset(), sampleStopwatch.start(); }
static inline double GetTimer() { return sampleStopwatch.getTime(); }
