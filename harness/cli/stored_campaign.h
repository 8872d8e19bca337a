// Reads a database in order to run its plan again. Databases are passed around with papers, so a
// command in one runs on this machine only when the user says so.
#pragma once

#include <string>

#include "harness/campaign/results.h"
#include "harness/cli/arguments.h"

namespace harness {

[[nodiscard]] Options trust_options();
[[nodiscard]] Results campaign_to_run(const std::string& path, const Arguments& arguments);

}  // namespace harness
