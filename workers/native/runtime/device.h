// The modelled device, from the pairs that lanes/cpu/device-setting.ts writes.
#pragma once
#include <cuda_runtime_api.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <sstream>
#include <string>

namespace warpgrade::runtime {

// These figures affect no model. Programs divide by them to print a peak bandwidth, so they must not be zero.
constexpr int kClockKhz = 1'500'000, kMemoryClockKhz = 2'000'000, kMemoryBusBits = 4096;

// Empty when a figure is missing.
inline std::optional<cudaDeviceProp> describeDevice(const char* setting) {
  std::map<std::string, std::string> pairs;
  std::istringstream words(setting ?: "");
  for (std::string word; words >> word;) pairs[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  bool complete = true;
  auto figure = [&](const char* key) {
    complete &= pairs.count(key) > 0;
    return atoi(pairs[key].c_str());
  };

  cudaDeviceProp device{};
  std::string name = pairs["name"];
  std::replace(name.begin(), name.end(), '+', ' ');
  snprintf(device.name, sizeof device.name, "%s", name.c_str());
  device.major = figure("major");
  device.minor = figure("minor");
  device.multiProcessorCount = figure("multiprocessors");
  device.maxThreadsPerMultiProcessor = figure("threads");
  device.maxBlocksPerMultiProcessor = figure("blocks");
  device.regsPerBlock = device.regsPerMultiprocessor = figure("registers");
  device.sharedMemPerMultiprocessor = figure("sharedBytes");
  device.reservedSharedMemPerBlock = figure("reservedSharedBytes");
  device.sharedMemPerBlockOptin = device.sharedMemPerMultiprocessor - device.reservedSharedMemPerBlock;
  device.sharedMemPerBlock = 48 << 10;
  device.totalConstMem = 64 << 10;
  device.totalGlobalMem = size_t(16) << 30;
  device.l2CacheSize = 32 << 20;
  device.memoryBusWidth = kMemoryBusBits;
  device.memPitch = INT_MAX;
  device.textureAlignment = device.surfaceAlignment = 512;
  device.texturePitchAlignment = 32;
  device.warpSize = 32;
  device.maxThreadsPerBlock = device.maxThreadsDim[0] = device.maxThreadsDim[1] = 1024;
  device.maxThreadsDim[2] = 64;
  device.maxGridSize[0] = INT_MAX;
  device.maxGridSize[1] = device.maxGridSize[2] = 65535;
  device.asyncEngineCount = 2;
  device.canMapHostMemory = device.concurrentKernels = device.unifiedAddressing = device.managedMemory = 1;
  device.concurrentManagedAccess = device.streamPrioritiesSupported = device.cooperativeLaunch = 1;
  device.globalL1CacheSupported = device.localL1CacheSupported = device.computePreemptionSupported = 1;
  device.hostRegisterSupported = device.canUseHostPointerForRegisteredMem = device.memoryPoolsSupported = 1;
#if CUDART_VERSION < 13000
  device.clockRate = kClockKhz;
  device.memoryClockRate = kMemoryClockKhz;
  device.deviceOverlap = 1;
#endif
  return complete ? std::optional(device) : std::nullopt;
}

// An attribute that is not listed names a feature which this device lacks, and reads 0.
inline int attributeOf(const cudaDeviceProp& device, cudaDeviceAttr attribute) {
  switch (attribute) {
    case cudaDevAttrComputeCapabilityMajor: return device.major;
    case cudaDevAttrComputeCapabilityMinor: return device.minor;
    case cudaDevAttrMultiProcessorCount: return device.multiProcessorCount;
    case cudaDevAttrWarpSize: return device.warpSize;
    case cudaDevAttrMaxThreadsPerBlock: return device.maxThreadsPerBlock;
    case cudaDevAttrMaxBlockDimX: return device.maxThreadsDim[0];
    case cudaDevAttrMaxBlockDimY: return device.maxThreadsDim[1];
    case cudaDevAttrMaxBlockDimZ: return device.maxThreadsDim[2];
    case cudaDevAttrMaxGridDimX: return device.maxGridSize[0];
    case cudaDevAttrMaxGridDimY: return device.maxGridSize[1];
    case cudaDevAttrMaxGridDimZ: return device.maxGridSize[2];
    case cudaDevAttrMaxThreadsPerMultiProcessor: return device.maxThreadsPerMultiProcessor;
    case cudaDevAttrMaxBlocksPerMultiprocessor: return device.maxBlocksPerMultiProcessor;
    case cudaDevAttrMaxRegistersPerBlock: return device.regsPerBlock;
    case cudaDevAttrMaxRegistersPerMultiprocessor: return device.regsPerMultiprocessor;
    case cudaDevAttrMaxSharedMemoryPerBlock: return device.sharedMemPerBlock;
    case cudaDevAttrMaxSharedMemoryPerBlockOptin: return device.sharedMemPerBlockOptin;
    case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return device.sharedMemPerMultiprocessor;
    case cudaDevAttrReservedSharedMemoryPerBlock: return device.reservedSharedMemPerBlock;
    case cudaDevAttrTotalConstantMemory: return device.totalConstMem;
    case cudaDevAttrL2CacheSize: return device.l2CacheSize;
    case cudaDevAttrMaxPitch: return device.memPitch;
    case cudaDevAttrTextureAlignment: return device.textureAlignment;
    case cudaDevAttrTexturePitchAlignment: return device.texturePitchAlignment;
    case cudaDevAttrSurfaceAlignment: return device.surfaceAlignment;
    case cudaDevAttrAsyncEngineCount: return device.asyncEngineCount;
    case cudaDevAttrClockRate: return kClockKhz;
    case cudaDevAttrMemoryClockRate: return kMemoryClockKhz;
    case cudaDevAttrGlobalMemoryBusWidth: return kMemoryBusBits;
    case cudaDevAttrGpuOverlap:
    case cudaDevAttrCanMapHostMemory:
    case cudaDevAttrConcurrentKernels:
    case cudaDevAttrUnifiedAddressing:
    case cudaDevAttrManagedMemory:
    case cudaDevAttrConcurrentManagedAccess:
    case cudaDevAttrStreamPrioritiesSupported:
    case cudaDevAttrCooperativeLaunch:
    case cudaDevAttrGlobalL1CacheSupported:
    case cudaDevAttrLocalL1CacheSupported:
    case cudaDevAttrComputePreemptionSupported:
    case cudaDevAttrHostRegisterSupported:
    case cudaDevAttrCanUseHostPointerForRegisteredMem:
    case cudaDevAttrMemoryPoolsSupported: return 1;
    default: return 0;
  }
}

}  // namespace warpgrade::runtime
