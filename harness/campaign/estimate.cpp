#include "harness/campaign/estimate.h"

#include <sys/resource.h>

#include <algorithm>

#include "harness/campaign/conduct.h"
#include "harness/campaign/identity.h"

namespace harness {
namespace {

constexpr std::size_t MostTrialRuns = 42;
constexpr double TrialSeconds = 5;

double cpu_seconds() {
  double seconds = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval time : {usage.ru_utime, usage.ru_stime}) {
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
  }
  return seconds;
}

// SQLite grows by whole pages, so the trial's rows are saved many times over, in memory.
std::uint64_t bytes_of_rows(const Plan& plan, std::span<const Row> trial, std::uint64_t count) {
  constexpr std::uint64_t Copies = 2000;
  Results results = blank_results(plan);
  Store store(":memory:", results);
  const std::uint64_t empty = store.bytes();
  for (std::uint64_t id = 0; id < Copies; ++id) {
    results.rows.emplace_back(trial[id % trial.size()]).id = id;
  }
  store.absorb(results, "the trial");
  return (store.bytes() - empty) * count / Copies;
}

}  // namespace

Estimate estimate(const Plan& plan, const Workload& workload, std::span<const std::uint64_t> ids,
                  const Execution& execution) {
  const double start = cpu_seconds();
  const GoldenRun golden = golden_run_of(plan, workload);
  const std::vector<PlannedRun> runs =
      draw_runs(plan, golden, ids.first(std::min(ids.size(), MostTrialRuns)));
  const Runner runner(golden, runs, workload.rules, execution);
  const double ready = cpu_seconds();

  // Structures differ most in cost, so each step takes one run of each.
  std::vector<Row> rows;
  while (rows.size() < runs.size() && cpu_seconds() < ready + TrialSeconds) {
    const std::span rest = std::span(runs).subspan(rows.size());
    runner.run(rest.first(std::min(rest.size(), plan.structures.size())),
               [&](const Row& row) { rows.emplace_back(row).workload = workload.name; });
  }
  const double seconds_each = (cpu_seconds() - ready) / static_cast<double>(rows.size());
  return {.runs = ids.size(),
          .trial_runs = rows.size(),
          .golden_cycles = golden.cycles,
          .setup_seconds = ready - start,
          .run_seconds = seconds_each * static_cast<double>(ids.size()),
          .row_bytes = bytes_of_rows(plan, rows, ids.size()),
          .scratch_bytes = runner.scratch_bytes()};
}

}  // namespace harness
