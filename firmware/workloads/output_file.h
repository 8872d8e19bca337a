// A file that a workload writes. Any failure ends the program.
#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <span>

#include "firmware/workloads/workload.h"

namespace workload {

class OutputFile {
 public:
  explicit OutputFile(const char* path) : path_(path), file_(std::fopen(path, "wb")) {
    check(file_ != nullptr);
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() { check(std::fclose(file_) == 0); }

  void print(const char* text) { check(std::fputs(text, file_) >= 0); }
  void print(const char* format, int width, int height) {
    check(std::fprintf(file_, format, width, height) >= 0);
  }

  template <class T>
  void write(std::span<T> items) {
    check(std::fwrite(items.data(), sizeof(T), items.size(), file_) == items.size());
  }

 private:
  void check(bool succeeded) const {
    if (!succeeded) fail(path_, std::strerror(errno));
  }

  const char* path_;
  std::FILE* file_;
};

}  // namespace workload
