// A row as plain values, in the order of its fields.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "harness/experiment/row.h"

namespace harness {

using Cell = std::variant<std::nullptr_t, bool, std::int64_t, std::string>;

[[nodiscard]] std::vector<std::string_view> field_names();
[[nodiscard]] std::vector<Cell> to_cells(const Row& row);
// Takes an integer for a bool. Throws if a cell cannot be its field.
[[nodiscard]] Row from_cells(const std::vector<Cell>& cells);

}  // namespace harness
