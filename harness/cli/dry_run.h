#pragma once

#include <cstdint>
#include <span>

#include "harness/campaign/results.h"
#include "harness/campaign/runner.h"
#include "harness/cli/result_file.h"

namespace harness {

// Tells what the runs `ids` of `campaign` would cost on each of `hosts` like this one.
void dry_run(const Results& campaign, std::span<const std::uint64_t> ids,
             const Execution& execution, std::uint64_t hosts, const ResultFile& json_file);

}  // namespace harness
