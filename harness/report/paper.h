// Section 6 of the mSWAT paper (Hari et al., MICRO 2009), worked out from a campaign's runs.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/report/sample.h"

namespace harness {

// A total that the paper's text gives.
struct PaperTotal {
  FaultClass faults;
  std::string measure;
  double paper_percent;
  Rate equal;
  Rate by_bits;
};

// Stacked bars that each add up to 100%.
struct Figure {
  struct Bar {
    std::string name;
    Rate headline;               // It stands on top of the bar.
    std::vector<Rate> segments;  // From the bottom up.
  };
  struct Segment {
    std::string name;
    std::string colour;
  };

  std::string title;
  std::string axis;      // What 100% is.
  std::string headline;  // What the number on a bar means.
  std::vector<Segment> segments{};
  std::vector<Bar> bars{};
};

// Both leave out what the campaign has no runs for.
[[nodiscard]] std::vector<PaperTotal> paper_totals(const Sample& all);
[[nodiscard]] std::vector<Figure> paper_figures(const Sample& all);

}  // namespace harness
