#include "harness/campaign/conduct.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

namespace harness {
namespace {

WorkloadProfile profile_of(const GoldenRun& golden) {
  const sim::MswatSettings& settings = golden.options.mswat;
  return {.cycles = golden.cycles,
          .first_cycle = golden.first_user_cycle,
          .last_cycle = golden.last_user_cycle,
          .high_os_instructions = settings.high_os_instructions,
          .loop_cycles = settings.loop_cycles,
          .checkpoint_cycles = settings.checkpoint_cycles};
}

}  // namespace

std::vector<std::uint64_t> ids_of(const Plan& plan, const Workload& workload,
                                  std::span<const std::uint64_t> ids) {
  std::vector<std::uint64_t> own;
  std::ranges::copy_if(ids, std::back_inserter(own),
                       [&](std::uint64_t id) { return &plan.workload_of(id) == &workload; });
  return own;
}

std::vector<PlannedRun> draw_runs(const Plan& plan, const GoldenRun& golden,
                                  std::span<const std::uint64_t> ids) {
  std::vector<PlannedRun> runs;
  for (const std::uint64_t id : ids) {
    runs.push_back({id, draw_fault(plan, id, machine_sites(), golden.first_user_cycle,
                                   golden.last_user_cycle)});
  }
  return runs;
}

void precheck_workloads(const Results& earlier, std::span<const std::uint64_t> ids) {
  for (const Workload& workload : earlier.plan.workloads) {
    const auto& [name, program, rules] = workload;
    if (earlier.profiles.contains(name) || ids_of(earlier.plan, workload, ids).empty()) continue;
    try {
      precheck(program, boot_image(program, rules), rules);
    } catch (const std::invalid_argument& error) {
      if (earlier.plan.workloads.size() == 1) throw;
      throw std::invalid_argument(fmt::format("in the workload {}: {}", name, error.what()));
    }
  }
}

void conduct(const Plan& plan, std::span<const std::uint64_t> ids, const Execution& execution,
             Store& store, const std::function<void(bool last)>& saved) {
  for (const Workload& workload : plan.workloads) {
    const std::vector<std::uint64_t> own = ids_of(plan, workload, ids);
    if (own.empty()) continue;
    fmt::print(stderr, "running {} with no fault\n", workload.name);
    const GoldenRun golden = golden_run_of(plan, workload);
    store.save(workload.name, profile_of(golden));
    fmt::print(stderr, "it takes {} cycles; planting {} faults, {} at a time\n", golden.cycles,
               own.size(), execution.workers);
    std::size_t left = own.size();
    run_campaign(golden, draw_runs(plan, golden, own), workload.rules, execution, [&](Row row) {
      row.workload = workload.name;
      row.phase = phase_of(plan, row.id);
      store.save(row);
      saved(--left == 0);
    });
  }
}

}  // namespace harness
