#include "harness/report/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "harness/report/sample.h"

namespace harness {
namespace {

void check_comparable(const Database& first, const Database& other) {
  for (const Database* database : {&first, &other}) {
    for (const Workload& workload : database->results.plan.workloads) {
      if (database->results.profiles.contains(workload.name)) continue;
      throw std::invalid_argument(fmt::format(
          "cannot compare {}: it has no run of {}; finish its campaign, or plan more runs",
          database->name, workload.name));
    }
  }
  const Sample others(other.results);
  for (const auto& [faults, sample] : Sample(first.results).by_class()) {
    if (others.of(faults).size() > 0) return;
  }
  throw std::invalid_argument(fmt::format(
      "cannot compare {} with {}: they have no finished runs of the same kind of fault; run both "
      "with the same --kind, or report them one at a time",
      other.name, first.name));
}

// What would make a ratio mean less than it seems to.
std::vector<std::string> differences(const Database& first, const Database& other) {
  const Plan& a = first.results.plan;
  const Plan& b = other.results.plan;
  std::vector<std::string> notes;
  const auto unless = [&](bool same, std::string_view what) {
    if (same) return;
    notes.push_back(
        fmt::format("Take care: {} and {} differ in {}.", first.name, other.name, what));
  };
  unless(std::ranges::is_permutation(a.structures, b.structures), "their structures");
  unless(std::ranges::is_permutation(a.kinds, b.kinds), "their kinds of fault");
  unless(a.workloads.size() == b.workloads.size(), "their number of workloads");
  unless(a.window.instructions == b.window.instructions, "their window, which decides what is due");
  return notes;
}

std::string_view conclusion(const Interval& ratio) {
  if (ratio.high < 1) return "fewer";
  return ratio.low > 1 ? "more" : "undecided";
}

}  // namespace

std::vector<Comparison> compare(std::span<const Database> databases) {
  const Database& first = databases.front();
  for (const Database& other : databases.subspan(1)) check_comparable(first, other);
  const double confidence = first.results.plan.confidence;
  const std::vector<std::pair<std::string, Predicate>> measures{{"sdc", is(Outcome::Sdc)},
                                                                {"failure", is_failure()}};
  std::vector<Comparison> comparisons;
  for (const auto& [faults, baseline] : Sample(first.results).by_class()) {
    for (const auto& [measure, test] : measures) {
      for (const Database& database : databases) {
        const Sample sample = Sample(database.results).of(faults);
        if (sample.size() == 0) continue;
        const Estimate estimate = sample.extrapolate(test);
        comparisons.push_back({.database = database.name,
                               .faults = faults,
                               .measure = measure,
                               .rate = sample.rate(test, any_row(), Weighting::Bits),
                               .bit_cycles = sample.bit_cycles(),
                               .extrapolated = total_of(estimate, confidence),
                               .ratio = std::nullopt});
        if (&database == &first) continue;
        comparisons.back().ratio = ratio_of(estimate, baseline.extrapolate(test), confidence);
      }
    }
  }
  return comparisons;
}

Section comparison_section(std::span<const Database> databases) {
  const Database& first = databases.front();
  Section section{"Failures against " + first.name + ", extrapolated to bits times cycles"};
  Table& table = section.table;
  table.set_label_columns(3);
  table.add_row("faults", "measure", "database", "runs", "rate by bits", "bit-cycles",
                "failing bit-cycles", "ratio", "");
  for (const Comparison& line : compare(databases)) {
    table.add_row(name_of(line.faults), line.measure, line.database,
                  fmt::format("{}/{}", line.rate.count, line.rate.total), line.rate.percent(),
                  fmt::format("{:.3g}", line.bit_cycles), line.extrapolated.text(),
                  line.ratio ? line.ratio->text() : "", line.ratio ? conclusion(*line.ratio) : "");
  }
  section.notes = {fmt::format(
      "A failure is an sdc, a due or a timeout. Judge by the ratio and its {:g}% interval: a rate "
      "flatters the slower program.",
      100 * first.results.plan.confidence)};
  for (const Database& database : databases) {
    for (const std::string& note : differences(first, database)) section.notes.push_back(note);
    for (const std::string& note : caveats(database.results)) {
      section.notes.push_back(database.name + ": " + note);
    }
  }
  return section;
}

}  // namespace harness
