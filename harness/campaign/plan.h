// What a campaign runs, and which faults it plants.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/experiment/golden_run.h"
#include "harness/experiment/program_rules.h"
#include "harness/faults/fault.h"
#include "harness/names.h"
#include "sim/guest/program.h"

namespace harness {

inline constexpr std::uint64_t MostRuns = 1'000'000;
inline constexpr std::uint64_t MostPhases = 1000;
inline constexpr std::uint64_t MostSeed = INT64_MAX;  // TOML's integers are signed.

// In both, workloads and kinds of fault take turns.
enum class Sampling : std::uint8_t {
  Stratified,  // So do phases, cores and structures. Bit and cycle are uniform within those.
  Uniform,     // Every bit of the chosen structures, on all cores, and every cycle is as likely.
};
constexpr std::array<std::string_view, 2> names_of(Sampling /*unused*/) {
  return {"stratified", "uniform"};
}

struct Workload {
  std::string name;  // In rows and reports. No two in a plan have the same.
  sim::Program program;
  ProgramRules rules;
};

struct Plan {
  std::uint64_t count = 56;  // Over all workloads.
  std::uint64_t seed = 1;
  std::vector<FaultKind> kinds{FaultKind::Stuck0, FaultKind::Stuck1};
  std::vector<Structure> structures = all_values<Structure>();
  Sampling sampling = Sampling::Stratified;
  std::uint64_t phases = 5;  // Equal parts of the cycles in which faults are planted.
  double confidence = 0.95;
  // Other ways to give the count, which settle() then works out.
  std::optional<std::uint64_t> points{};  // Runs in each stratum.
  std::optional<double> margin{};         // Half the width of the widest interval.
  sim::MswatSettings settings{};
  Window window{};
  std::vector<Workload> workloads{};

  // Ids are dealt to the workloads in turn.
  [[nodiscard]] const Workload& workload_of(std::uint64_t id) const {
    return workloads.at(id % workloads.size());
  }
};

// The one list of the run-time settings that a plan can change, under their names in it.
void for_each_plan_setting(auto& plan, auto visit) {
  visit("window", plan.window.instructions);
  visit("finish-on-iss", plan.window.finish_on_iss);
  sim::for_each_setting(plan.settings,
                        [&](const char* name, auto& field, const char*) { visit(name, field); });
}

// Puts kinds and structures in their one order, and works out the count. Throws
// std::invalid_argument for a plan that this build cannot run.
void settle(Plan& plan);

// After how many runs each stratum has had one more.
[[nodiscard]] std::uint64_t strata_of(const Plan& plan);

// Fault number `id`, at a cycle from `first_cycle` to `last_cycle`. It does not depend on the
// count, so a short plan is the start of a longer one.
[[nodiscard]] Fault draw_fault(const Plan& plan, std::uint64_t id, std::span<const Site> sites,
                               std::uint64_t first_cycle, std::uint64_t last_cycle);
// From 0, in a stratified plan.
[[nodiscard]] std::optional<std::uint64_t> phase_of(const Plan& plan, std::uint64_t id);

// Which of `shards` gets `id`. Each gets one of every `shards` ids in a row, and the order shifts
// from one such group to the next, so that no shard is left with all of a slow structure.
[[nodiscard]] constexpr std::uint64_t shard_of(std::uint64_t id, std::uint64_t shards) {
  return (id + id / shards) % shards;
}

struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  [[nodiscard]] bool holds(std::uint64_t id) const { return shard_of(id, count) == index; }
  bool operator==(const Shard&) const = default;
};

// The golden run of one of the plan's workloads, set up for its faulty runs.
[[nodiscard]] GoldenRun golden_run_of(const Plan& plan, const Workload& workload);

}  // namespace harness
