// Options that mean the same in several commands.
#pragma once

#include <span>
#include <string>

#include "harness/cli/arguments.h"
#include "harness/experiment/program_rules.h"
#include "sim/guest/program.h"
#include "sim/mswat_settings.h"

namespace harness {

[[nodiscard]] Options program_options();
// `operands` must be PROGRAM alone: the name of a bundled workload, or else a file.
[[nodiscard]] sim::Program program_from(std::span<const std::string> operands,
                                        const Arguments& arguments);

[[nodiscard]] Options output_options();
// `rules` are the defaults, which the options add to or replace.
[[nodiscard]] ProgramRules program_rules_from(const Arguments& arguments, ProgramRules rules);

[[nodiscard]] Options mswat_options();
// `settings`, with the options that were given.
[[nodiscard]] sim::MswatSettings mswat_settings_from(const Arguments& arguments,
                                                     sim::MswatSettings settings = {});

}  // namespace harness
