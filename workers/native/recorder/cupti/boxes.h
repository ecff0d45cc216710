// Reads the driver's descriptions of copies and fills.
#pragma once
#include "../driver-calls.h"
#include "nvidia-driver.h"

namespace warpgrade::cupti {

using driver::Rows;

template <class Address>
const char* at(Address address) {
  return reinterpret_cast<const char*>(address);
}

struct Copy {
  Rows to, from;
  cudaExtent extent;
  // One end is a CUDA array, which has no address and is read through textures.
  bool hasArray = false;

  template <class To, class From>
  static Copy linear(To to, From from, size_t bytes) {
    return {{at(to)}, {at(from)}, {bytes, 1, 1}};
  }

  template <class Box>
  static Copy ofPlane(const Box& box) {
    const char* to = box.dstMemoryType == CU_MEMORYTYPE_HOST ? at(box.dstHost) : at(box.dstDevice);
    const char* from = box.srcMemoryType == CU_MEMORYTYPE_HOST ? at(box.srcHost) : at(box.srcDevice);
    return {{to + box.dstY * box.dstPitch + box.dstXInBytes, box.dstPitch},
            {from + box.srcY * box.srcPitch + box.srcXInBytes, box.srcPitch},
            {box.WidthInBytes, box.Height, 1},
            box.dstMemoryType == CU_MEMORYTYPE_ARRAY || box.srcMemoryType == CU_MEMORYTYPE_ARRAY};
  }

  template <class Box>
  static Copy ofVolume(const Box& box) {
    Copy copy = ofPlane(box);
    copy.extent.depth = box.Depth;
    copy.to.slicePitch = box.dstPitch * box.dstHeight;
    copy.from.slicePitch = box.srcPitch * box.srcHeight;
    copy.to.start = driver::sliceOf(copy.to, box.dstZ);
    copy.from.start = driver::sliceOf(copy.from, box.srcZ);
    return copy;
  }

  cudaError_t record(const char* call, cudaError_t code, driver::Queue queue) const {
    if (!hasArray && !isUnknownDeviceMemory(to.start) && !isUnknownDeviceMemory(from.start)) return driver::copied(call, code, to, from, extent, queue);
    driver::unfollowed(call);
    return code;
  }
};

struct Fill {
  CUdeviceptr to;
  size_t pitch;
  unsigned value;
  size_t elementBytes, width, height;

  // A trace has a fill's value as one byte.
  cudaError_t record(const char* call, cudaError_t code, cudaStream_t stream) const {
    const unsigned byte = value & 255;
    bool isOneByte = true;
    for (size_t i = 1; i < elementBytes; i++) isOneByte &= (value >> 8 * i & 255) == byte;
    if (isOneByte) return driver::filled(call, code, {at(to), pitch}, byte, {width * elementBytes, height, 1}, stream);
    driver::unfollowed(call);
    return code;
  }
};

}  // namespace warpgrade::cupti
