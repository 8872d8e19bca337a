// Sums up all that decides a campaign's rows, so that a database is never continued by another.
#pragma once

#include <filesystem>

#include "harness/campaign/results.h"

namespace harness {

// What this build's database of the plan holds before its first run.
[[nodiscard]] Results blank_results(Plan plan, const Shard& shard = {});

// Each throws std::invalid_argument that names a difference. `found` came from the file `path`.
void require_same_build(const Results& found, const std::filesystem::path& path);
void require_identity(const Identity& wanted, const Identity& found,
                      const std::filesystem::path& path, std::string_view cure);

}  // namespace harness
