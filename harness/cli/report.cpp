#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness/campaign/store.h"
#include "harness/cli/command.h"
#include "harness/cli/result_file.h"
#include "harness/report/text_report.h"

namespace harness {
namespace {

int report(const Arguments& arguments) {
  if (arguments.operands().size() != 1) {
    throw std::invalid_argument("`report` reads one database: name the file that a campaign wrote");
  }
  const ResultFile json_file(arguments.text("json"));
  const ResultFile csv_file(arguments.text("csv"));
  const Results results = read_results(arguments.operands().front());
  fmt::print("{}", text_report(results));
  json_file.write_json(summary_json(results));
  csv_file.write_text(rows_csv(results.rows));
  return 0;
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .operands = "DB [OPTION]...",
          .summary = "Show a campaign's outcomes and verdicts in tables.",
          .example = "mswat report lu.db --csv lu.csv",
          .options = {{"csv", "FILE", "Write one line for each run."}},
          .run = report};
}

}  // namespace harness
