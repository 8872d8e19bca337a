// The tables of a report, which the terminal and the HTML page both show.
#pragma once

#include <string>
#include <vector>

#include "harness/campaign/results.h"
#include "harness/report/table.h"

namespace harness {

struct Section {
  std::string title;
  Table table{};
  std::vector<std::string> notes{};
};
using Sections = std::vector<Section>;

[[nodiscard]] Sections campaign_sections(const Results& results);

// Why the rates may not describe the whole plan, if there is a reason.
[[nodiscard]] std::vector<std::string> caveats(const Results& results);

}  // namespace harness
