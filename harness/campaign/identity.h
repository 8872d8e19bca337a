// Sums up all that decides a campaign's rows, so that a database is never continued by another.
#pragma once

#include "harness/campaign/plan.h"
#include "harness/campaign/store.h"
#include "harness/experiment/output_rules.h"
#include "sim/guest/program.h"

namespace harness {

// The plan's count is left out, since a longer plan continues a shorter one.
[[nodiscard]] Identity identity_of(const sim::Program& program, const Plan& plan,
                                   const OutputRules& rules);

// Throws std::invalid_argument unless this build has the RTL, firmware and simulator that wrote
// `results`, which came from the file `path`.
void require_same_build(const Results& results, const std::filesystem::path& path);

}  // namespace harness
