#include "harness/report/text_report.h"

#include <fmt/format.h>

#include "harness/names.h"
#include "harness/report/table.h"
#include "harness/report/tally.h"

namespace harness {
namespace {

using Groups = std::vector<std::pair<std::string, const Tally*>>;

Groups structures_and_all(const Summary& summary) {
  Groups groups;
  for (const auto& [structure, tally] : summary.by_structure) {
    groups.emplace_back(name_of(structure), &tally);
  }
  groups.emplace_back("all", &summary.all);
  return groups;
}

std::string figure(const std::vector<std::uint64_t>& values, unsigned percent) {
  const auto value = percentile(values, percent);
  return value ? fmt::to_string(*value) : "-";
}

std::string heading(const Results& results, const Tally& all) {
  Identity identity = results.identity;
  std::string text = fmt::format("{}, seed {}, {}: {} planned, {} finished, {} errors\n",
                                 identity["workload 1 name"], identity["seed"], identity["kind"],
                                 results.planned, all.outcomes.total(), all.errors);
  if (results.rows.size() < results.planned) {
    text += "The campaign is unfinished: give its command again to resume it.\n";
  }
  return text + "Rates have exact 95% intervals.\n";
}

std::string outcome_table(const Summary& summary) {
  std::vector<Outcome> shown;
  for (const Outcome outcome : all_values<Outcome>()) {
    if (summary.all.outcomes[outcome] > 0 || outcome == Outcome::Masked ||
        outcome == Outcome::Detected || outcome == Outcome::Sdc) {
      shown.push_back(outcome);
    }
  }
  Table table;
  table.add_row("structure", "runs");
  for (const Outcome outcome : shown) table.extend_row(name_of(outcome));
  table.extend_row("detected rate", "sdc rate");
  for (const auto& [name, tally] : structures_and_all(summary)) {
    table.add_row(name, tally->outcomes.total());
    for (const Outcome outcome : shown) table.extend_row(tally->outcomes[outcome]);
    table.extend_row(tally->outcomes.rate(Outcome::Detected).text(),
                     tally->outcomes.rate(Outcome::Sdc).text());
  }
  const Tally& all = summary.all;
  return fmt::format(
      "\nOutcomes\n{}Masked: {} never excited, {} never reached architectural state, {} by the "
      "program.\n",
      table.text(), all.maskings[Masking::NeverExcited], all.maskings[Masking::NotArchitectural],
      all.maskings[Masking::ByProgram]);
}

std::string detection_notes(const Tally& all) {
  std::vector<std::string> symptoms;
  for (const auto& [name, count] : all.symptoms) {
    symptoms.push_back(fmt::format("{} {}", count, name));
  }
  if (symptoms.empty()) return "";
  return fmt::format(
      "Symptoms: {}. On a good core: {}.\n"
      "Detection latency in instructions: median {}, 95th percentile {}, longest {}.\n"
      "A kept checkpoint was older than the corruption: {}.\n",
      fmt::join(symptoms, ", "),
      Rate{all.detected_on_other_core, all.outcomes[Outcome::Detected]}.text(),
      figure(all.detection_latencies, 50), figure(all.detection_latencies, 95),
      figure(all.detection_latencies, 100), all.older_checkpoint.text());
}

std::string diagnosis_table(std::string_view title, const Summary& summary,
                            Counts<Score> Tally::* member) {
  if ((summary.all.*member).total() == 0) return "";
  Table table;
  table.add_row("structure", "symptoms", "correct", "wrong core", "missed", "correct rate");
  for (const auto& [name, tally] : structures_and_all(summary)) {
    const Counts<Score>& scores = tally->*member;
    table.add_row(name, scores.total(), scores[Score::Correct], scores[Score::WrongCore],
                  scores[Score::Missed], scores.rate(Score::Correct).text());
  }
  return fmt::format("\n{}\n{}", title, table.text());
}

std::string route_table(const Summary& summary) {
  if (summary.by_route.empty()) return "";
  const auto count = [](const Tally& tally, Score score) {
    return tally.permanent_scores[score] + tally.transient_scores[score];
  };
  Table table;
  table.add_row("route", "verdicts", "share", "correct", "wrong core", "missed", "median cycles",
                "most cycles");
  const std::uint64_t all =
      summary.all.permanent_scores.total() + summary.all.transient_scores.total();
  for (const auto& [route, tally] : summary.by_route) {
    table.add_row(route, tally.outcomes.total(), Rate{tally.outcomes.total(), all}.text(),
                  count(tally, Score::Correct), count(tally, Score::WrongCore),
                  count(tally, Score::Missed), figure(tally.diagnosis_cycles, 50),
                  figure(tally.diagnosis_cycles, 100));
  }
  return "\nVerdicts by the route that decided them\n" + table.text();
}

std::string error_list(const Results& results) {
  std::string text;
  for (const Row& row : results.rows) {
    if (row.error) text += fmt::format("run {} ({}): {}\n", row.id, row.fault, *row.error);
  }
  return text.empty() ? "" : "\nErrors, which are in no rate\n" + text;
}

}  // namespace

std::string text_report(const Results& results) {
  const Summary summary = summarise(results.rows);
  return heading(results, summary.all) + outcome_table(summary) + detection_notes(summary.all) +
         diagnosis_table("Diagnosis of stuck-at faults", summary, &Tally::permanent_scores) +
         diagnosis_table("Diagnosis of flips", summary, &Tally::transient_scores) +
         route_table(summary) + error_list(results);
}

}  // namespace harness
