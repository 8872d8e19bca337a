#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "harness/bundled.h"
#include "harness/campaign/identity.h"
#include "harness/campaign/plan.h"
#include "harness/campaign/runner.h"
#include "harness/cli/command.h"
#include "harness/cli/progress.h"
#include "harness/cli/result_file.h"
#include "harness/cli/shared_options.h"
#include "harness/report/text_report.h"

namespace harness {
namespace {

constexpr std::uint64_t MostRuns = 1'000'000;
constexpr std::uint64_t MostThreads = 1024;

// Their order and repeats do not matter.
template <class Enum>
void choose(std::vector<Enum>& values, const Arguments& arguments, const std::string& option) {
  std::set<Enum> chosen;
  for (const std::string& name : arguments.comma_separated(option)) {
    chosen.insert(parse_name<Enum>(name, option));
  }
  if (!chosen.empty()) values.assign(chosen.begin(), chosen.end());
}

Plan plan_from(const Arguments& arguments) {
  Plan plan;
  plan.count = arguments.number("runs", 1, MostRuns).value_or(plan.count);
  plan.seed = arguments.number("seed").value_or(plan.seed);
  choose(plan.kinds, arguments, "kind");
  choose(plan.structures, arguments, "structure");
  return plan;
}

std::vector<std::uint64_t> unfinished_ids(const Results& results) {
  std::vector<bool> finished(results.planned);
  for (const Row& row : results.rows) finished.at(row.id) = row.outcome != Outcome::Error;
  std::vector<std::uint64_t> ids;
  for (std::uint64_t id = 0; id < results.planned; ++id) {
    if (!finished[id]) ids.push_back(id);
  }
  return ids;
}

int campaign(const Arguments& arguments) {
  const sim::Program program = program_from(arguments.operands(), arguments);
  const Plan plan = plan_from(arguments);
  const ProgramRules rules = program_rules_from(arguments, bundled_rules(program.name));
  const Execution execution{.threads = static_cast<unsigned>(
                                arguments.number("jobs", 1, MostThreads).value_or(host_cores())),
                            .shortcuts = !arguments.has("no-shortcuts")};
  const std::string path = arguments.text("database").value_or("");
  if (path.empty()) throw std::invalid_argument("no database given: add -o FILE.db");
  const ResultFile json_file(arguments.text("json"));
  sim::MemoryImage image = boot_image(program, rules);
  precheck(program, image, rules);

  Store store(path, identity_of(program, plan, rules), plan.count);
  const std::vector<std::uint64_t> ids = unfinished_ids(store.results());
  const std::uint64_t done = plan.count - ids.size();
  if (done > 0) fmt::print(stderr, "{} has {} of the {} runs already\n", path, done, plan.count);
  if (!ids.empty()) {
    fmt::print(stderr, "running {} with no fault\n", program.name);
    const GoldenRun golden = profile(std::move(image), bundled_rom());
    fmt::print(stderr, "it takes {} cycles; planting {} faults, {} at a time\n", golden.cycles,
               ids.size(), execution.threads);
    Progress progress(done, plan.count);
    std::vector<PlannedRun> runs;
    for (const std::uint64_t id : ids) {
      runs.push_back({id, draw_fault(plan, id, machine_sites(), golden.first_user_cycle,
                                     golden.last_user_cycle)});
    }
    run_campaign(golden, runs, rules, execution, [&](const Row& row) {
      store.save(row);
      progress.count_run();
    });
  }

  const Results results = store.results();
  fmt::print("{}", text_report(results));
  json_file.write_json(summary_json(results));
  return unfinished_ids(results).empty() ? 0 : ToolFailure;
}

}  // namespace

Command campaign_command() {
  return {
      .name = "campaign",
      .operands = "PROGRAM -o DB [OPTION]... [-- ARGUMENT...]",
      .summary = "Run a program with many faults, one in each run. Given again, it resumes.",
      .example = "mswat campaign lu -o lu.db -n 560 --kind stuck0,stuck1",
      .options =
          Options{{"database,o", "DB", "The SQLite file that gets a row for each run."},
                  {"runs,n", "N", "How many faults (default 56). A larger N extends a campaign."},
                  {"seed", "S", "Which faults (default 1)."},
                  {"kind", "K,...", "Of stuck0, stuck1 and flip (default stuck0,stuck1)."},
                  {"structure", "S,...",
                   "Of decoder, alu, regbus, regfile, rob, rat and agen (default all)."},
                  {"jobs,j", "J", "How many runs at a time (default: the host's cores)."},
                  {"no-shortcuts", "", "Simulate every cycle of every run, for the same rows."}} +
          program_options() + output_options(),
      .run = campaign};
}

}  // namespace harness
