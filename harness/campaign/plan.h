// Which faults a campaign plants.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "harness/faults/fault.h"
#include "harness/names.h"

namespace harness {

struct Plan {
  std::uint64_t count = 56;
  std::uint64_t seed = 1;
  std::vector<FaultKind> kinds{FaultKind::Stuck0, FaultKind::Stuck1};
  std::vector<Structure> structures = all_values<Structure>();
};

// Fault number `id`. Structures, cores and kinds take turns; the bit is uniform over the structure
// and the cycle over first_cycle to last_cycle. It does not depend on the count, so a short plan
// is the start of a longer one.
[[nodiscard]] Fault draw_fault(const Plan& plan, std::uint64_t id, std::span<const Site> sites,
                               std::uint64_t first_cycle, std::uint64_t last_cycle);

}  // namespace harness
