#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness/campaign/store.h"
#include "harness/cli/command.h"
#include "harness/cli/result_file.h"
#include "harness/report/html_report.h"
#include "harness/report/text_report.h"

namespace harness {
namespace {

std::vector<Database> read_databases(const Arguments& arguments) {
  if (arguments.operands().empty()) {
    throw std::invalid_argument("`report` needs a database: name the file that a campaign wrote");
  }
  std::vector<Database> databases;
  for (const std::string& path : arguments.operands()) {
    databases.push_back({path, read_results(path)});
  }
  return databases;
}

int report(const Arguments& arguments) {
  const ResultFile html_file(arguments.text("html"));
  const ResultFile csv_file(arguments.text("csv"));
  const ResultFile json_file(arguments.text("json"));
  const std::vector<Database> databases = read_databases(arguments);
  const bool several = databases.size() > 1;

  Sections sections;
  for (const Database& database : databases) {
    Sections own = campaign_sections(database.results);
    if (several) own.front().title.insert(0, "== " + database.name + ": ");
    sections.insert(sections.end(), own.begin(), own.end());
  }
  if (several) sections.push_back(comparison_section(databases));
  fmt::print("{}", text_report(sections));

  if (arguments.has("html")) html_file.write_text(html_report(databases));
  if (arguments.has("csv")) csv_file.write_text(databases_csv(databases));
  if (arguments.has("json")) {
    json_file.write_json(several ? comparison_json(databases)
                                 : summary_json(databases.front().results));
  }
  return 0;
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .operands = "DB... [OPTION]...",
          .summary = "Show a campaign in tables and figures, or compare others with the first.",
          .example = "mswat report lu.db --html lu.html --csv lu.csv",
          .options = {{"html", "FILE", "Write one page with figures, which works offline."},
                      {"csv", "FILE", "Write one line for each run."}},
          .run = report};
}

}  // namespace harness
