// One HTML file that needs no other, and no network.
#pragma once

#include <span>
#include <string>

#include "harness/report/comparison.h"

namespace harness {

// Several databases are compared first, and then shown one by one.
[[nodiscard]] std::string html_report(std::span<const Database> databases);

}  // namespace harness
