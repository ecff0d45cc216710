// What a driver tells the recorder about the work that reaches it. On a GPU these are called from CUPTI's callbacks, and
// on the cpu lane by the stand-in runtime. Work that belongs to a runtime call which is being recorded is ignored.
//
// `call` names the driver's function, and `code` is its result. Each returns the code that the program should be given,
// which differs only in an experiment on its error checks.
#pragma once
#include <cuda_runtime_api.h>

#include <functional>
#include <string>

namespace warpgrade::driver {

enum class Memory { device, managed, pinned };

// A box of rows in memory. A plain array is one row.
struct Rows {
  const void* start;
  size_t pitch = 0, slicePitch = 0;
};

struct Queue {
  cudaStream_t stream = nullptr;
  // The call returns before its work is done.
  bool isAsync = false;
};

struct Launch {
  std::string kernel;
  dim3 grid, block;
  size_t sharedBytes;
  cudaStream_t stream;
  bool isCooperative;
  // The arguments, laid out as the kernel reads them.
  std::string parameters;
};

cudaError_t allocated(const char* call, cudaError_t code, Memory kind, const void* pointer, size_t bytes);
cudaError_t copied(const char* call, cudaError_t code, Rows to, Rows from, cudaExtent extent, Queue queue);
cudaError_t filled(const char* call, cudaError_t code, Rows to, int value, cudaExtent extent, cudaStream_t stream);
cudaError_t recorded(const char* call, cudaError_t code, cudaEvent_t event, cudaStream_t stream);
// `start` makes the launch, so that the memory which it finds can be seen first.
cudaError_t launching(const char* call, const Launch& launch, const std::function<cudaError_t()>& start);
// The call moves or orders data in a way that a trace cannot describe.
void unfollowed(const char* call);

}  // namespace warpgrade::driver
