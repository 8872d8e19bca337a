// Where in a program the faults that ended as SDCs first corrupted its state.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/campaign/results.h"

namespace harness {

struct SdcSource {
  std::string workload;
  std::string function;  // Or "(kernel)", or "(unknown)".
  std::string file;      // Empty, with line 0, where the executable has no debugging information.
  std::uint64_t line = 0;
  std::uint64_t count = 0;
  std::uint64_t first_id = 0;  // A run for `explain`.
};

// Both put the most frequent first.
[[nodiscard]] std::vector<SdcSource> sdcs_by_line(const Results& results);
[[nodiscard]] std::vector<SdcSource> by_function(std::vector<SdcSource> lines);

}  // namespace harness
