#include "harness/report/export.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "harness/experiment/cells.h"
#include "harness/report/comparison.h"
#include "harness/report/paper.h"
#include "harness/report/sdc_sources.h"

namespace harness {
namespace {

template <class Enum>
Json counts_json(const Sample& sample, const Predicate& among) {
  Json json;
  for (const Enum value : all_values<Enum>()) {
    json[std::string(name_of(value))] = sample.count(among && is(value));
  }
  return json;
}

// Adds the three fields of an interval. One that is absent or infinite is written as null.
void add_interval(Json& json, const std::string& name, const std::string& prefix,
                  const std::optional<Interval>& interval) {
  json[name] = interval && interval->value ? Json(*interval->value) : Json();
  json[prefix + "low"] = interval ? Json(interval->low) : Json();
  json[prefix + "high"] = interval ? Json(interval->high) : Json();
}

Json with_rate(Json json, const Rate& rate) {
  json["count"] = rate.count;
  json["total"] = rate.total;
  add_interval(json, "rate", "", rate);
  return json;
}

Json counts_json(const Sample& sample, const Predicate& among = any_row()) {
  Json outcomes = counts_json<Outcome>(sample, among);
  outcomes.erase(std::string(name_of(Outcome::Error)));
  return {
      {"finished", sample.count(among)},
      {"outcomes", outcomes},
      {"masked", counts_json<Masking>(sample, among)},
      {"detected_on_other_core", sample.count(among && is(Outcome::Detected) && on_good_core())},
      {"diagnosis", counts_json<Score>(sample.of(FaultClass::StuckAt), among)},
      {"flip_diagnosis", counts_json<Score>(sample.of(FaultClass::Flip), among)}};
}

Json rates_json(const Sample& all) {
  Json records = Json::array();
  const auto add = [&](FaultClass faults, const Json& workload, const Json& structure,
                       const Sample& part, Weighting weighting) {
    Json key{{"faults", name_of(faults)},
             {"workload", workload},
             {"structure", structure},
             {"weighting", name_of(weighting)}};
    for (const Outcome outcome : all_values<Outcome>()) {
      if (outcome == Outcome::Error) continue;
      key["measure"] = name_of(outcome);
      records.push_back(with_rate(key, part.rate(is(outcome), any_row(), weighting)));
    }
    key["measure"] = name_of(Score::Correct);
    records.push_back(with_rate(key, part.rate(is(Score::Correct), has_symptom(), weighting)));
  };
  for (const auto& [faults, sample] : all.by_class()) {
    for (const Weighting weighting : all_values<Weighting>()) {
      add(faults, nullptr, nullptr, sample, weighting);
      for (const auto& [workload, part] : sample.by_workload()) {
        add(faults, workload, nullptr, part, weighting);
      }
    }
    for (const auto& [structure, part] : sample.by_structure()) {
      add(faults, nullptr, name_of(structure), part, Weighting::Equal);
    }
  }
  return records;
}

Json tables_json(const Results& results, const Sample& all) {
  Json tables{{"rates", rates_json(all)}, {"paper", Json::array()}, {"sdc_sources", Json::array()}};
  for (const PaperTotal& total : paper_totals(all)) {
    tables["paper"].push_back(with_rate({{"faults", name_of(total.faults)},
                                         {"measure", total.measure},
                                         {"paper", total.paper_percent / 100}},
                                        total.equal));
  }
  for (const SdcSource& source : sdcs_by_line(results)) {
    tables["sdc_sources"].push_back({{"workload", source.workload},
                                     {"function", source.function},
                                     {"file", source.file},
                                     {"line", source.line},
                                     {"count", source.count},
                                     {"first_id", source.first_id}});
  }
  return tables;
}

// An address is written as text: a column of numbers with gaps would be read as floating point.
std::vector<Cell> exported_cells(const Row& row) {
  std::vector<Cell> cells = to_cells(row);
  static const std::vector<std::string_view> names = field_names();
  if (row.corruption_pc) {
    cells.at(std::ranges::find(names, "corruption_pc") - names.begin()) =
        fmt::format("{:#x}", *row.corruption_pc);
  }
  return cells;
}

struct CsvField {
  std::string operator()(std::nullptr_t) const { return ""; }
  std::string operator()(auto number) const { return fmt::to_string(number); }
  std::string operator()(const std::string& raw) const {
    std::string text = valid_utf8(raw);
    // A spreadsheet would run it as a formula, quoted or not.
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    if (start != std::string::npos && text.find_first_of("=+-@") == start) text.insert(0, "'");
    if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
    return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
  }
};

std::string csv_header() { return fmt::format("{}\n", fmt::join(field_names(), ",")); }

std::string csv_line(const Row& row) {
  std::vector<std::string> fields;
  for (const Cell& cell : exported_cells(row)) fields.push_back(std::visit(CsvField{}, cell));
  return fmt::format("{}\n", fmt::join(fields, ","));
}

}  // namespace

std::string valid_utf8(const std::string& text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

Json row_json(const Row& row) {
  Json json;
  const std::vector<Cell> cells = exported_cells(row);
  for (std::size_t field = 0; const std::string_view name : field_names()) {
    std::visit([&](const auto& value) { json[std::string(name)] = value; }, cells[field++]);
  }
  return json;
}

Json summary_json(const Results& results) {
  const Sample all(results);
  Json json{{"campaign", results.identity},
            {"planned", results.planned},
            {"errors", results.rows.size() - all.size()},
            {"confidence", results.plan.confidence}};
  json.update(counts_json(all));
  json["symptoms"] = all.symptoms();
  json["structures"] = json["workloads"] = json["routes"] = Json::object();
  for (const auto& [structure, part] : all.by_structure()) {
    json["structures"][std::string(name_of(structure))] = counts_json(part);
  }
  for (const auto& [name, part] : all.by_workload()) json["workloads"][name] = counts_json(part);
  for (const std::string& route : all.routes()) {
    json["routes"][route] = counts_json(all, by_route(route));
  }
  json["tables"] = tables_json(results, all);
  return json;
}

Json comparison_json(std::span<const Database> databases) {
  Json json{{"baseline", databases.front().name}};
  for (const Database& database : databases) {
    json["databases"][database.name] = summary_json(database.results);
  }
  for (const Comparison& line : compare(databases)) {
    Json record = with_rate(
        {{"database", line.database}, {"faults", name_of(line.faults)}, {"measure", line.measure}},
        line.rate);
    record["bit_cycles"] = line.bit_cycles;
    add_interval(record, "extrapolated", "extrapolated_", line.extrapolated);
    add_interval(record, "ratio", "ratio_", line.ratio);
    json["tables"]["comparison"].push_back(record);
  }
  return json;
}

std::string rows_csv(std::span<const Row> rows) {
  std::string text = csv_header();
  for (const Row& row : rows) text += csv_line(row);
  return text;
}

std::string databases_csv(std::span<const Database> databases) {
  if (databases.size() == 1) return rows_csv(databases.front().results.rows);
  std::string text = "database," + csv_header();
  for (const Database& database : databases) {
    const std::string name = CsvField{}(database.name) + ',';
    for (const Row& row : database.results.rows) text += name + csv_line(row);
  }
  return text;
}

}  // namespace harness
