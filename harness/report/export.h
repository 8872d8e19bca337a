// Results for scripts.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "harness/campaign/results.h"

namespace harness {

using Json = nlohmann::ordered_json;
struct Database;

// `text` with U+FFFD for whatever is not UTF-8, as a file's name or a program's output may hold.
[[nodiscard]] std::string valid_utf8(const std::string& text);

[[nodiscard]] Json row_json(const Row& row);
// No list is at the top of either, since pandas.read_json refuses one beside an object.
[[nodiscard]] Json summary_json(const Results& results);
[[nodiscard]] Json comparison_json(std::span<const Database> databases);

// A header line and one line for each row, quoted as RFC 4180 asks.
[[nodiscard]] std::string rows_csv(std::span<const Row> rows);
// The same, with a first column `database` if there are several.
[[nodiscard]] std::string databases_csv(std::span<const Database> databases);

}  // namespace harness
