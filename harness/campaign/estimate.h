// What a workload's runs will cost, worked out from a trial of the first few.
#pragma once

#include <cstdint>
#include <span>

#include "harness/campaign/plan.h"
#include "harness/campaign/runner.h"

namespace harness {

struct Estimate {
  std::uint64_t runs = 0;
  std::uint64_t trial_runs = 0;
  std::uint64_t golden_cycles = 0;
  // Of CPU time. The golden run and its snapshots use one core, whatever the count of workers.
  double setup_seconds = 0;
  double run_seconds = 0;  // All runs together.
  std::uint64_t row_bytes = 0;
  std::uint64_t scratch_bytes = 0;  // In TMPDIR, until the workload is done.
};

// `ids` are the workload's own, and at least one.
[[nodiscard]] Estimate estimate(const Plan& plan, const Workload& workload,
                                std::span<const std::uint64_t> ids, const Execution& execution);

}  // namespace harness
