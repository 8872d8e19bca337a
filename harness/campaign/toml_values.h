// Between TOML's values and a plan's fields.
#pragma once

// The library is linked, which spares compiling its parser.
#define TOML_HEADER_ONLY 0
#define TOML_SHARED_LIB 1

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <limits>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "harness/names.h"

namespace harness {

[[noreturn]] inline void refuse_at(const toml::source_region& place, std::string_view message) {
  throw std::invalid_argument(
      fmt::format("{}, line {}: {}", place.path ? *place.path : "", place.begin.line, message));
}

// Adds the place of `node` to any complaint of `action`.
auto blaming(const toml::node& node, auto action) {
  try {
    return action();
  } catch (const std::invalid_argument& error) {
    refuse_at(node.source(), error.what());
  }
}

[[noreturn]] inline void refuse_value(const toml::node& node, std::string_view key,
                                      std::string_view wanted) {
  std::ostringstream given;
  node.visit([&](const auto& value) { given << value; });
  refuse_at(node.source(), fmt::format("{} cannot be {}: give {}", key,
                                       node.is_table() ? "a table" : given.str(), wanted));
}

inline std::int64_t integer_from(const toml::node& node, std::string_view key, std::uint64_t least,
                                 std::uint64_t most) {
  const auto number = node.is_number() ? node.value<std::int64_t>() : std::nullopt;
  if (number && std::cmp_greater_equal(*number, least) && std::cmp_less_equal(*number, most)) {
    return *number;
  }
  refuse_value(node, key, fmt::format("a whole number from {} to {}", least, most));
}

template <class Field>
Field field_from(const toml::node& node, std::string_view key) {
  if constexpr (std::is_same_v<Field, bool>) {
    if (node.is_boolean()) return node.ref<bool>();
    refuse_value(node, key, "true or false");
  } else if constexpr (std::is_integral_v<Field>) {
    return static_cast<Field>(integer_from(
        node, key, 0, std::min<std::uint64_t>(std::numeric_limits<Field>::max(), INT64_MAX)));
  } else if constexpr (std::is_floating_point_v<Field>) {
    if (const auto number = node.value<double>()) return *number;
    refuse_value(node, key, "a number");
  } else if constexpr (std::is_same_v<Field, std::string>) {
    if (node.is_string()) return node.ref<std::string>();
    refuse_value(node, key, "text in quotes");
  } else if constexpr (std::is_enum_v<Field>) {
    const auto name = field_from<std::string>(node, key);
    return blaming(node, [&] { return parse_name<Field>(name, key); });
  } else if constexpr (requires(Field field) { field.has_value(); }) {
    return field_from<typename Field::value_type>(node, key);
  } else {
    // A value alone is a list of one.
    if (!node.is_array()) return {field_from<typename Field::value_type>(node, key)};
    Field list;
    for (const toml::node& item : *node.as_array()) {
      list.push_back(field_from<typename Field::value_type>(item, key));
    }
    return list;
  }
}

template <class Field>
std::string toml_text(const Field& field) {
  if constexpr (std::is_arithmetic_v<Field>) {
    return fmt::to_string(field);
  } else if constexpr (std::is_enum_v<Field>) {
    return toml_text(std::string(name_of(field)));
  } else if constexpr (std::is_same_v<Field, std::string>) {
    std::ostringstream text;
    const toml::value<std::string> value(field);
    text << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    // The formatter drops bytes that are not UTF-8, which would store another plan than was run.
    if (toml::parse("text = " + text.str())["text"].value<std::string>() != field) {
      throw std::invalid_argument(fmt::format(
          "a campaign's database cannot keep {:?}: write names and arguments in UTF-8", field));
    }
    return text.str();
  } else {
    std::vector<std::string> items;
    for (const auto& item : field) items.push_back(toml_text(item));
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
}

}  // namespace harness
