#include "harness/report/tally.h"

#include <algorithm>

namespace harness {

void Tally::add(const Row& row) {
  if (row.outcome == Outcome::Error) {
    ++errors;
    return;
  }
  outcomes.add(row.outcome);
  if (row.masking) maskings.add(*row.masking);
  if (row.outcome == Outcome::Detected && row.symptom_core && row.symptom_core != row.core) {
    ++detected_on_other_core;
  }
  if (row.older_checkpoint) {
    ++older_checkpoint.total;
    if (*row.older_checkpoint) ++older_checkpoint.count;
  }
  if (row.score) (is_permanent(row.kind) ? permanent_scores : transient_scores).add(*row.score);
  if (row.symptom) ++symptoms[*row.symptom];
  if (row.detection_latency) detection_latencies.push_back(*row.detection_latency);
  if (row.diagnosis_cycles) diagnosis_cycles.push_back(*row.diagnosis_cycles);
}

Summary summarise(std::span<const Row> rows) {
  Summary summary;
  for (const Row& row : rows) {
    summary.all.add(row);
    summary.by_structure[row.structure].add(row);
    if (row.verdict) summary.by_route[row.route.value_or("none")].add(row);
  }
  return summary;
}

std::optional<std::uint64_t> percentile(std::vector<std::uint64_t> values, unsigned percent) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  return values.at(std::max<std::size_t>((values.size() * percent + 99) / 100, 1) - 1);
}

}  // namespace harness
