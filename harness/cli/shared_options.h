// Options that mean the same in several commands.
#pragma once

#include <span>
#include <string>

#include "harness/cli/arguments.h"
#include "harness/experiment/output_rules.h"
#include "sim/guest/program.h"
#include "sim/mswat_settings.h"

namespace harness {

[[nodiscard]] Options program_options();
// `operands` must be PROGRAM alone: the name of a bundled workload, or else a file.
[[nodiscard]] sim::Program program_from(std::span<const std::string> operands,
                                        const Arguments& arguments);

[[nodiscard]] Options output_options();
[[nodiscard]] OutputRules output_rules_from(const Arguments& arguments);

[[nodiscard]] Options mswat_options();
// `settings`, with the options that were given.
[[nodiscard]] sim::MswatSettings mswat_settings_from(const Arguments& arguments,
                                                     sim::MswatSettings settings = {});

}  // namespace harness
