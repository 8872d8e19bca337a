// Writes an FST waveform with the library that Verilator ships, which differs between versions.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

namespace sim {

class FstFile {
 public:
  using Signal = std::uint32_t;

  // Time is in nanoseconds. Throws std::invalid_argument if the file cannot be written.
  explicit FstFile(const std::filesystem::path& path);
  ~FstFile();

  void enter_scope(const std::string& name);
  void leave_scope();
  Signal declare(const std::string& name, unsigned width);

  void advance_to(std::uint64_t time);
  void change(Signal signal, const std::string& binary_digits);

 private:
  struct Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace sim
