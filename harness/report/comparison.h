// Campaigns compared by failures, extrapolated to all their bits and cycles. A rate alone would
// flatter a slower program or a larger core, which is exposed to more faults.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/report/measures.h"
#include "harness/report/rate.h"
#include "harness/report/sections.h"

namespace harness {

struct Database {
  std::string name;
  Results results;
};

struct Comparison {
  std::string database;
  FaultClass faults;
  std::string measure;  // "sdc" or "failure".
  Rate rate;            // By bits.
  double bit_cycles;
  Interval extrapolated;
  std::optional<Interval> ratio;  // To the first database, which has none.
};

// For each class of fault that the first database has. Throws std::invalid_argument if another
// has nothing to be compared by.
[[nodiscard]] std::vector<Comparison> compare(std::span<const Database> databases);
[[nodiscard]] Section comparison_section(std::span<const Database> databases);

}  // namespace harness
