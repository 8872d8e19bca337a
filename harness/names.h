// Enumerations that users read and type. Each has a function `names_of(Enum)` beside it, which
// lists its names in the order of its values.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace harness {

// The one of `candidates` that the fewest edits make of `word`.
[[nodiscard]] std::string_view nearest_name(std::string_view word,
                                            std::span<const std::string_view> candidates);

// Throws std::invalid_argument, which calls the name a `what` and lists the known ones.
[[nodiscard]] std::size_t index_of_name(std::string_view name,
                                        std::span<const std::string_view> names,
                                        std::string_view what);

template <class Enum>
[[nodiscard]] std::string_view name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

template <class Enum>
[[nodiscard]] Enum parse_name(std::string_view name, std::string_view what) {
  return static_cast<Enum>(index_of_name(name, names_of(Enum{}), what));
}

template <class Enum>
[[nodiscard]] std::vector<Enum> all_values() {
  std::vector<Enum> values(names_of(Enum{}).size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = static_cast<Enum>(index);
  }
  return values;
}

}  // namespace harness
