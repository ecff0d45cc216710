// What the worker has read from the program's own device code. The file has a line for each kernel:
//
//   <symbol> <1 to skip its launches, or 0> <count> <offset of each pointer that it writes through>… <offset and size of each parameter>…
#pragma once
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace warpgrade {

struct Parameter {
  size_t offset, bytes;
};

struct KnownKernel {
  bool isSkipped = false;
  std::set<size_t> writesThrough;
  std::vector<Parameter> parameters;
};

using KernelTable = std::unordered_map<std::string, KnownKernel>;

inline KernelTable readKernelTable(const char* path) {
  KernelTable table;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string symbol;
    size_t written = 0;
    words >> symbol;
    KnownKernel& kernel = table[symbol];
    words >> kernel.isSkipped >> written;
    for (size_t offset; written-- > 0 && words >> offset;) kernel.writesThrough.insert(offset);
    for (Parameter parameter; words >> parameter.offset >> parameter.bytes;) kernel.parameters.push_back(parameter);
  }
  return table;
}

// A launch's arguments, laid out as the kernel reads them.
inline std::string pack(const std::vector<Parameter>& parameters, void** arguments) {
  std::string packed;
  for (auto& parameter : parameters) {
    packed.resize(parameter.offset);
    packed.append(static_cast<const char*>(*arguments++), parameter.bytes);
  }
  return packed;
}

}  // namespace warpgrade
