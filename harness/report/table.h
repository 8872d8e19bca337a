// Text in columns: the first is aligned to the left and the others to the right.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

namespace harness {

class Table {
 public:
  void add_row(const auto&... cells) { rows_.push_back({fmt::to_string(cells)...}); }
  void extend_row(const auto&... cells) { (rows_.back().push_back(fmt::to_string(cells)), ...); }
  [[nodiscard]] std::string text() const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace harness
