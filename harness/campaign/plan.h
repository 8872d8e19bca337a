// What a campaign runs, and which faults it plants.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/experiment/output_rules.h"
#include "harness/faults/fault.h"
#include "harness/names.h"
#include "sim/guest/program.h"
#include "sim/mswat_settings.h"

namespace harness {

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
  OutputRules rules;
};

struct Plan {
  std::uint64_t count = 56;  // Over all workloads.
  std::uint64_t seed = 1;
  std::vector<FaultKind> kinds{FaultKind::Stuck0, FaultKind::Stuck1};
  std::vector<Structure> structures = all_values<Structure>();
  Sampling sampling = Sampling::Stratified;
  std::uint64_t phases = 5;  // Equal parts of the cycles in which faults are planted.
  double confidence = 0.95;
  sim::MswatSettings settings{};
  std::vector<Workload> workloads{};

  // Ids are dealt to the workloads in turn.
  [[nodiscard]] const Workload& workload_of(std::uint64_t id) const {
    return workloads.at(id % workloads.size());
  }
};

// Fault number `id`. Structures, cores and kinds take turns; the bit is uniform over the structure
// and the cycle over first_cycle to last_cycle. It does not depend on the count, so a short plan
// is the start of a longer one.
[[nodiscard]] Fault draw_fault(const Plan& plan, std::uint64_t id, std::span<const Site> sites,
                               std::uint64_t first_cycle, std::uint64_t last_cycle);

}  // namespace harness
