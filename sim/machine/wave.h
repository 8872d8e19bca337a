// A waveform made from state tables, so the models need no tracing code: runs without one pay
// nothing, and the RTL is built once. It shows registers and RAMs, not combinational nets.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "sim/machine/fst_file.h"
#include "sim/machine/state_table.h"

namespace sim {

class Wave {
 public:
  static constexpr unsigned MaxDepth = 256;  // Deeper RAMs are left out.

  // It ignores samples outside these cycles.
  Wave(const std::filesystem::path& path, std::uint64_t first_cycle, std::uint64_t last_cycle)
      : file_(path), first_cycle_(first_cycle), last_cycle_(last_cycle) {}

  // Before the first sample. The table must outlive the wave.
  void add(const std::string& scope, const StateTable& table);
  // A cycle shows as a nanosecond.
  void sample(std::uint64_t cycle);

 private:
  struct Trace {
    const StateVariable* variable;
    std::vector<FstFile::Signal> entries;
    std::vector<std::uint8_t> written;  // Empty before the first sample.
  };

  void move_to_scope(const std::vector<std::string>& scope);
  void write_changes(Trace& trace);

  FstFile file_;
  std::uint64_t first_cycle_;
  std::uint64_t last_cycle_;
  std::vector<std::string> scope_;
  std::vector<Trace> traces_;
};

}  // namespace sim
