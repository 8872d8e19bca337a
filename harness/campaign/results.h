// All that a campaign's database holds. Any build of the same format version can read it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "harness/campaign/plan.h"
#include "harness/experiment/row.h"

namespace harness {

// All that decides a campaign's rows, by name. Only the same identity can resume it.
using Identity = std::map<std::string, std::string>;

// What a workload's golden run showed.
struct WorkloadProfile {
  std::uint64_t cycles = 0;
  // Faults are planted from the first to the last, both included.
  std::uint64_t first_cycle = 0;
  std::uint64_t last_cycle = 0;
  // As profiling left them.
  std::uint64_t high_os_instructions = 0;
  std::uint64_t loop_cycles = 0;
  std::uint64_t checkpoint_cycles = 0;

  [[nodiscard]] std::uint64_t exposed_cycles() const { return last_cycle - first_cycle + 1; }
  bool operator==(const WorkloadProfile&) const = default;
};

struct Results {
  Identity identity;
  std::uint64_t planned = 0;  // Of the plan's runs, those in this shard.
  std::vector<Row> rows;      // By id.
  Plan plan{};                // With its executables and input files.
  Shard shard{};
  std::uint64_t cores = 0;
  std::map<Structure, std::uint64_t> bits{};          // Of each planned structure, in one core.
  std::map<std::string, WorkloadProfile> profiles{};  // By name, of each workload that has a row.
};

// The ids in the shard that have no row, or one of an error.
[[nodiscard]] std::vector<std::uint64_t> unfinished_ids(const Results& results);

}  // namespace harness
