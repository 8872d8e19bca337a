// Counts over the rows of a campaign.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/experiment/row.h"
#include "harness/report/rate.h"

namespace harness {

template <class Enum>
class Counts {
 public:
  void add(Enum value) { ++counts_.at(static_cast<std::size_t>(value)); }
  std::uint64_t operator[](Enum value) const { return counts_.at(static_cast<std::size_t>(value)); }
  [[nodiscard]] std::uint64_t total() const {
    std::uint64_t sum = 0;
    for (const std::uint64_t count : counts_) sum += count;
    return sum;
  }
  [[nodiscard]] Rate rate(Enum value) const { return {(*this)[value], total()}; }

 private:
  std::array<std::uint64_t, names_of(Enum{}).size()> counts_{};
};

struct Tally {
  std::uint64_t errors = 0;
  Counts<Outcome> outcomes;  // Errors are not among them.
  Counts<Masking> maskings;
  std::uint64_t detected_on_other_core = 0;
  Rate older_checkpoint;
  Counts<Score> permanent_scores;  // Of the faults that raised a symptom.
  Counts<Score> transient_scores;
  std::map<std::string, std::uint64_t> symptoms;
  std::vector<std::uint64_t> detection_latencies;
  std::vector<std::uint64_t> diagnosis_cycles;

  void add(const Row& row);
};

struct Summary {
  Tally all;
  std::map<Structure, Tally> by_structure;
  std::map<std::string, Tally> by_route;  // "none" for verdicts that no route decided.
};

[[nodiscard]] Summary summarise(std::span<const Row> rows);

// The least of `values` that `percent` of them do not exceed.
[[nodiscard]] std::optional<std::uint64_t> percentile(std::vector<std::uint64_t> values,
                                                      unsigned percent);

}  // namespace harness
