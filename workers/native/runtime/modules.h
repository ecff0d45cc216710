// The device code that the program registers at start-up, and its counterparts in the engine's images.
#pragma once
#include <algorithm>
#include <list>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "../engine/engine.h"

namespace warpgrade::runtime {

// One fat binary: the device code of a source file, or of a device link.
struct Module {
  std::vector<std::string> names;
};

struct Function {
  const Module* module;
  std::string symbol;
  // Null if the kernel or variable is in no image.
  const cpu::Kernel* kernel = nullptr;
  std::optional<size_t> dynamicSharedLimit;
  int carveout = -1;
};

struct Variable {
  const Module* module;
  std::string name;
  size_t bytes;
  // Where host code looks for the address of a `__managed__` variable; null for other variables.
  void** managedAddress = nullptr;
};

class Images {
 public:
  Images(const std::string& paths, const std::list<Module>& modules, cpu::Memory& memory) {
    std::istringstream list(paths);
    for (std::string path; std::getline(list, path, ':');) {
      try {
        if (!path.empty()) images.emplace_back(path, memory);
      } catch (const std::runtime_error&) {
        // An image that cannot be read is skipped, and its kernels are reported as unsupported if they are launched.
      }
    }
    for (auto& module : modules) pair(module);
  }

  const cpu::Kernel* kernel(const Function& function) const { return find(function.module, &cpu::Image::kernel, function.symbol); }
  cpu::Region* variable(const Variable& variable) const { return find(variable.module, &cpu::Image::variable, variable.name); }

 private:
  std::list<cpu::Image> images;
  std::map<const Module*, const cpu::Image*> own;

  // Two source files may each have a `mask` or a static `kernel`, so a module looks first in the image most like it.
  void pair(const Module& module) {
    std::pair<long, bool> best{0, true};
    for (auto& image : images) {
      long shared = std::count_if(module.names.begin(), module.names.end(), [&](auto& name) { return image.kernel(name) || image.variable(name); });
      bool free = std::none_of(own.begin(), own.end(), [&](auto& entry) { return entry.second == &image; });
      if (std::pair(shared, free) <= best) continue;
      best = {shared, free};
      own[&module] = &image;
    }
  }

  template <class Found>
  Found* find(const Module* module, Found* (cpu::Image::*lookUp)(const std::string&) const, const std::string& name) const {
    Found* found = own.count(module) ? (own.at(module)->*lookUp)(name) : nullptr;
    for (auto image = images.begin(); !found && image != images.end(); ++image) found = (*image.*lookUp)(name);
    return found;
  }
};

}  // namespace warpgrade::runtime
