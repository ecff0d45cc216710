// Launches a student's device code through the driver API. None of their host code is in this process.
//
//   gpu-replayer device                                   describe the GPU
//   gpu-replayer free                                     print the bytes that it has free
//   gpu-replayer plain|sanitized|profiled PLAN FOLDER     run the trials; only `plain` adds poison.cu
//   gpu-replayer cued PLAN FOLDER                         as `profiled`, on cue: see gpu/profiler/cued-replayer.ts
//   gpu-replayer standby PLAN FOLDER                      as `cued`, after a warm-up
//   gpu-replayer timed PLAN FOLDER                        run each once, then again and again under a clock
//
// A fault spoils the CUDA context, so the process ends at the first one and the worker starts another for the rest.
#include <cuda.h>
#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <map>
#include <thread>

#include "report.h"

using namespace warpgrade;

// The driver is loaded at run time, so that this file builds on a host that has none.
static void* driver = dlopen("libcuda.so.1", RTLD_NOW);
#define QUOTE(name) #name
#define CU(name) reinterpret_cast<decltype(&name)>(dlsym(driver, QUOTE(name)))

static std::string nameOf(CUresult result) {
  const char* name = nullptr;
  CU(cuGetErrorName)(result, &name);
  return name ? name : "CUDA_ERROR_UNKNOWN";
}

static void must(CUresult result, const char* what) {
  if (result != CUDA_SUCCESS) throw std::runtime_error(std::string(what) + ": " + nameOf(result));
}

static int attribute(CUdevice_attribute which) {
  int value;
  must(CU(cuDeviceGetAttribute)(&value, which, 0), "reading a device attribute");
  return value;
}

static void poisonSharedMemory() {
  static int bytes = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  static CUfunction function = [] {
    CUmodule module;
    CUfunction found;
    must(CU(cuModuleLoad)(&module, "/kernels/poison.cubin"), "loading our own kernel");
    must(CU(cuModuleGetFunction)(&found, module, "warpgrade_poison"), "finding our own kernel");
    must(CU(cuFuncSetAttribute)(found, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes), "sizing our own kernel");
    return found;
  }();
  int blocks = 4 * attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  unsigned words = bytes / 4;
  void* arguments[] = {&words};
  must(CU(cuLaunchKernel)(function, blocks, 1, 1, 256, 1, 1, bytes, nullptr, arguments, nullptr), "launching our own kernel");
}

class Replay {
 public:
  Replay(const Trial& trial, const std::string& folder) : trial(trial), folder(folder) {}

  ~Replay() {
    for (CUdeviceptr allocation : allocations) CU(cuMemFree)(allocation);
    for (auto& [path, module] : modules) CU(cuModuleUnload)(module);
  }

  void run(const std::string& mode) {
    for (auto& buffer : trial.buffers) prepare(buffer);
    if (mode == "plain") poisonSharedMemory();
    std::chrono::duration<double> running{0};
    must(CU(cuCtxSynchronize)(), "preparing the buffers");
    for (auto& step : trial.steps) {
      CUresult started = start(step);
      auto since = std::chrono::steady_clock::now();
      CUresult ended = wait();
      running += std::chrono::steady_clock::now() - since;
      if (ended == CUDA_ERROR_NOT_READY) abandon("timeout", "");
      if (ended != CUDA_SUCCESS) abandon("crashed", nameOf(ended));
      if (started != CUDA_SUCCESS) return report(folder, trial, "launch-failed", nameOf(started));
    }
    std::vector<std::string> outputs;
    for (size_t i = 0; i < trial.buffers.size(); i++) {
      if (trial.buffers[i].windows.empty()) continue;
      outputs.push_back(download(folder, trial, i, [&](size_t at, void* into, size_t bytes) {
        must(CU(cuMemcpyDtoH)(into, starts[i] + at, bytes), "reading a buffer");
      }));
    }
    std::string gpuSeconds = ",\"gpuSeconds\":" + std::to_string(running.count());
    report(folder, trial, "ok", "", outputs, mode == "timed" ? time() : gpuSeconds);
  }

 private:
  const Trial& trial;
  const std::string& folder;
  // Modules are loaded afresh for each trial, so that no `__device__` variable carries a result over.
  std::map<std::string, CUmodule> modules;
  std::vector<CUdeviceptr> allocations, starts;

  CUmodule load(const std::string& path) {
    if (!modules.count(path)) {
      CUmodule module;
      must(CU(cuModuleLoad)(&module, path.c_str()), "loading the module");
      modules[path] = module;
    }
    return modules[path];
  }

  CUdeviceptr address(const Pointer& pointer) const { return starts[pointer.buffer] + pointer.offset; }

  void prepare(const Buffer& buffer) {
    CUdeviceptr start;
    if (buffer.isSymbol()) {
      must(CU(cuModuleGetGlobal)(&start, nullptr, load(buffer.module), buffer.symbol.c_str()), "finding a symbol");
    } else {
      size_t total = std::max<size_t>(buffer.bytes + 2 * buffer.padBytes, 1);
      must(CU(cuMemAlloc)(&start, total), "allocating a buffer");
      allocations.push_back(start);
      // Only the padding is cleared, because initcheck has to find the buffer itself unwritten.
      for (size_t at : {size_t(0), buffer.padBytes + buffer.bytes}) {
        if (buffer.padBytes) must(CU(cuMemsetD8)(start + at, 0, buffer.padBytes), "clearing the padding");
      }
      start += buffer.padBytes;
    }
    starts.push_back(start);
    fill(buffer, start);
  }

  // The host makes at most one period of a buffer's data. The device repeats it, which takes milliseconds for gigabytes.
  static void fill(const Buffer& buffer, CUdeviceptr start) {
    size_t filled = buffer.filledBytes;
    if (buffer.restByte >= 0 && filled < buffer.bytes) {
      must(CU(cuMemsetD8)(start + filled, buffer.restByte, buffer.bytes - filled), "filling a buffer");
    }
    if (filled == 0) return;
    if (buffer.pattern == "byte") return must(CU(cuMemsetD8)(start, buffer.value, filled), "filling a buffer");
    size_t fromHost = buffer.repeats() ? buffer.periodBytes() : filled;
    Bytes piece(std::min(fromHost, kPiece));
    for (size_t at = 0; at < fromHost; at += kPiece) {
      size_t bytes = std::min(kPiece, fromHost - at);
      generateBytes(buffer, piece.data(), at, bytes);
      must(CU(cuMemcpyHtoD)(start + at, piece.data(), bytes), "filling a buffer");
    }
    for (size_t done = fromHost; done < filled; done *= 2) {
      must(CU(cuMemcpyDtoD)(start + done, start, std::min(done, filled - done)), "repeating a buffer's data");
    }
  }

  // Nanoseconds for each run after the warm-up. Overwriting twice the L2 cache empties it, and keeps the device busy
  // while the launch is queued, so that the host's share is not timed.
  std::string time() {
    constexpr int warmUps = 3, runs = 21;
    size_t bytes = 2 * size_t(attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE));
    CUdeviceptr filler;
    must(CU(cuMemAlloc)(&filler, bytes), "allocating a buffer");
    allocations.push_back(filler);
    static CUevent events[2];
    for (CUevent& event : events) if (!event) must(CU(cuEventCreate)(&event, 0), "creating an event");
    std::string times;
    float spentMs = 0;
    for (int run = -warmUps; run < runs && (run < 5 || spentMs < 1000); run++) {
      must(CU(cuMemsetD8Async)(filler, run, bytes, nullptr), "flushing the cache");
      CU(cuEventRecord)(events[0], nullptr);
      for (auto& step : trial.steps) must(start(step), "launching again");
      CU(cuEventRecord)(events[1], nullptr);
      if (CUresult ended = wait()) abandon(ended == CUDA_ERROR_NOT_READY ? "timeout" : "crashed", nameOf(ended));
      // The header maps this call to a version that only the newest drivers have, so it is looked up by name.
      auto elapsed = reinterpret_cast<CUresult (*)(float*, CUevent, CUevent)>(dlsym(driver, "cuEventElapsedTime"));
      float ms;
      must(elapsed(&ms, events[0], events[1]), "reading the clock");
      spentMs += ms;
      if (run >= 0) times += (run ? "," : "") + std::to_string(llround(ms * 1e6));
    }
    return ",\"times\":[" + times + "]";
  }

  CUresult start(const Step& step) {
    if (step.isCopy()) return CU(cuMemcpyDtoD)(address(step.pointers[0]), address(step.pointers[1]), step.sharedBytes);
    CUfunction function;
    must(CU(cuModuleGetFunction)(&function, load(step.module), step.kernel.c_str()), "finding the kernel");
    if (step.sharedBytes) CU(cuFuncSetAttribute)(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, step.sharedBytes);
    Bytes packed = step.parameters;
    for (auto& pointer : step.pointers) {
      CUdeviceptr value = address(pointer);
      memcpy(&packed[pointer.at], &value, sizeof value);
    }
    std::vector<void*> arguments;
    for (size_t offset : step.parameterOffsets) arguments.push_back(&packed[offset]);
    auto &g = step.grid, &b = step.block;
    if (step.cooperative) return CU(cuLaunchCooperativeKernel)(function, g[0], g[1], g[2], b[0], b[1], b[2], step.sharedBytes, nullptr, arguments.data());
    return CU(cuLaunchKernel)(function, g[0], g[1], g[2], b[0], b[1], b[2], step.sharedBytes, nullptr, arguments.data(), nullptr);
  }

  CUresult wait() const {
    auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(trial.timeoutMs);
    while (CU(cuStreamQuery)(nullptr) == CUDA_ERROR_NOT_READY) {
      if (std::chrono::steady_clock::now() > deadline) return CUDA_ERROR_NOT_READY;
      usleep(100);
    }
    return CU(cuCtxSynchronize)();
  }

  [[noreturn]] void abandon(const char* status, const std::string& error) const {
    report(folder, trial, status, error);
    _exit(0);
  }
};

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
  fputs("waiting\n", stderr);
  std::string cue = plan.substr(0, plan.rfind('/')) + "/cue";
  for (struct stat file; stat(cue.c_str(), &file) != 0 || file.st_size < number;) usleep(2000);
}

// ncu sets its metrics up at the first launch that it sees, which takes as long as measuring four more.
static void warmUp(const std::string& plan) {
  waitForCue(plan, 1);
  poisonSharedMemory();
  must(CU(cuCtxSynchronize)(), "warming up");
  waitForCue(plan, 2);
}

int main(int, char** argv) try {
  if (!driver) throw std::runtime_error("no NVIDIA driver: libcuda.so.1 was not found");
  must(CU(cuInit)(0), "starting the driver");
  std::string mode = argv[1];
  if (mode == "device") return describeDevice(), 0;
  CUcontext context;
  must(CU(cuDevicePrimaryCtxRetain)(&context, 0), "creating a context");
  must(CU(cuCtxSetCurrent)(context), "entering the context");
  if (mode == "free") return printFreeMemory(), 0;
  if (mode == "cued") waitForCue(argv[2], 1);
  if (mode == "standby") warmUp(argv[2]);
  std::string folder = argv[3];
  auto& trials = *new auto(readPlan(argv[2]));  // Outlives main, as the thread does.
  if (mode == "sanitized") std::thread(stopAtFlood, folder).detach();
  for (auto& trial : trials) {
    current = &trial;
    try {
      Replay(trial, folder).run(mode);
    } catch (const std::runtime_error& error) {
      report(folder, trial, "not-run", error.what());
    }
    forgetPeriods(trial);
  }
  // The counters can go to the next profiler now. Ending the context and writing ncu's report do not need them.
  if (mode == "cued" || mode == "standby") fputs("waiting\n", stderr);
} catch (const std::runtime_error& error) {
  fprintf(stderr, "%s\n", error.what());
  return 1;
}
