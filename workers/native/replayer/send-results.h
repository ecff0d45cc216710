// Sends a resident replayer's files to the worker while the process lives, as lanes/gpu/resident/sent-files.ts reads them.
#pragma once
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <vector>

namespace warpgrade {

inline FILE* toWorker;

// Takes standard error for the files alone. A kernel's failed assertion prints a text of the student's choosing, so
// such messages go to standard output from here on, and what kernels print there is dropped.
inline void openChannelToWorker() {
  toWorker = fdopen(dup(STDERR_FILENO), "w");
  dup2(STDOUT_FILENO, STDERR_FILENO);
  if (!toWorker || !freopen("/dev/null", "w", stdout)) throw std::runtime_error("cannot open the channel to the worker");
}

inline void sendAndRemove(const std::filesystem::path& path) {
  std::vector<char> bytes(std::filesystem::file_size(path));
  std::ifstream(path, std::ios::binary).read(bytes.data(), bytes.size());
  fprintf(toWorker, "%s %zu\n", path.filename().c_str(), bytes.size());
  fwrite(bytes.data(), 1, bytes.size(), toWorker);
  std::filesystem::remove(path);
}

// A trial's report goes after its buffers, and tells the worker that the trial is whole.
inline void sendResults(const std::string& folder) {
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
  for (const char* extension : {".bin", ".json"}) {
    for (auto& file : files) {
      if (file.extension() == extension) sendAndRemove(file);
    }
  }
  fflush(toWorker);
}

}  // namespace warpgrade
