// Writes the trace: one JSON object a line, unbuffered, so that a crash loses nothing.
#pragma once
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>
#include <string>
#include <vector>

namespace warpgrade {

inline uint64_t mix(uint64_t x) {
  x = (x ^ (x >> 32)) * 0x9e3779b97f4a7c15ull;
  x = (x ^ (x >> 29)) * 0xbf58476d1ce4e5b9ull;
  return x ^ (x >> 32);
}

inline uint64_t digest(const void* from, size_t bytes) {
  uint64_t hash = mix(bytes);
  for (size_t at = 0; at < bytes; at += 8) {
    uint64_t word = 0;
    if (bytes - at >= 8) memcpy(&word, static_cast<const char*>(from) + at, 8);
    else memcpy(&word, static_cast<const char*>(from) + at, bytes - at);
    hash = mix(hash + word);
  }
  return hash;
}

inline std::string hex(const void* data, size_t bytes) {
  std::string text;
  for (size_t i = 0; i < bytes; i++) {
    unsigned char byte = static_cast<const unsigned char*>(data)[i];
    text += "0123456789abcdef"[byte >> 4];
    text += "0123456789abcdef"[byte & 15];
  }
  return text;
}

inline int create(const char* folder, const char* name) {
  if (!folder) return -1;
  return open((std::string(folder) + "/" + name).c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
}

inline bool append(int file, const void* data, size_t bytes) {
  for (size_t done = 0; done < bytes;) {
    ssize_t wrote = write(file, static_cast<const char*>(data) + done, bytes - done);
    if (wrote <= 0) return false;
    done += wrote;
  }
  return true;
}

// Strings are symbols and hex digits only, so nothing needs escaping.
class Json {
 public:
  Json& raw(const char* key, const std::string& value) {
    fields += (fields.empty() ? "\"" : ",\"") + std::string(key) + "\":" + value;
    return *this;
  }
  Json& number(const char* key, long long value) { return raw(key, std::to_string(value)); }
  Json& text(const char* key, const std::string& value) { return raw(key, "\"" + value + "\""); }
  Json& flag(const char* key, bool value) { return raw(key, value ? "true" : "false"); }
  Json& list(const char* key, const std::vector<std::string>& items) {
    std::string joined;
    for (auto& item : items) joined += (joined.empty() ? "" : ",") + item;
    return raw(key, "[" + joined + "]");
  }
  Json& append(const Json& more) {
    fields += "," + more.fields;
    return *this;
  }
  std::string str() const { return "{" + fields + "}"; }

 private:
  std::string fields;
};

// Enough about host data to tell all ones from varied input, and small values in full.
inline Json summarise(const void* data, size_t bytes) {
  auto* at = static_cast<const unsigned char*>(data);
  std::set<uint32_t> seen;
  size_t words = bytes / 4;
  for (size_t i = 0; i < std::min<size_t>(words, 512); i++) {
    uint32_t word;
    memcpy(&word, at + 4 * (words <= 512 ? i : mix(i + 1) % words), 4);
    seen.insert(word);
  }
  Json json;
  json.number("distinct", seen.size()).flag("zero", std::all_of(at, at + bytes, [](unsigned char b) { return !b; }));
  if (bytes <= 64) json.text("hex", hex(data, bytes));
  return json;
}

// The program's own frames on the stack, as addresses in its file, which are the same in every run.
struct Stack {
  std::vector<uintptr_t> frames;
  // An address in the function that the innermost of them called.
  void* callee = nullptr;

  struct Image {
    uintptr_t base = 0, start = UINTPTR_MAX, end = 0;
    bool holds(uintptr_t address) const { return address >= start && address < end; }
  };

  static const Image& program() {
    static const Image program = [] {
      Image image;
      dl_iterate_phdr([](dl_phdr_info* info, size_t, void* out) {
        auto& image = *static_cast<Image*>(out);
        image.base = info->dlpi_addr;
        for (auto* header = info->dlpi_phdr; header < info->dlpi_phdr + info->dlpi_phnum; header++) {
          if (header->p_type != PT_LOAD) continue;
          image.start = std::min<uintptr_t>(image.start, image.base + header->p_vaddr);
          image.end = std::max<uintptr_t>(image.end, image.base + header->p_vaddr + header->p_memsz);
        }
        return 1;
      }, &image);
      return image;
    }();
    return program;
  }

  static Stack here() {
    void* returns[64];
    Stack stack;
    for (int i = 0, depth = backtrace(returns, 64); i < depth; i++) {
      auto address = reinterpret_cast<uintptr_t>(returns[i]);
      // A return address belongs to the line after the call; the byte before it belongs to the call.
      if (program().holds(address)) stack.frames.push_back(address - program().base - 1);
      else if (stack.frames.empty()) stack.callee = returns[i];
    }
    return stack;
  }

  // 48 bits, so that it survives as a JSON number.
  uint64_t site(const char* call) const {
    uint64_t hash = 1;
    for (const char* c = call; *c; c++) hash = mix(hash + *c);
    for (uintptr_t frame : frames) hash = mix(hash + frame);
    return hash >> 16;
  }
};

class Trace {
 public:
  explicit Trace(const char* folder) : events(create(folder, "trace.jsonl")), frames(create(folder, "frames.txt")) {}

  bool on() const { return events >= 0; }

  void write(const Json& event) {
    std::string line = event.str() + "\n";
    if (on()) append(events, line.data(), line.size());
  }

  void describe(uint64_t site, const char* call, const Stack& stack, bool isInLibrary = false) {
    if (!on()) return;
    std::vector<std::string> addresses;
    for (uintptr_t frame : stack.frames) {
      addresses.push_back(std::to_string(frame));
      dprintf(frames, "%lx\n", frame);
    }
    write(Json().text("op", "site").number("site", site).text("call", call).list("frames", addresses).flag("library", isInLibrary));
  }

 private:
  int events, frames;
};

}  // namespace warpgrade
