// Stands in for the header of this name in the CUDA samples: error checks and the choice of a device.
#pragma once
#include <cuda_runtime.h>
#include <stdint.h>

#include "helper_string.h"

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif

inline const char* _cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }

// Any status type will do, since every CUDA library uses zero for success.
template <class Status>
void exitOnCudaError(Status status, const char* what, const char* file, int line) {
  if (!status) return;
  fprintf(stderr, "CUDA error %d at %s:%d: %s\n", int(status), file, line, what);
  exit(EXIT_FAILURE);
}
#define checkCudaErrors(call) exitOnCudaError((call), #call, __FILE__, __LINE__)
#define getLastCudaError(message) exitOnCudaError(cudaGetLastError(), message, __FILE__, __LINE__)

inline void printLastCudaError(const char* message) {
  if (cudaError_t error = cudaGetLastError()) fprintf(stderr, "CUDA error %d: %s\n", int(error), message);
}

// A program sees one device, which is selected already.
inline int gpuGetMaxGflopsDeviceId() { return 0; }
inline int gpuDeviceInit(int) { return 0; }
inline int findCudaDevice(int, const char**) { return 0; }
inline bool checkCudaCapabilities(int, int) { return true; }

inline int _ConvertSMVer2Cores(int major, int minor) { return major == 7 || (major == 8 && minor == 0) ? 64 : 128; }
