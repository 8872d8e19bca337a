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
  // Aligns this many columns to the left.
  void set_label_columns(std::size_t columns) { label_columns_ = columns; }

  [[nodiscard]] std::size_t label_columns() const { return label_columns_; }
  [[nodiscard]] const std::vector<std::vector<std::string>>& rows() const { return rows_; }
  [[nodiscard]] std::string text() const;

 private:
  std::vector<std::vector<std::string>> rows_;
  std::size_t label_columns_ = 1;
};

// `text` with a question mark for each control character, which a terminal would obey.
[[nodiscard]] std::string printable(std::string text);

}  // namespace harness
