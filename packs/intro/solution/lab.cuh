// What the three programs share: checked calls, device arrays and the comparison with the CPU.
#pragma once
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                                \
  do {                                                                             \
    cudaError_t status = (call);                                                   \
    if (status != cudaSuccess) {                                                   \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
      exit(1);                                                                     \
    }                                                                              \
  } while (0)

constexpr int kThreads = 256;

inline int blocksFor(int count, int each = kThreads) { return (count + each - 1) / each; }

// Whole numbers from 0 to just under `limit`.
template <class T> std::vector<T> randomValues(int count, int limit) {
  std::vector<T> values(count);
  for (T& value : values) value = T(rand() % limit);
  return values;
}

// A copy of a host array on the device.
template <class T> struct OnDevice {
  T* data;
  size_t count;

  explicit OnDevice(const std::vector<T>& host) : count(host.size()) {
    CHECK(cudaMalloc(&data, count * sizeof(T)));
    CHECK(cudaMemcpy(data, host.data(), count * sizeof(T), cudaMemcpyHostToDevice));
  }
  ~OnDevice() { CHECK(cudaFree(data)); }

  std::vector<T> fetch() const {
    std::vector<T> host(count);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(host.data(), data, count * sizeof(T), cudaMemcpyDeviceToHost));
    return host;
  }
};

template <class T> void expectEqual(const char* task, const std::vector<T>& got, const std::vector<T>& expected) {
  for (size_t i = 0; i < expected.size(); i++) {
    if (std::fabs(double(got[i]) - expected[i]) <= 1e-5 * std::fabs(double(expected[i]))) continue;
    printf("%s: FAILED at element %zu\n", task, i);
    exit(1);
  }
  printf("%s: OK\n", task);
}
