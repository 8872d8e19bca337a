#include "harness/report/sample.h"

#include <algorithm>

namespace harness {
namespace {

template <class Key>
Sample::Parts<Key> split(const std::vector<Key>& keys, const auto& part_of) {
  Sample::Parts<Key> parts;
  for (const Key& key : keys) {
    Sample part = part_of(key);
    if (part.size() > 0) parts.emplace_back(key, std::move(part));
  }
  return parts;
}

}  // namespace

Sample::Sample(const Results& results) : results_(&results), structures_(results.plan.structures) {
  for (const Workload& workload : results.plan.workloads) workloads_.push_back(workload.name);
  for (const Row& row : results.rows) {
    if (row.outcome != Outcome::Error) rows_.push_back(&row);
  }
}

Sample Sample::where(const Predicate& test) const {
  Sample part = *this;
  std::erase_if(part.rows_, [&](const Row* row) { return !test(*row); });
  return part;
}

Sample Sample::of(FaultClass faults) const {
  return where([=](const Row& row) { return class_of(row.kind) == faults; });
}

Sample Sample::of(Structure structure) const {
  Sample part = where([=](const Row& row) { return row.structure == structure; });
  part.structures_ = {structure};
  return part;
}

Sample Sample::of(const std::string& workload) const {
  Sample part = where([&](const Row& row) { return row.workload == workload; });
  part.workloads_ = {workload};
  return part;
}

Sample::Parts<FaultClass> Sample::by_class() const {
  return split(all_values<FaultClass>(), [&](FaultClass faults) { return of(faults); });
}

Sample::Parts<Structure> Sample::by_structure() const {
  return split(structures_, [&](Structure structure) { return of(structure); });
}

Sample::Parts<std::string> Sample::by_workload() const {
  return split(workloads_, [&](const std::string& workload) { return of(workload); });
}

std::uint64_t Sample::count(const Predicate& test) const {
  return std::ranges::count_if(rows_, [&](const Row* row) { return test(*row); });
}

std::map<std::string, std::uint64_t> Sample::symptoms() const {
  std::map<std::string, std::uint64_t> counts;
  for (const Row* row : rows_) {
    if (row->symptom) ++counts[*row->symptom];
  }
  return counts;
}

std::set<std::string> Sample::routes() const {
  std::set<std::string> routes;
  for (const Row* row : rows_) {
    if (row->verdict) routes.insert(route_of(*row));
  }
  return routes;
}

std::optional<std::uint64_t> Sample::percentile(Field field, unsigned percent,
                                                const Predicate& among) const {
  std::vector<std::uint64_t> values;
  for (const Row* row : rows_) {
    if (const auto& value = row->*field; value && among(*row)) values.push_back(*value);
  }
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  return values.at(std::max<std::size_t>((values.size() * percent + 99) / 100, 1) - 1);
}

double Sample::weight_of(Weighting weighting) const {
  if (weighting == Weighting::Equal) return static_cast<double>(structures_.size());
  std::uint64_t bits = 0;
  for (const Structure structure : structures_) bits += results_->bits.at(structure);
  return static_cast<double>(bits * results_->cores);
}

void Sample::add_stratum(Estimate& estimate, double weight, const Predicate& test) const {
  if (rows_.empty()) {
    estimate.unsampled += weight;
    return;
  }
  const double each = weight / static_cast<double>(size());
  const std::uint64_t runs = count(test);
  estimate.runs += runs;
  estimate.mass.add(each, runs);
  estimate.heaviest = std::max(estimate.heaviest, each);
}

void Sample::add_strata(Estimate& estimate, Weighting weighting, double scale,
                        const Predicate& test) const {
  const Weighting as_drawn =
      results_->plan.sampling == Sampling::Uniform ? Weighting::Bits : Weighting::Equal;
  if (weighting == as_drawn) {
    add_stratum(estimate, scale * weight_of(weighting), test);
    return;
  }
  for (const Structure structure : structures_) {
    const Sample part = of(structure);
    part.add_stratum(estimate, scale * part.weight_of(weighting), test);
  }
}

Rate Sample::rate(const Predicate& hit, const Predicate& among, Weighting weighting) const {
  Estimate hits;
  Estimate misses;
  add_strata(hits, weighting, 1, among && hit);
  add_strata(misses, weighting, 1, among && !hit);
  return rate_of(hits, misses, results_->plan.confidence);
}

Estimate Sample::extrapolate(const Predicate& test) const {
  Estimate estimate;
  for (const std::string& workload : workloads_) {
    const auto cycles = static_cast<double>(results_->profiles.at(workload).exposed_cycles());
    of(workload).add_strata(estimate, Weighting::Bits, cycles, test);
  }
  return estimate;
}

double Sample::bit_cycles() const {
  const Estimate all = extrapolate(any_row());
  return all.mass.sum + all.unsampled;
}

}  // namespace harness
