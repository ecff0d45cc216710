// Runs trials on the CPU engine.
//
//   cpu-replayer none|memcheck|racecheck|initcheck|synccheck|blocks|unset-shared|counters BUDGET PLAN FOLDER
//
// BUDGET is warp instructions for each trial.
#include <chrono>
#include <cstdio>

#include "../engine/engine.h"
#include "report.h"

using namespace warpgrade;

static const std::map<std::string, cpu::Check> kChecks = {
    {"none", cpu::Check::none},           {"memcheck", cpu::Check::memory},    {"racecheck", cpu::Check::races},
    {"initcheck", cpu::Check::initialisation}, {"synccheck", cpu::Check::barriers}, {"blocks", cpu::Check::blocks},
    {"unset-shared", cpu::Check::unsetShared}, {"counters", cpu::Check::counters}};

// About a second's work. A trial that may be sampled is run whole only if it takes no more.
constexpr uint64_t kSampledBudget = 30'000'000;

static const char* kAccesses[] = {"global-load", "global-store", "shared-load", "shared-store"};

// The status and error that the GPU replayer reports for the same event.
static std::pair<std::string, std::string> outcomeOf(const cpu::Result& result) {
  switch (result.status) {
    case cpu::Status::ok: return {"ok", ""};
    case cpu::Status::invalidConfiguration: return {"launch-failed", "CUDA_ERROR_INVALID_VALUE"};
    case cpu::Status::outOfResources: return {"launch-failed", "CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES"};
    case cpu::Status::illegalAddress: return {"crashed", "CUDA_ERROR_ILLEGAL_ADDRESS"};
    case cpu::Status::misalignedAddress: return {"crashed", "CUDA_ERROR_MISALIGNED_ADDRESS"};
    case cpu::Status::assertion: return {"crashed", "CUDA_ERROR_ASSERT"};
    case cpu::Status::trap: return {"crashed", "CUDA_ERROR_LAUNCH_FAILED"};
    case cpu::Status::endless: return {"timeout", ""};
    case cpu::Status::overBudget: return {"too-large", ""};
    default: return {"not-run", result.detail};
  }
}

class Replay {
 public:
  Replay(const Trial& trial, cpu::Check check, uint64_t budget) : trial(trial), check(check), budget(budget) {}

  void run(const std::string& folder) {
    for (auto& buffer : trial.buffers) prepare(buffer);
    auto started = std::chrono::steady_clock::now();
    cpu::Result result;
    for (size_t i = 0; i < trial.steps.size() && result.status == cpu::Status::ok; i++) {
      if (trial.steps[i].isCopy()) copy(trial.steps[i]);
      else describe(result = launch(trial.steps[i]));
    }
    std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - started;
    // A sample of a single launch's blocks still gives elements worth comparing, but a later pass needs every block.
    bool partial = result.status == cpu::Status::overBudget && result.blocksRun > 0 && trial.steps.size() == 1;
    auto [status, error] = outcomeOf(partial ? cpu::Result{} : result);
    std::vector<std::string> outputs;
    for (size_t i = 0; status == "ok" && i < trial.buffers.size(); i++) {
      if (trial.buffers[i].windows.empty()) continue;
      outputs.push_back(download(folder, trial, i, [&](size_t at, void* into, size_t bytes) { memcpy(into, data({0, i, at}), bytes); }));
    }
    std::ostringstream more;
    more << ",\"partial\":" << (partial ? "true" : "false") << ",\"blocksRun\":" << result.blocksRun << ",\"seconds\":" << seconds.count()
         << ",\"hazards\":[" << hazards.str() << "],\"traffic\":[" << traffic.str() << "]";
    report(folder, trial, status, error, outputs, more.str());
  }

 private:
  const Trial& trial;
  cpu::Check check;
  uint64_t budget;
  cpu::Memory memory;
  std::map<std::string, cpu::Image> images;
  std::vector<cpu::Region*> regions;
  std::ostringstream hazards, traffic;

  const cpu::Image& load(const std::string& path) { return images.try_emplace(path, path, memory).first->second; }

  size_t offsetOf(const Pointer& pointer) const {
    const Buffer& buffer = trial.buffers[pointer.buffer];
    return (buffer.isSymbol() ? 0 : buffer.padBytes) + pointer.offset;
  }

  unsigned char* data(const Pointer& pointer) const { return regions[pointer.buffer]->data + offsetOf(pointer); }

  void prepare(const Buffer& buffer) {
    cpu::Region* region = buffer.isSymbol() ? load(buffer.module).variable(buffer.symbol) : memory.allocate(buffer.bytes + 2 * buffer.padBytes);
    if (!region || region->bytes < buffer.bytes) throw std::runtime_error("a buffer could not be set up");
    regions.push_back(region);
    Pointer start{0, regions.size() - 1, 0};
    initial(buffer, data(start), 0, buffer.restByte < 0 ? buffer.filledBytes : buffer.bytes);
    if (check != cpu::Check::initialisation || buffer.restByte >= 0 || buffer.isSymbol()) return;
    region->written.assign(buffer.padBytes + buffer.bytes, 0);
    std::fill_n(region->written.begin(), buffer.padBytes + buffer.filledBytes, 1);
  }

  void copy(const Step& step) {
    memmove(data(step.pointers[0]), data(step.pointers[1]), step.sharedBytes);
    regions[step.pointers[0].buffer]->written.clear();
  }

  cpu::Result launch(const Step& step) {
    const cpu::Kernel* kernel = load(step.module).kernel(step.kernel);
    if (!kernel) throw std::runtime_error("the kernel is not in its module");
    auto &g = step.grid, &b = step.block;
    cpu::Launch launch{{g[0], g[1], g[2]}, {b[0], b[1], b[2]}, step.sharedBytes, step.parameters, budget, check, true};
    for (auto& pointer : step.pointers) {
      uint64_t address = regions[pointer.buffer]->address + offsetOf(pointer);
      if (pointer.at + sizeof address <= launch.parameters.size()) memcpy(&launch.parameters[pointer.at], &address, sizeof address);
    }
    cpu::Result result = cpu::run(*kernel, launch, memory);
    budget -= std::min(budget, result.instructions);
    return result;
  }

  void describe(const cpu::Result& result) {
    for (auto& hazard : result.hazards) {
      hazards << (hazards.tellp() > 0 ? "," : "") << "{\"kind\":\"" << hazard.kind << "\",\"line\":" << hazard.line
              << ",\"otherLine\":" << hazard.otherLine << "}";
    }
    for (auto& [key, counts] : result.traffic) {
      traffic << (traffic.tellp() > 0 ? "," : "") << "{\"line\":" << key.first << ",\"access\":\"" << kAccesses[int(key.second)] << "\",\"requests\":" << counts.requests
              << ",\"lanes\":" << counts.lanes << ",\"bytes\":" << counts.bytes << ",\"transactions\":" << counts.sectors
              << ",\"fewestTransactions\":" << counts.fewestSectors << "}";
    }
  }
};

int main(int, char** argv) try {
  // A kernel's printf is of no interest here, and may be endless.
  if (!freopen("/dev/null", "w", stdout)) return 1;
  uint64_t budget = std::stoull(argv[2]);
  for (auto& trial : readPlan(argv[3])) {
    try {
      Replay(trial, kChecks.at(argv[1]), trial.maySample ? std::min(budget, kSampledBudget) : budget).run(argv[4]);
    } catch (const std::runtime_error& error) {
      report(argv[4], trial, "not-run", error.what());
    }
    forgetPeriods(trial);
  }
} catch (const std::runtime_error& error) {
  fprintf(stderr, "%s\n", error.what());
  return 1;
}
