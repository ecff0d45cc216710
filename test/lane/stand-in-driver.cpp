// The part of the CUDA driver that the replayer needs, on the host's memory. A kernel is a host function that runs as one
// thread: those of data.cu and timing.cu, and the few below.
#include <cuda.h>
#include <cuda_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <string>
#include <utility>

static const struct {
  unsigned x;
} blockIdx{0}, threadIdx{0}, blockDim{1}, gridDim{1};
static long long clock64() { return 0; }

using Count = unsigned long long;
static void atomicAdd(Count* total, Count value) { *total += value; }
static void atomicMin(Count* total, Count value) { *total = std::min(*total, value); }
static void atomicMax(Count* total, Count value) { *total = std::max(*total, value); }

#include "/native/replayer/data.cu"
#include "/native/replayer/timing.cu"

// Only `addOnce` takes time, at one microsecond a launch.
static float milliseconds;
static bool hasFaulted, isEndless;
// This stands for a `__device__` variable, which loading a module sets afresh.
static int launchesSinceLoad;

static void addOnce(const float* a, const float* b, float* c, int n) {
  milliseconds += 0.001f;
  if (launchesSinceLoad++ > 0) return;
  for (int i = 0; i < n; i++) c[i] += a[i] + b[i];
}

using Kernel = std::function<void(void**)>;

template <class... Parameters, size_t... at>
static void call(void (*function)(Parameters...), void** arguments, std::index_sequence<at...>) {
  function(*static_cast<Parameters*>(arguments[at])...);
}

template <class... Parameters>
static Kernel kernelOf(void (*function)(Parameters...)) {
  return [=](void** arguments) { call(function, arguments, std::index_sequence_for<Parameters...>()); };
}

#define KERNEL(name) {#name, kernelOf(name)}
static std::map<std::string, Kernel> kernels = {
    KERNEL(generate_f16), KERNEL(generate_bf16), KERNEL(generate_f32), KERNEL(generate_f64), KERNEL(generate_i8),
    KERNEL(generate_u8),  KERNEL(generate_i16),  KERNEL(generate_u16), KERNEL(generate_i32), KERNEL(generate_u32),
    KERNEL(generate_i64), KERNEL(generate_u64),  KERNEL(evict_cache),  KERNEL(addOnce),      KERNEL(gather),
    KERNEL(count_changes_1), KERNEL(count_changes_2), KERNEL(count_changes_4), KERNEL(count_changes_8),
    {"keep_busy", [](void**) {}},
    {"warpgrade_poison", [](void**) {}},
    {"fault", [](void**) { hasFaulted = true; }},
    {"endless", [](void**) { isEndless = true; }},
    // The driver prints a failed assertion's text, which a kernel can make look like a trial's report.
    {"forge", [](void**) { fputs("0.json 39\n{\"status\":\"ok\",\"error\":\"\",\"outputs\":[]}", stderr), hasFaulted = true; }}};

#define WORKS(...) { __VA_ARGS__; return CUDA_SUCCESS; }

CUresult cuInit(unsigned) WORKS()
CUresult cuGetErrorName(CUresult error, const char** name) WORKS(*name = error == CUDA_ERROR_NOT_FOUND ? "NOT_FOUND" : "FAULT")
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute, CUdevice) WORKS(*value = 64)
CUresult cuDevicePrimaryCtxRetain(CUcontext*, CUdevice) WORKS()
CUresult cuDevicePrimaryCtxSetFlags(CUdevice, unsigned) WORKS()
CUresult cuCtxSetCurrent(CUcontext) WORKS()
CUresult cuCtxSynchronize() { return hasFaulted ? CUDA_ERROR_ILLEGAL_ADDRESS : CUDA_SUCCESS; }
CUresult cuStreamQuery(CUstream) { return isEndless ? CUDA_ERROR_NOT_READY : CUDA_SUCCESS; }
// Fresh device memory holds anything.
CUresult cuMemAlloc(CUdeviceptr* start, size_t bytes) WORKS(*start = CUdeviceptr(memset(malloc(bytes), 0x5a, bytes)))
CUresult cuMemFree(CUdeviceptr start) WORKS(free((void*)start))
CUresult cuMemsetD8(CUdeviceptr start, unsigned char value, size_t bytes) WORKS(memset((void*)start, value, bytes))
CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) WORKS(memcpy((void*)to, from, bytes))
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) WORKS(memcpy(to, (void*)from, bytes))
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) WORKS(memcpy((void*)to, (void*)from, bytes))

CUresult cuModuleLoad(CUmodule* module, const char*) WORKS(*module = CUmodule(&kernels), launchesSinceLoad = 0)
CUresult cuModuleUnload(CUmodule) WORKS()
CUresult cuModuleGetFunction(CUfunction* function, CUmodule, const char* name) {
  if (!kernels.count(name)) return CUDA_ERROR_NOT_FOUND;
  WORKS(*function = CUfunction(&kernels[name]))
}
CUresult cuFuncSetAttribute(CUfunction, CUfunction_attribute, int) WORKS()
CUresult cuLaunchKernel(CUfunction function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream,
                        void** arguments, void**) WORKS((*(Kernel*)function)(arguments))

CUresult cuEventCreate(CUevent* event, unsigned) WORKS(*event = CUevent(new float))
CUresult cuEventRecord(CUevent event, CUstream) WORKS(*(float*)event = milliseconds)
#undef cuEventElapsedTime
extern "C" CUresult cuEventElapsedTime(float* elapsed, CUevent start, CUevent end) WORKS(*elapsed = *(float*)end - *(float*)start)
