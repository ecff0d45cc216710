// The stand-in's state, and the path that every call takes.
#pragma once
#include <signal.h>

#include <mutex>
#include <utility>

#include "../driver-events.h"
#include "allocations.h"
#include "device.h"
#include "lane-notes.h"
#include "modules.h"
#include "repeats.h"

namespace warpgrade::runtime {

struct Stream {
  unsigned flags;
  int priority;
};

struct Event {
  unsigned flags;
  std::optional<std::chrono::nanoseconds> recordedAt;
};

// All that cudaDeviceReset discards.
struct Context {
  Allocations allocations;
  std::optional<Images> images;
  // Keyed by the host-side symbol with which the program names the variable.
  std::map<const void*, cpu::Region*> variables;
  std::map<cudaStream_t, Stream> streams;
  std::map<cudaEvent_t, Event> events;
  std::map<cudaLimit, size_t> limits{{cudaLimitStackSize, 1024}, {cudaLimitPrintfFifoSize, 1 << 20}, {cudaLimitMallocHeapSize, 8 << 20}};
  Repeats repeats;
  uint64_t launches = 0;

  bool has(cudaStream_t stream) const {
    return !stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread || streams.count(stream);
  }
};

inline thread_local cudaError_t lastError = cudaSuccess;

struct Runtime {
  std::recursive_mutex lock;
  std::optional<cudaDeviceProp> device = describeDevice(getenv("WARPGRADE_DEVICE"));
  std::string imagePaths = getenv("WARPGRADE_IMAGES") ?: "";
  uint64_t budget = getenv("WARPGRADE_BUDGET") ? strtoull(getenv("WARPGRADE_BUDGET"), nullptr, 10) : UINT64_MAX;
  LaneNotes notes;

  std::list<Module> modules;
  std::map<const void*, Function> functions;
  std::map<const void*, Variable> variables;
  std::unique_ptr<Context> context = std::make_unique<Context>();
  unsigned deviceFlags = cudaDeviceMapHost;
  cudaFuncCache cacheConfig = cudaFuncCachePreferNone;

  // On a GPU a launch returns before its kernel ends, so the kernel's fault is held here for the next call to report.
  cudaError_t pendingFault = cudaSuccess;
  bool hung = false;
  cudaError_t stickyFault = cudaSuccess;

  // Never destroyed: static destructors of the program still free device memory.
  static Runtime& get() {
    static Runtime& runtime = *new Runtime;
    return runtime;
  }

  // Handles are never reused, so that a destroyed one is told from a live one.
  template <class Handle>
  Handle newHandle() {
    return reinterpret_cast<Handle>(handles += 16);
  }

  // Images are read at the first need, when every module has been registered.
  const Images& images() {
    if (!context->images) context->images.emplace(imagePaths, modules, context->allocations.memory);
    for (auto& [host, variable] : variables) {
      if (!context->variables.count(host)) place(host, variable);
    }
    return *context->images;
  }

  Function* function(const void* host) {
    auto found = functions.find(host);
    if (found == functions.end()) return nullptr;
    found->second.kernel = images().kernel(found->second);
    return &found->second;
  }

  cpu::Region* variable(const void* host) {
    images();
    if (context->variables.count(host)) return context->variables[host];
    // Host code names a `__managed__` variable by its real address.
    const Allocation* managed = context->allocations.startingAt(host);
    return managed && managed->kind == Kind::managedVariable ? managed->region : nullptr;
  }

  // Ends the program as the recorder's watchdog does when a call waits for an endless kernel.
  void stopIfHung() const {
    if (!hung) return;
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    signal(SIGALRM, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &alarm, nullptr);
    raise(SIGALRM);
  }

 private:
  uintptr_t handles = 0x1000;

  void place(const void* host, const Variable& variable) {
    Allocations& allocations = context->allocations;
    // A variable that is in no image is used by no kernel, though the host may still copy to it.
    cpu::Region* region = context->images->variable(variable) ?: allocations.memory.allocate(variable.bytes);
    if (!region) return;
    if (variable.managedAddress && region->address != uint64_t(region->data)) region = allocations.memory.adopt(region->data, region->bytes);
    void* address = allocations.add(region, variable.managedAddress ? Kind::managedVariable : Kind::variable);
    if (variable.managedAddress) *variable.managedAddress = address;
    context->variables[host] = region;
  }
};

// For calls that need no working context, and so still answer after a kernel has faulted.
template <class Body>
cudaError_t query(Body body) {
  Runtime& runtime = Runtime::get();
  std::lock_guard guard(runtime.lock);
  cudaError_t code = runtime.device ? body(runtime) : cudaErrorNoDevice;
  if (code != cudaSuccess) lastError = code;
  return code;
}

template <class Body>
cudaError_t call(Body body) {
  return query([&](Runtime& runtime) -> cudaError_t {
    runtime.stopIfHung();
    runtime.stickyFault = runtime.pendingFault;
    return runtime.stickyFault ?: body(runtime);
  });
}

template <class Body>
cudaError_t callOn(cudaStream_t stream, Body body) {
  return call([&](Runtime& runtime) -> cudaError_t { return runtime.context->has(stream) ? body(runtime) : cudaErrorInvalidResourceHandle; });
}

inline cudaError_t succeed(Runtime&) { return cudaSuccess; }

inline cudaError_t validIf(bool valid) { return valid ? cudaSuccess : cudaErrorInvalidValue; }

template <class Out, class Value>
cudaError_t answer(Out* out, const Value& value) {
  if (out) *out = value;
  return validIf(out);
}

// Answers a call that the stand-in cannot serve.
inline cudaError_t lack(const char* function) {
  driver::unfollowed(function);
  return query([&](Runtime& runtime) {
    runtime.notes.unsupported("-", function);
    return cudaErrorNotSupported;
  });
}

}  // namespace warpgrade::runtime

// The exported functions have C linkage and global names. They never call each other: the recorder would see it.
using namespace warpgrade::runtime;

// The names under which code built for per-thread default streams calls a function.
#define ALSO(name, suffix) asm(".globl " #name #suffix "\n.set " #name #suffix ", " #name)
