// One trial on the GPU.
#pragma once
#include <unistd.h>

#include <chrono>
#include <cstdlib>

#include "device-download.h"
#include "stopwatch.h"

namespace warpgrade {

class Replay {
 public:
  Replay(const Trial& trial, const std::string& folder, Allocations& allocations) : trial(trial), folder(folder), allocations(allocations) {}

  ~Replay() {
    allocations.takeAllBack();
    for (auto& [path, module] : modules) CU(cuModuleUnload)(module);
  }

  // Waits after each step, so that a fault is that step's. A sanitizer or a profiler must see the student's kernels only.
  void run(bool mayLaunchOwnKernels) {
    for (auto& buffer : trial.buffers) prepare(buffer, mayLaunchOwnKernels ? generateOnDevice : generateOnHost);
    if (mayLaunchOwnKernels) poisonSharedMemory();
    std::chrono::duration<double> running{0};
    must(CU(cuCtxSynchronize)(), "preparing the buffers");
    for (auto& step : trial.steps) {
      CUresult started = start(step, functionOf(step));
      auto since = std::chrono::steady_clock::now();
      waitOrAbandon();
      running += std::chrono::steady_clock::now() - since;
      if (started != CUDA_SUCCESS) return report(folder, trial, "launch-failed", nameOf(started));
    }
    auto outputs = saveOutputs(mayLaunchOwnKernels ? Comparison::onDevice : Comparison::onHost);
    report(folder, trial, "ok", "", outputs, ",\"gpuSeconds\":" + std::to_string(running.count()));
  }

  // Runs the steps once, one after another on our one stream. The outputs that are saved are those of this very run.
  void time(Stopwatch& stopwatch) {
    for (auto& buffer : trial.buffers) prepare(buffer, generateOnDevice);
    std::vector<CUfunction> functions;
    for (auto& step : trial.steps) functions.push_back(functionOf(step));
    must(CU(cuCtxSynchronize)(), "preparing the buffers");

    CUresult started = CUDA_SUCCESS;
    stopwatch.start();
    for (size_t i = 0; i < functions.size() && started == CUDA_SUCCESS; i++) started = start(trial.steps[i], functions[i]);
    stopwatch.stop();
    waitOrAbandon();
    if (started != CUDA_SUCCESS) return report(folder, trial, "launch-failed", nameOf(started));
    std::string time = ",\"nanoseconds\":" + std::to_string(stopwatch.nanoseconds());
    report(folder, trial, "ok", "", saveOutputs(trial.maySample ? Comparison::none : Comparison::onHost), time);
  }

 private:
  // Where an output is compared with what it held before.
  enum class Comparison { none, onHost, onDevice };

  const Trial& trial;
  const std::string& folder;
  Allocations& allocations;
  // Modules are loaded afresh for each trial, so that no `__device__` variable carries a result over.
  std::map<std::string, CUmodule> modules;
  std::vector<CUdeviceptr> starts;

  CUmodule load(const std::string& path) {
    if (!modules.count(path)) {
      CUmodule module;
      must(CU(cuModuleLoad)(&module, path.c_str()), "loading the module");
      modules[path] = module;
    }
    return modules[path];
  }

  CUdeviceptr address(const Pointer& pointer) const { return starts[pointer.buffer] + pointer.offset; }

  void prepare(const Buffer& buffer, Generator generate) {
    CUdeviceptr start;
    if (buffer.isSymbol()) {
      must(CU(cuModuleGetGlobal)(&start, nullptr, load(buffer.module), buffer.symbol.c_str()), "finding a symbol");
    } else {
      start = allocations.take(std::max<size_t>(buffer.bytes + 2 * buffer.padBytes, 1));
      // Only the padding is cleared, because initcheck has to find the buffer itself unwritten.
      for (size_t at : {size_t(0), buffer.padBytes + buffer.bytes}) {
        if (buffer.padBytes) must(CU(cuMemsetD8)(start + at, 0, buffer.padBytes), "clearing the padding");
      }
      start += buffer.padBytes;
    }
    starts.push_back(start);
    fill(buffer, start, generate);
  }

  // Null for a copy.
  CUfunction functionOf(const Step& step) {
    if (step.isCopy()) return nullptr;
    CUfunction function;
    must(CU(cuModuleGetFunction)(&function, load(step.module), step.kernel.c_str()), "finding the kernel");
    // Another step may launch the same kernel with less shared memory, and must not lower its limit.
    size_t sharedBytes = 0;
    for (auto& other : trial.steps) {
      if (other.module == step.module && other.kernel == step.kernel) sharedBytes = std::max(sharedBytes, other.sharedBytes);
    }
    if (sharedBytes) CU(cuFuncSetAttribute)(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, sharedBytes);
    return function;
  }

  CUresult start(const Step& step, CUfunction function) {
    if (step.isCopy()) return CU(cuMemcpyDtoD)(address(step.pointers[0]), address(step.pointers[1]), step.sharedBytes);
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

  // Waits for the whole context, whatever streams the kernels may have started work on.
  void waitOrAbandon() const {
    auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(trial.timeoutMs);
    // The pauses grow, so that a long kernel does not keep a core busy.
    for (unsigned pause = 50; CU(cuStreamQuery)(nullptr) == CUDA_ERROR_NOT_READY; pause = std::min(pause + 10, 2000u)) {
      if (std::chrono::steady_clock::now() > deadline) abandon("timeout", "");
      usleep(pause);
    }
    if (CUresult ended = CU(cuCtxSynchronize)()) abandon("crashed", nameOf(ended));
  }

  [[noreturn]] void abandon(const char* status, const std::string& error) const {
    report(folder, trial, status, error);
    // An ordinary exit would wait for the kernel.
    std::quick_exit(0);
  }

  std::vector<std::string> saveOutputs(Comparison comparison) const {
    std::vector<std::string> outputs;
    for (size_t i = 0; i < trial.buffers.size(); i++) {
      if (trial.buffers[i].windows.empty()) continue;
      auto read = [&](size_t at, void* into, size_t bytes) { must(CU(cuMemcpyDtoH)(into, starts[i] + at, bytes), "reading a buffer"); };
      if (comparison == Comparison::none) {
        outputs.push_back(downloadWindows(folder, trial, i, read));
      } else if (comparison == Comparison::onDevice && isForDeviceDownload(trial.buffers[i])) {
        outputs.push_back(downloadFromDevice(folder, trial, i, starts[i], allocations));
      } else {
        outputs.push_back(download(folder, trial, i, read));
      }
    }
    return outputs;
  }
};

}  // namespace warpgrade
