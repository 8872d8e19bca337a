#include "harness/report/sections.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/report/sample.h"
#include "harness/report/sdc_sources.h"

namespace harness {
namespace {

constexpr std::size_t MostListed = 15;

std::string plural(FaultClass faults) {
  return faults == FaultClass::Flip ? "flips" : "stuck-at faults";
}

std::string percentile(const Sample& sample, Field field, unsigned percent,
                       const Predicate& among = any_row()) {
  const auto value = sample.percentile(field, percent, among);
  return value ? fmt::to_string(*value) : "-";
}

Section heading(const Results& results, const Sample& all) {
  const Plan& plan = results.plan;
  std::vector<std::string_view> workloads;
  std::vector<std::string_view> kinds;
  for (const Workload& workload : plan.workloads) workloads.emplace_back(workload.name);
  for (const FaultKind kind : plan.kinds) kinds.push_back(name_of(kind));
  Section section{
      .title = fmt::format("{}, seed {}, {}: {} planned, {} finished, {} errors",
                           fmt::join(workloads, ", "), plan.seed, fmt::join(kinds, ","),
                           results.planned, all.size(), results.rows.size() - all.size()),
      .notes = caveats(results)};
  section.notes.push_back(
      fmt::format("Sampling is {}, and rates have {:g}% intervals. `all` weighs structures alike, "
                  "and `by bits` "
                  "by their size.",
                  name_of(plan.sampling), 100 * plan.confidence));
  return section;
}

// Lines of a table of outcomes, with a column for each outcome that is common or has occurred.
class OutcomeTable {
 public:
  OutcomeTable(std::string_view key, const Sample& whole) {
    table_.add_row(key, "runs");
    for (const Outcome outcome : all_values<Outcome>()) {
      if (outcome == Outcome::Masked || outcome == Outcome::Detected || outcome == Outcome::Sdc ||
          whole.count(is(outcome)) > 0) {
        shown_.push_back(outcome);
        table_.extend_row(name_of(outcome));
      }
    }
    table_.extend_row("detected rate", "sdc rate");
  }

  void add(std::string_view name, const Sample& part, Weighting weighting = Weighting::Equal) {
    const auto count = [&](const Predicate& test) {
      return weighting == Weighting::Equal ? fmt::to_string(part.count(test)) : "";
    };
    table_.add_row(name, count(any_row()));
    for (const Outcome outcome : shown_) table_.extend_row(count(is(outcome)));
    for (const Outcome outcome : {Outcome::Detected, Outcome::Sdc}) {
      table_.extend_row(part.rate(is(outcome), any_row(), weighting).percent());
    }
  }

  [[nodiscard]] const Table& table() const { return table_; }

 private:
  std::vector<Outcome> shown_;
  Table table_;
};

std::vector<std::string> outcome_notes(const Sample& sample) {
  std::vector notes{fmt::format(
      "Masked: {} never excited, {} never reached architectural state, {} by the program.",
      sample.count(is(Masking::NeverExcited)), sample.count(is(Masking::NotArchitectural)),
      sample.count(is(Masking::ByProgram)))};
  if (const auto runs = sample.count(&Row::finished_on_iss); runs > 0) {
    notes.push_back(fmt::format("Finished on the ISS, with the fault gone: {}.", runs));
  }
  if (const auto runs = sample.count(&Row::dismissed_alarms); runs > 0) {
    notes.push_back(fmt::format("Runs with a dismissed alarm, which is no symptom: {}.", runs));
  }
  std::vector<std::string> symptoms;
  for (const auto& [name, count] : sample.symptoms()) {
    symptoms.push_back(fmt::format("{} {}", count, name));
  }
  if (symptoms.empty()) return notes;
  notes.push_back(fmt::format("Symptoms: {}. On a good core: {}.", fmt::join(symptoms, ", "),
                              sample.rate(on_good_core(), is(Outcome::Detected)).percent()));
  notes.push_back(
      fmt::format("Detection latency in instructions: median {}, 95th percentile {}, longest {}.",
                  percentile(sample, &Row::detection_latency, 50),
                  percentile(sample, &Row::detection_latency, 95),
                  percentile(sample, &Row::detection_latency, 100)));
  const Rate older = sample.rate([](const Row& row) { return row.older_checkpoint == true; },
                                 [](const Row& row) { return row.older_checkpoint.has_value(); });
  notes.push_back(
      fmt::format("A kept checkpoint was older than the corruption: {}.", older.percent()));
  return notes;
}

Section outcomes_by_structure(FaultClass faults, const Sample& sample) {
  OutcomeTable table("structure", sample);
  for (const auto& [structure, part] : sample.by_structure()) table.add(name_of(structure), part);
  table.add("all", sample);
  table.add("by bits", sample, Weighting::Bits);
  return {"Outcomes of " + plural(faults), table.table(), outcome_notes(sample)};
}

Section outcomes_by_workload(FaultClass faults, const Sample& sample) {
  OutcomeTable table("workload", sample);
  for (const auto& [workload, part] : sample.by_workload()) table.add(workload, part);
  return {"Outcomes of " + plural(faults) + " by workload", table.table()};
}

Section diagnosis(FaultClass faults, const Sample& sample) {
  const auto correct = [](const Sample& part, Weighting weighting) {
    return part.rate(is(Score::Correct), has_symptom(), weighting).percent();
  };
  Table table;
  const auto add = [&](std::string_view name, const Sample& part) {
    table.add_row(name, part.count(has_symptom()));
    for (const Score score : all_values<Score>()) table.extend_row(part.count(is(score)));
    table.extend_row(correct(part, Weighting::Equal));
  };
  table.add_row("structure", "symptoms", "correct", "wrong core", "missed", "correct rate");
  for (const auto& [structure, part] : sample.by_structure()) add(name_of(structure), part);
  add("all", sample);
  table.add_row("by bits", "", "", "", "", correct(sample, Weighting::Bits));
  return {"Diagnosis of " + plural(faults), table};
}

Section routes(const Sample& all) {
  Section section{"Verdicts by the route that decided them"};
  Table& table = section.table;
  table.add_row("route", "verdicts", "share", "correct", "wrong core", "missed", "median cycles",
                "most cycles");
  for (const std::string& route : all.routes()) {
    const Predicate taken = by_route(route);
    table.add_row(route, all.count(taken), all.rate(taken, has_symptom()).percent());
    for (const Score score : all_values<Score>()) table.extend_row(all.count(taken && is(score)));
    table.extend_row(percentile(all, &Row::diagnosis_cycles, 50, taken),
                     percentile(all, &Row::diagnosis_cycles, 100, taken));
  }
  if (all.count(by_route("none")) > 0) section.notes = {"`none`: the verdict blames no core."};
  return section;
}

Section sdc_table(std::string_view key, const std::vector<SdcSource>& sources, bool with_lines) {
  Section section{fmt::format("SDCs by the {} of the first corruption", key)};
  Table& table = section.table;
  table.set_label_columns(with_lines ? 3 : 2);
  table.add_row("workload", "function");
  if (with_lines) table.extend_row("line");
  table.extend_row("sdc", "first run");
  for (std::size_t index = 0; index < std::min(sources.size(), MostListed); ++index) {
    const SdcSource& source = sources[index];
    table.add_row(source.workload, source.function);
    if (with_lines) {
      table.extend_row(source.file.empty() ? "-" : fmt::format("{}:{}", source.file, source.line));
    }
    table.extend_row(source.count, source.first_id);
  }
  if (sources.size() > MostListed) {
    section.notes = {fmt::format("{} more are in the JSON.", sources.size() - MostListed)};
  }
  return section;
}

Section errors(const Results& results) {
  Section section{"Errors, which are in no rate"};
  for (const Row& row : results.rows) {
    if (!row.error) continue;
    section.notes.push_back(fmt::format("run {} ({}): {}", row.id, row.fault, *row.error));
  }
  return section;
}

}  // namespace

std::vector<std::string> caveats(const Results& results) {
  std::vector<std::string> notes;
  if (results.rows.size() < results.planned) {
    notes.emplace_back(
        "The campaign is unfinished, so its rates may be biased: give its command again to "
        "resume.");
  }
  if (results.shard.count > 1) {
    notes.push_back(fmt::format("This is one of {} shards: join them with `mswat merge`.",
                                results.shard.count));
    return notes;
  }
  for (const auto& [faults, sample] : Sample(results).by_class()) {
    const std::size_t unsampled = results.plan.structures.size() - sample.by_structure().size();
    if (unsampled == 0) continue;
    notes.push_back(fmt::format("{} of the planned structures have no {} yet: plan more runs.",
                                unsampled, plural(faults)));
  }
  return notes;
}

Sections campaign_sections(const Results& results) {
  const Sample all(results);
  Sections sections{heading(results, all)};
  for (const auto& [faults, sample] : all.by_class()) {
    sections.push_back(outcomes_by_structure(faults, sample));
    if (results.plan.workloads.size() > 1) sections.push_back(outcomes_by_workload(faults, sample));
    if (sample.count(has_symptom()) > 0) sections.push_back(diagnosis(faults, sample));
  }
  if (all.count(has_symptom()) > 0) sections.push_back(routes(all));
  if (const std::vector<SdcSource> lines = sdcs_by_line(results); !lines.empty()) {
    sections.push_back(sdc_table("function", by_function(lines), false));
    if (std::ranges::any_of(lines, &SdcSource::line)) {
      sections.push_back(sdc_table("source line", lines, true));
    } else {
      sections.back().notes.emplace_back("For source lines, compile the program with -g.");
    }
  }
  if (all.size() < results.rows.size()) sections.push_back(errors(results));
  return sections;
}

}  // namespace harness
