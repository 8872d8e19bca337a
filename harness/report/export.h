// Results for scripts.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "harness/campaign/store.h"

namespace harness {

using Json = nlohmann::ordered_json;

[[nodiscard]] Json row_json(const Row& row);
[[nodiscard]] Json summary_json(const Results& results);
// A header line and one line for each row, quoted as RFC 4180 asks.
[[nodiscard]] std::string rows_csv(std::span<const Row> rows);

}  // namespace harness
