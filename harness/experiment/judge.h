// Turns what was seen of a faulty run into its row.
#pragma once

#include <span>

#include "harness/experiment/faulty_run.h"
#include "harness/experiment/output_rules.h"
#include "harness/experiment/row.h"

namespace harness {

[[nodiscard]] Row judge(std::span<const Fault> faults, const Observation& seen,
                        const sim::GuestResult& golden, const OutputRules& rules);

}  // namespace harness
