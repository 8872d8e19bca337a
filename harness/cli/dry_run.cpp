#include "harness/cli/dry_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "harness/campaign/conduct.h"
#include "harness/campaign/estimate.h"
#include "harness/report/table.h"

namespace harness {
namespace {

std::string time_text(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

std::string size_text(std::uint64_t bytes) {
  return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

}  // namespace

void dry_run(const Results& campaign, std::span<const std::uint64_t> ids,
             const Execution& execution, std::uint64_t hosts, const ResultFile& json_file) {
  const Plan& plan = campaign.plan;
  const auto workers = static_cast<double>(hosts * execution.workers);
  std::uint64_t database_bytes = Store(":memory:", campaign).bytes();
  std::uint64_t scratch_bytes = 0;
  double cpu_seconds = 0;
  double seconds = 0;
  Json workloads = Json::array();
  Table table;
  table.add_row("workload", "cycles", "runs", "tried", "CPU time");
  for (const Workload& workload : plan.workloads) {
    const std::vector<std::uint64_t> own = ids_of(plan, workload, ids);
    if (own.empty()) continue;
    fmt::print(stderr, "trying {}\n", workload.name);
    const Estimate cost = estimate(plan, workload, own, execution);
    const double own_seconds = cost.setup_seconds * static_cast<double>(hosts) + cost.run_seconds;
    cpu_seconds += own_seconds;
    seconds += cost.setup_seconds + cost.run_seconds / workers;
    database_bytes += cost.row_bytes;
    scratch_bytes = std::max(scratch_bytes, cost.scratch_bytes);
    table.add_row(workload.name, cost.golden_cycles, cost.runs, cost.trial_runs,
                  time_text(own_seconds));
    workloads.push_back({{"name", workload.name},
                         {"cycles", cost.golden_cycles},
                         {"runs", cost.runs},
                         {"trial_runs", cost.trial_runs},
                         {"cpu_seconds", own_seconds}});
  }
  fmt::print(
      "{}\nRuns: {} to do, of a plan of {} in {} strata.\n"
      "Time: about {}, {} at a time; {} of CPU time.\n"
      "Disk: about {} in the database, and {} in TMPDIR while it runs.\n",
      table.text(), ids.size(), plan.count, strata_of(plan), time_text(seconds), workers,
      time_text(cpu_seconds), size_text(database_bytes), size_text(scratch_bytes));
  json_file.write_json({{"planned", plan.count},
                        {"runs", ids.size()},
                        {"strata", strata_of(plan)},
                        {"seconds", seconds},
                        {"cpu_seconds", cpu_seconds},
                        {"database_bytes", database_bytes},
                        {"scratch_bytes", scratch_bytes},
                        {"workloads", workloads}});
}

}  // namespace harness
