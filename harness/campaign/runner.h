// Runs a campaign's faults on several threads. A row depends on its fault alone, so the rows are
// the same for any number of threads and in any order.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "harness/experiment/golden_run.h"
#include "harness/experiment/output_rules.h"
#include "harness/experiment/row.h"

namespace harness {

struct PlannedRun {
  std::uint64_t id = 0;
  Fault fault;
};

struct Execution {
  unsigned threads = 1;
  bool shortcuts = true;
};

// Calls `finished` once for each of `runs`, from one thread at a time. A run in which the tool
// fails twice gives a row with the outcome `error`. The rows' workload and phase are for the caller
// to fill in, and an exception from `finished` ends the campaign. Returns how many cycles were
// simulated with a fault.
std::uint64_t run_campaign(const GoldenRun& golden, std::span<const PlannedRun> runs,
                           const OutputRules& rules, const Execution& execution,
                           const std::function<void(const Row&)>& finished);

// How many threads this process may run at once.
[[nodiscard]] unsigned host_cores();

}  // namespace harness
