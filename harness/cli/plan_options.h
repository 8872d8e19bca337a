// The options of `campaign` that decide its rows.
#pragma once

#include "harness/campaign/plan.h"
#include "harness/cli/arguments.h"

namespace harness {

[[nodiscard]] Options plan_options();
// From a plan's file or from one program, and then the options. The plan comes back settled.
[[nodiscard]] Plan plan_from(const Arguments& arguments);
// Throws std::invalid_argument that says `why`, if any of `options` was given.
void refuse_options(const Arguments& arguments, const Options& options, std::string_view why);

}  // namespace harness
