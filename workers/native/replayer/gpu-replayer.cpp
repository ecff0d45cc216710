// Launches a student's device code through the driver API. None of their host code is in this process.
//
//   gpu-replayer device                                   describe the GPU
//   gpu-replayer free                                     print the bytes that it has free
//   gpu-replayer resident BYTES PLAN FOLDER               run one plan after another, on cue, in that much memory
//   gpu-replayer sanitized|profiled PLAN FOLDER           run the trials, and no kernel of ours
//   gpu-replayer cued PLAN FOLDER                         as `profiled`, on cue: see gpu/profiler/cued-replayer.ts
//   gpu-replayer standby PLAN FOLDER                      as `cued`, after a warm-up
//   gpu-replayer timed PLAN FOLDER                        run each trial once, under the clock
//
// A fault spoils the CUDA context, so the process ends at the first one and the worker starts another for the rest.
#include <sys/stat.h>

#include <atomic>
#include <cstdio>
#include <optional>
#include <thread>

#include "gpu-replay.h"
#include "send-results.h"

using namespace warpgrade;

static void describeDevice() {
  char name[128];
  size_t bytes;
  CUuuid uuid;
  must(CU(cuDeviceGetName)(name, sizeof name, 0), "naming the device");
  must(CU(cuDeviceTotalMem)(&bytes, 0), "sizing the device");
  must(CU(cuDeviceGetUuid)(&uuid, 0), "identifying the device");
  printf("{\"name\":\"%s\",\"architecture\":\"sm_%d%d\",\"multiprocessors\":%d,\"memoryBytes\":%zu,\"uuid\":\"", name,
         attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR), attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
         attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT), bytes);
  for (unsigned char byte : uuid.bytes) printf("%02x", byte);
  puts("\"}");
}

static void printFreeMemory() {
  size_t free, total;
  must(CU(cuMemGetInfo)(&free, &total), "asking for the free memory");
  printf("%zu\n", free);
}

static std::atomic<const Trial*> current;

// A sanitizer gets through a few thousand errors a second, and an unguarded kernel can make millions.
static void stopAtFlood(std::string folder) {
  for (struct stat log; stat((folder + "/log").c_str(), &log) != 0 || log.st_size < 16384 || !current;) usleep(5000);
  report(folder, *current, "timeout", "");
  _exit(0);
}

static void waitForCue(const std::string& plan, int number) {
  std::string cue = plan.substr(0, plan.rfind('/')) + "/cue";
  for (struct stat file; stat(cue.c_str(), &file) != 0 || file.st_size < number;) usleep(2000);
}

static void endStep() { fputs("waiting\n", stderr); }

// ncu sets its metrics up at the first launch that it sees, which takes as long as measuring four more.
static void warmUp(const std::string& plan) {
  endStep();
  waitForCue(plan, 1);
  poisonSharedMemory();
  must(CU(cuCtxSynchronize)(), "warming up");
}

[[noreturn]] static void stayResident(size_t bytes, const std::string& plan, const std::string& outputFolder) {
  static const std::string folder = outputFolder;
  // A trial that spoils the context ends the process, and its report has to go out first.
  std::at_quick_exit([] { sendResults(folder); });
  Allocations allocations(bytes);
  for (int batch = 1;; batch++) {
    waitForCue(plan, batch);
    for (auto& trial : readPlan(plan.c_str())) {
      try {
        Replay(trial, folder, allocations).run(true);
      } catch (const std::runtime_error& error) {
        report(folder, trial, "not-run", error.what());
      }
      sendResults(folder);
      forgetPeriods(trial);
    }
  }
}

int main(int, char** argv) try {
  std::string mode = argv[1];
  if (mode == "resident") openChannelToWorker();
  if (!driver) throw std::runtime_error("no NVIDIA driver: libcuda.so.1 was not found");
  must(CU(cuInit)(0), "starting the driver");
  if (mode == "device") return describeDevice(), 0;
  // By default the driver spins while it waits, and on a shared GPU most of the wait is for other processes' kernels.
  if (mode == "resident" || mode == "sanitized") must(CU(cuDevicePrimaryCtxSetFlags)(0, CU_CTX_SCHED_BLOCKING_SYNC), "choosing how to wait");
  CUcontext context;
  must(CU(cuDevicePrimaryCtxRetain)(&context, 0), "creating a context");
  must(CU(cuCtxSetCurrent)(context), "entering the context");
  if (mode == "free") return printFreeMemory(), 0;
  if (mode == "resident") stayResident(std::stoull(argv[2]), argv[3], argv[4]);
  if (mode == "standby") warmUp(argv[2]);
  bool isCued = mode == "cued" || mode == "standby";
  if (isCued) {
    endStep();
    waitForCue(argv[2], mode == "standby" ? 2 : 1);
  }
  std::string folder = argv[3];
  auto& trials = *new auto(readPlan(argv[2]));  // Outlives main, as the thread does.
  if (mode == "sanitized") std::thread(stopAtFlood, folder).detach();
  if (mode != "timed") keepSmallBufferPage();
  Allocations allocations(0);
  std::optional<Stopwatch> stopwatch;
  if (mode == "timed") stopwatch.emplace();
  for (auto& trial : trials) {
    current = &trial;
    try {
      Replay replay(trial, folder, allocations);
      if (stopwatch) replay.time(*stopwatch);
      else replay.run(false);
    } catch (const std::runtime_error& error) {
      report(folder, trial, "not-run", error.what());
    }
    // A sanitizer has to see each trial's buffers as new ones.
    if (!stopwatch) allocations.freeSpare();
    forgetPeriods(trial);
  }
  // The counters can go to the next profiler now. Ending the context and writing ncu's report do not need them.
  if (isCued) endStep();
} catch (const std::runtime_error& error) {
  fprintf(stderr, "%s\n", error.what());
  return 1;
}
