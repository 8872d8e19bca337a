// A file that an option names for a result. It is checked at once, so that a mistake in its name
// does not cost a whole simulation, and it is left alone until there is a result. It never
// replaces a campaign's database.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "harness/report/export.h"

namespace harness {

class ResultFile {
 public:
  // With no path, nothing is written.
  explicit ResultFile(std::optional<std::string> path);

  void write_text(std::string_view text) const;
  void write_json(const Json& json) const;

 private:
  void spare_database() const;
  [[noreturn]] void fail() const;

  std::optional<std::string> path_;
};

}  // namespace harness
