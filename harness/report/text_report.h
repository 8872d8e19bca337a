// A campaign's results as tables for a terminal.
#pragma once

#include <string>

#include "harness/report/sections.h"

namespace harness {

[[nodiscard]] std::string text_report(const Sections& sections);
[[nodiscard]] std::string text_report(const Results& results);

}  // namespace harness
