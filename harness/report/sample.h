// Finished runs of a campaign, and what they say about all the faults they were drawn from.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/campaign/results.h"
#include "harness/report/measures.h"
#include "harness/report/rate.h"

namespace harness {

enum class Weighting : std::uint8_t {
  Equal,  // Every structure counts alike, as in the mSWAT paper.
  Bits,   // Every bit does.
};
constexpr std::array<std::string_view, 2> names_of(Weighting /*unused*/) {
  return {"equal", "bits"};
}

class Sample {
 public:
  template <class Key>
  using Parts = std::vector<std::pair<Key, Sample>>;

  // Rows that ended in `error` are left out. `results` must outlive the sample.
  explicit Sample(const Results& results);

  // A sample splits only by what was planned, never by what came of it: that keeps weights true.
  [[nodiscard]] Sample of(FaultClass faults) const;
  [[nodiscard]] Parts<FaultClass> by_class() const;  // Those that have runs, as do the next two.
  [[nodiscard]] Parts<Structure> by_structure() const;
  [[nodiscard]] Parts<std::string> by_workload() const;

  [[nodiscard]] std::uint64_t size() const { return rows_.size(); }
  [[nodiscard]] std::uint64_t count(const Predicate& test) const;
  [[nodiscard]] std::map<std::string, std::uint64_t> symptoms() const;
  [[nodiscard]] std::set<std::string> routes() const;
  // The least value of `field` that `percent` of those among `among` do not exceed.
  [[nodiscard]] std::optional<std::uint64_t> percentile(Field field, unsigned percent,
                                                        const Predicate& among = any_row()) const;

  // The share of `hit` among `among`.
  [[nodiscard]] Rate rate(const Predicate& hit, const Predicate& among = any_row(),
                          Weighting weighting = Weighting::Equal) const;
  // Of all pairs of a bit and a cycle in every workload, how many would pass `test`.
  [[nodiscard]] Estimate extrapolate(const Predicate& test) const;
  [[nodiscard]] double bit_cycles() const;

 private:
  [[nodiscard]] Sample where(const Predicate& test) const;
  // Spreads `weight` evenly over the runs, as one stratum of `estimate`.
  void add_stratum(Estimate& estimate, double weight, const Predicate& test) const;
  // Adds strata that weigh `scale` for each structure, or for each bit.
  void add_strata(Estimate& estimate, Weighting weighting, double scale,
                  const Predicate& test) const;
  [[nodiscard]] Sample of(Structure structure) const;
  [[nodiscard]] Sample of(const std::string& workload) const;
  [[nodiscard]] double weight_of(Weighting weighting) const;

  const Results* results_;
  std::vector<Structure> structures_;
  std::vector<std::string> workloads_;
  std::vector<const Row*> rows_;
};

}  // namespace harness
