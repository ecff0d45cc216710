// Times launches on the device's own clock, from a cold cache. tuned/libraries.py does the same for PyTorch.
#pragma once
#include <cmath>

#include "driver.h"

namespace warpgrade {

inline CUfunction timingKernel(const std::string& name) { return ownKernel("/tuned/timing.cubin", name); }

class Stopwatch {
 public:
  Stopwatch() : fillerBytes(4 * size_t(attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE))) {
    must(CU(cuMemAlloc)(&filler, fillerBytes), "allocating a buffer to empty the cache with");
    must(CU(cuMemsetD8)(filler, 0, fillerBytes), "clearing a buffer to empty the cache with");
    for (CUevent* event : {&started, &stopped}) must(CU(cuEventCreate)(event, CU_EVENT_DEFAULT), "creating an event");
  }

  // The device is kept busy while the host queues the launches, so that the host's share is not timed.
  void start() {
    constexpr long long kCyclesOfAboutAMillisecond = 2'000'000;
    launchOwn(timingKernel("evict_cache"), blocksToFillDevice(), 256, 0, filler, uint32_t(fillerBytes / 16));
    launchOwn(timingKernel("keep_busy"), 1, 1, 0, kCyclesOfAboutAMillisecond);
    must(CU(cuEventRecord)(started, nullptr), "starting the clock");
  }

  // A launch that has already faulted makes this fail too. The wait that follows reports the fault.
  void stop() { CU(cuEventRecord)(stopped, nullptr); }

  long long nanoseconds() const {
    // The header maps this call to a version that only the newest drivers have, so it is looked up by name.
    auto elapsed = reinterpret_cast<CUresult (*)(float*, CUevent, CUevent)>(dlsym(driver, "cuEventElapsedTime"));
    float milliseconds;
    must(elapsed(&milliseconds, started, stopped), "reading the clock");
    return std::llround(milliseconds * 1e6);
  }

 private:
  size_t fillerBytes;
  CUdeviceptr filler;
  CUevent started, stopped;
};

}  // namespace warpgrade
