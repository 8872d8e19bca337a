// Runs a campaign's faults on several threads. A row depends on its fault alone, so the rows are
// the same for any number of threads and in any order.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "harness/campaign/plan.h"
#include "harness/experiment/golden_run.h"
#include "harness/experiment/output_rules.h"
#include "harness/experiment/row.h"

namespace harness {

struct Execution {
  unsigned threads = 1;
  bool shortcuts = true;
};

// Calls `finished` once for each of `ids`, from one thread at a time. A run in which the tool fails
// twice gives a row with the outcome `error`. Returns how many cycles were simulated with a fault.
std::uint64_t run_campaign(const GoldenRun& golden, const Plan& plan,
                           std::span<const std::uint64_t> ids, const OutputRules& rules,
                           const Execution& execution,
                           const std::function<void(const Row&)>& finished);

// How many threads this process may run at once.
[[nodiscard]] unsigned host_cores();

}  // namespace harness
