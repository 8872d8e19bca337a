#include "harness/experiment/cells.h"

#include <type_traits>

#include "harness/names.h"

namespace harness {
namespace {

template <class Field>
Cell to_cell(const Field& field) {
  if constexpr (requires { field.has_value(); }) {
    return field ? to_cell(*field) : nullptr;
  } else if constexpr (std::is_enum_v<Field>) {
    return std::string(name_of(field));
  } else if constexpr (std::is_same_v<Field, std::uint64_t>) {
    return static_cast<std::int64_t>(field);
  } else {
    return field;
  }
}

template <class Field>
void assign(Field& field, const Cell& cell, std::string_view name) {
  if constexpr (requires { field.has_value(); }) {
    if (!std::holds_alternative<std::nullptr_t>(cell)) assign(field.emplace(), cell, name);
  } else if constexpr (std::is_enum_v<Field>) {
    field = parse_name<Field>(std::get<std::string>(cell), name);
  } else if constexpr (std::is_integral_v<Field>) {
    const bool* flag = std::get_if<bool>(&cell);
    field = flag != nullptr ? *flag : static_cast<Field>(std::get<std::int64_t>(cell));
  } else {
    field = std::get<Field>(cell);
  }
}

}  // namespace

std::vector<std::string_view> field_names() {
  std::vector<std::string_view> names;
  const Row row;
  for_each_field(row, [&](std::string_view name, const auto&) { names.push_back(name); });
  return names;
}

std::vector<Cell> to_cells(const Row& row) {
  std::vector<Cell> cells;
  for_each_field(row,
                 [&](std::string_view, const auto& field) { cells.push_back(to_cell(field)); });
  return cells;
}

Row from_cells(const std::vector<Cell>& cells) {
  Row row;
  std::size_t next = 0;
  for_each_field(
      row, [&](std::string_view name, auto& field) { assign(field, cells.at(next++), name); });
  return row;
}

}  // namespace harness
