#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness/cli/command.h"
#include "harness/cli/result_file.h"
#include "harness/cli/single_run.h"
#include "harness/cli/stored_campaign.h"

namespace harness {
namespace {

constexpr std::uint64_t WaveMargin = 1'000;

const Row& find_row(const Results& results, const std::string& path, const std::string& id) {
  const auto row =
      std::ranges::find(results.rows, id, [](const Row& each) { return std::to_string(each.id); });
  if (row != results.rows.end()) return *row;
  if (results.rows.empty()) {
    throw std::invalid_argument(fmt::format("{} has no runs yet: resume its campaign", path));
  }
  throw std::invalid_argument(fmt::format(
      "{} has no run {}: its {} runs have ids from {} to {}, which `mswat report {} --csv FILE` "
      "lists",
      path, id, results.rows.size(), results.rows.front().id, results.rows.back().id, path));
}

WaveRequest around_the_first_effect(const Row& row) {
  const std::uint64_t cycle = row.corruption_cycle.value_or(row.excited_cycle.value_or(row.cycle));
  return {{}, cycle - std::min(cycle, WaveMargin), cycle + WaveMargin};
}

// The campaign took shortcuts and this run took none, so this also checks that they were exact.
void require_same_row(const Row& stored, const Row& repeated) {
  const Json expected = row_json(stored);
  const Json actual = row_json(repeated);
  for (const auto& [field, value] : expected.items()) {
    if (actual.at(field) == value) continue;
    throw std::runtime_error(fmt::format(
        "the run did not repeat: its {} is {}, and the database has {}. Unless the database was "
        "edited or a comparing command has changed, this is a defect in mswat",
        field, actual.at(field).dump(), value.dump()));
  }
}

int explain(const Arguments& arguments) {
  if (arguments.operands().size() != 2) {
    throw std::invalid_argument(
        "`explain` takes a database and the id of a run, as in `mswat explain lu.db 17`");
  }
  const std::string& path = arguments.operands()[0];
  const ResultFile json_file(arguments.text("json"));
  const Results results = campaign_to_run(path, arguments);
  const Row& stored = find_row(results, path, arguments.operands()[1]);
  const auto wave = wave_from(arguments, around_the_first_effect(stored));

  const Workload& workload = results.plan.workload_of(stored.id);
  const std::array faults{parse_fault(machine_sites(), stored.fault)};
  const GoldenRun golden = golden_run_of(results.plan, workload);
  ToldRun told = run_and_tell({workload.program, workload.rules, golden, faults, wave});
  fmt::print("Run {} is {} in {}.\n{}", stored.id, stored.fault, stored.workload, told.story);

  told.row.id = stored.id;
  told.row.workload = stored.workload;
  told.row.phase = stored.phase;
  if (stored.outcome != Outcome::Error) require_same_row(stored, told.row);
  json_file.write_json(row_json(told.row));
  return 0;
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .operands = "DB ID [OPTION]...",
          .summary = "Repeat one run of a campaign, and tell how its fault spread.",
          .example = "mswat explain lu.db 17 --wave 17.fst",
          .options =
              trust_options() + wave_options(fmt::format(
                                    "{} cycles either side of the first corruption", WaveMargin)),
          .run = explain};
}

}  // namespace harness
