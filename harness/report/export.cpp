#include "harness/report/export.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "harness/experiment/cells.h"
#include "harness/names.h"
#include "harness/report/tally.h"

namespace harness {
namespace {

template <class Enum>
Json counts_json(const Counts<Enum>& counts) {
  Json json;
  for (const Enum value : all_values<Enum>()) json[std::string(name_of(value))] = counts[value];
  return json;
}

Json rate_json(const Rate& rate) {
  return {{"count", rate.count}, {"total", rate.total}, {"low", rate.low()}, {"high", rate.high()}};
}

Json tally_json(const Tally& tally) {
  Json outcomes = counts_json(tally.outcomes);
  outcomes.erase(std::string(name_of(Outcome::Error)));
  return {{"finished", tally.outcomes.total()},
          {"errors", tally.errors},
          {"outcomes", outcomes},
          {"masked", counts_json(tally.maskings)},
          {"detected_on_other_core", tally.detected_on_other_core},
          {"symptoms", tally.symptoms},
          {"diagnosis", counts_json(tally.permanent_scores)},
          {"flip_diagnosis", counts_json(tally.transient_scores)},
          {"rates",
           {{"detected", rate_json(tally.outcomes.rate(Outcome::Detected))},
            {"sdc", rate_json(tally.outcomes.rate(Outcome::Sdc))},
            {"correct", rate_json(tally.permanent_scores.rate(Score::Correct))}}}};
}

struct CsvField {
  std::string operator()(std::nullptr_t) const { return ""; }
  std::string operator()(auto number) const { return fmt::to_string(number); }
  std::string operator()(const std::string& text) const {
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
  }
};

}  // namespace

Json row_json(const Row& row) {
  Json json;
  const std::vector<Cell> cells = to_cells(row);
  for (std::size_t field = 0; const std::string_view name : field_names()) {
    std::visit([&](const auto& value) { json[std::string(name)] = value; }, cells[field++]);
  }
  return json;
}

Json summary_json(const Results& results) {
  const Summary summary = summarise(results.rows);
  Json json{{"campaign", results.identity}, {"planned", results.planned}};
  json.update(tally_json(summary.all));
  json["structures"] = json["routes"] = Json::object();
  for (const auto& [structure, tally] : summary.by_structure) {
    json["structures"][std::string(name_of(structure))] = tally_json(tally);
  }
  for (const auto& [route, tally] : summary.by_route) json["routes"][route] = tally_json(tally);
  return json;
}

std::string rows_csv(std::span<const Row> rows) {
  std::string text = fmt::format("{}\n", fmt::join(field_names(), ","));
  for (const Row& row : rows) {
    std::vector<std::string> fields;
    for (const Cell& cell : to_cells(row)) fields.push_back(std::visit(CsvField{}, cell));
    text += fmt::format("{}\n", fmt::join(fields, ","));
  }
  return text;
}

}  // namespace harness
