// Turns what was seen of a faulty run into its row.
#pragma once

#include <cstdint>
#include <span>

#include "harness/experiment/faulty_run.h"
#include "harness/experiment/output_rules.h"
#include "harness/experiment/row.h"

namespace harness {

// A symptom more instructions than this after the corruption is too late to recover from.
inline constexpr std::uint64_t DetectionWindow = 10'000'000;

[[nodiscard]] Row judge(std::span<const Fault> faults, const Observation& seen,
                        const sim::GuestResult& golden, const OutputRules& rules);

}  // namespace harness
