// Takes a plan's runs from their ids to their rows, on this host.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "harness/campaign/runner.h"
#include "harness/campaign/store.h"

namespace harness {

// Those of `ids` that belong to `workload`, which is one of the plan's own.
[[nodiscard]] std::vector<std::uint64_t> ids_of(const Plan& plan, const Workload& workload,
                                                std::span<const std::uint64_t> ids);
[[nodiscard]] std::vector<PlannedRun> draw_runs(const Plan& plan, const GoldenRun& golden,
                                                std::span<const std::uint64_t> ids);

// Checks each workload that has any of `ids` and no profile yet. It all comes before the first run,
// so that a mistake in the last workload does not wait for the runs of the others.
void precheck_workloads(const Results& earlier, std::span<const std::uint64_t> ids);

// One workload after another. `saved` is called after each row, and told of a workload's last.
void conduct(const Plan& plan, std::span<const std::uint64_t> ids, const Execution& execution,
             Store& store, const std::function<void(bool last)>& saved);

}  // namespace harness
