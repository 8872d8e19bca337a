// Runs a workload's faults in several worker processes. A row depends on its fault alone, so the
// rows are the same for any number of workers and in any order.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "harness/experiment/golden_run.h"
#include "harness/experiment/golden_trail.h"
#include "harness/experiment/output_rules.h"
#include "harness/experiment/row.h"

namespace harness {

struct PlannedRun {
  std::uint64_t id = 0;
  Fault fault;
};

struct Execution {
  unsigned workers = 1;
  bool shortcuts = true;
};

class Runner {
 public:
  // Records what the shortcuts need for `planned`. `golden` and `rules` must outlive it.
  Runner(const GoldenRun& golden, std::span<const PlannedRun> planned, const OutputRules& rules,
         const Execution& execution);

  // Calls `finished` once for each of `runs`, which are among the planned. A run in which the tool
  // fails or crashes twice gives a row with the outcome `error`. The rows' workload and phase are
  // for the caller to fill in, and an exception from `finished` ends the workers.
  void run(std::span<const PlannedRun> runs, const std::function<void(const Row&)>& finished) const;

  [[nodiscard]] std::uint64_t scratch_bytes() const;

 private:
  const GoldenRun& golden_;
  const OutputRules& rules_;
  unsigned workers_;
  std::optional<GoldenTrail> trail_;
};

inline void run_campaign(const GoldenRun& golden, std::span<const PlannedRun> runs,
                         const OutputRules& rules, const Execution& execution,
                         const std::function<void(const Row&)>& finished) {
  Runner(golden, runs, rules, execution).run(runs, finished);
}

// How many workers this process may run at once.
[[nodiscard]] unsigned host_cores();

}  // namespace harness
