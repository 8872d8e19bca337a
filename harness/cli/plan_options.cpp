#include "harness/cli/plan_options.h"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <stdexcept>

#include "harness/campaign/plan_file.h"
#include "harness/cli/shared_options.h"

namespace harness {
namespace {

template <class Enum>
void choose(std::vector<Enum>& values, const Arguments& arguments, const std::string& option) {
  if (arguments.has(option)) values.clear();
  for (const std::string& name : arguments.comma_separated(option)) {
    values.push_back(parse_name<Enum>(name, option));
  }
}

Plan plan_of_operand(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  if (!operands.empty() && boost::iends_with(operands[0], ".toml")) {
    refuse_options(arguments, program_options() + output_options(),
                   "belongs to one program: write it under that [[workload]] of the plan");
    if (operands.size() > 1 || !arguments.passed_on().empty()) {
      throw std::invalid_argument(
          "a plan comes alone: write each program's arguments under its [[workload]]");
    }
    return read_plan(operands[0]);
  }
  const sim::Program program = program_from(operands, arguments);
  return {.workloads = {{.name = program.name,
                         .program = program,
                         .rules = program_rules_from(arguments, bundled_rules(program.name))}}};
}

void choose_size(Plan& plan, const Arguments& arguments) {
  const int ways = arguments.has("runs") + arguments.has("points") + arguments.has("margin");
  if (ways > 1) {
    throw std::invalid_argument("-n, --points and --margin each set the size: give one of them");
  }
  if (ways == 0) return;
  plan.count = arguments.number("runs", 1, MostRuns).value_or(plan.count);
  plan.points = arguments.number("points", 1, MostRuns);
  plan.margin = arguments.real("margin");
}

}  // namespace

Options plan_options() {
  return Options{
             {"runs,n", "N", "How many faults (default 56). A larger N extends a campaign."},
             {"points", "N", "In place of -n: this many faults in each stratum."},
             {"margin", "X", "In place of -n: enough for each workload's rates to be within X."},
             {"confidence", "X", "Of that margin, and of the intervals (default 0.95)."},
             {"seed", "S", "Which faults (default 1)."},
             {"kind", "K,...", "Of stuck0, stuck1 and flip (default stuck0,stuck1)."},
             {"structure", "S,...",
              "Of decoder, alu, regbus, regfile, rob, rat and agen (default all)."},
             {"sampling", "HOW", "stratified (default), or uniform over bits and cycles."},
             {"phases", "N", "Into how many strata a program's cycles are cut (default 5)."},
             {"window", "N", "Instructions from the corruption until a symptom is too late."},
             {"finish-on-iss", "", "Past the window, go on without the fault on the ISS."}} +
         program_options() + output_options() + mswat_options();
}

Plan plan_from(const Arguments& arguments) {
  Plan plan = plan_of_operand(arguments);
  choose_size(plan, arguments);
  plan.confidence = arguments.real("confidence").value_or(plan.confidence);
  plan.seed = arguments.number("seed", 0, MostSeed).value_or(plan.seed);
  choose(plan.kinds, arguments, "kind");
  choose(plan.structures, arguments, "structure");
  if (const auto name = arguments.text("sampling")) {
    plan.sampling = parse_name<Sampling>(*name, "sampling");
  }
  plan.phases = arguments.number("phases", 1, MostPhases).value_or(plan.phases);
  plan.window.instructions =
      arguments.number("window", 1, INT64_MAX).value_or(plan.window.instructions);
  plan.window.finish_on_iss |= arguments.has("finish-on-iss");
  plan.settings = mswat_settings_from(arguments, plan.settings);
  settle(plan);
  return plan;
}

void refuse_options(const Arguments& arguments, const Options& options, std::string_view why) {
  for (const Option& option : options) {
    const std::string name = option.names.substr(0, option.names.find(','));
    if (arguments.has(name)) throw std::invalid_argument(fmt::format("--{} {}", name, why));
  }
}

}  // namespace harness
