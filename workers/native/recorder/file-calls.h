// Notes a data file that the program lacks, and opens a stand-in for it where the worker has provided some.
#pragma once
#include <cerrno>

#include "recorder.h"

namespace warpgrade {

// The driver looks for settings files of its own, and must not be given stand-ins for them.
inline bool isProgramOrItsStreams(void* caller) {
  Dl_info library{};
  return Stack::program().holds(uintptr_t(caller)) || (dladdr(caller, &library) && strstr(library.dli_fname, "libstdc++"));
}

inline FILE* openFile(decltype(&fopen) real, const char* path, const char* mode, void* caller) {
  FILE* file = real(path, mode);
  const char* folder = getenv("WARPGRADE_STAND_INS");
  if (file || errno != ENOENT || mode[0] != 'r' || !folder || !isProgramOrItsStreams(caller)) return file;
  Recorder::get().trace.write(Json().text("op", "missing-file"));
  const char* dot = strrchr(path, '.');
  std::string extension = dot && !strchr(dot, '/') ? dot + 1 : "none";
  for (std::string name : {extension, std::string(strchr(mode, 'b') ? "binary" : "text")}) {
    if (FILE* standIn = real((std::string(folder) + "/" + name).c_str(), "r")) return standIn;
  }
  errno = ENOENT;
  return nullptr;
}

}  // namespace warpgrade

extern "C" {

FILE* fopen(const char* path, const char* mode) {
  return warpgrade::openFile(REAL(fopen), path, mode, __builtin_return_address(0));
}

FILE* fopen64(const char* path, const char* mode) {
  return warpgrade::openFile(REAL(fopen64), path, mode, __builtin_return_address(0));
}

}  // extern "C"
