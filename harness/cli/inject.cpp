#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness/bundled.h"
#include "harness/cli/command.h"
#include "harness/cli/result_file.h"
#include "harness/cli/shared_options.h"
#include "harness/cli/single_run.h"

namespace harness {
namespace {

// One --fault may be followed by several faults, which then arrive among the operands.
std::vector<Fault> take_faults(std::vector<std::string>& operands, const Arguments& arguments) {
  std::vector<std::string> texts = arguments.all("fault");
  if (texts.empty()) {
    throw std::invalid_argument(
        "no fault given: add one such as --fault 'core2.alu0.result[17]:stuck1@50000'");
  }
  std::erase_if(operands, [&](const std::string& operand) {
    const bool is_fault = operand.find("]:") != std::string::npos;
    if (is_fault) texts.push_back(operand);
    return is_fault;
  });
  std::vector<Fault> faults;
  for (const std::string& text : texts) faults.push_back(parse_fault(machine_sites(), text));
  return faults;
}

int inject(const Arguments& arguments) {
  std::vector<std::string> operands = arguments.operands();
  const std::vector<Fault> faults = take_faults(operands, arguments);
  const sim::Program program = program_from(operands, arguments);
  const ProgramRules rules = program_rules_from(arguments, bundled_rules(program.name));
  const ResultFile json_file(arguments.text("json"));
  const auto wave = wave_from(arguments);

  const GoldenRun golden =
      profile(boot_image(program, rules), bundled_rom(), mswat_settings_from(arguments));
  for (const Fault& fault : faults) {
    if (fault.cycle < golden.cycles) continue;
    throw std::invalid_argument(fmt::format(
        "{} comes after the end of the run, at cycle {}: {} runs from cycle {} to {}, so choose "
        "one of those",
        fault.text(), golden.cycles, program.name, golden.first_user_cycle,
        golden.last_user_cycle));
  }

  const auto [seen, row, story] =
      run_and_tell({program, rules, golden, faults, wave, arguments.has("recover")});
  fmt::print("{}", story);

  Json json = row_json(row);
  if (arguments.has("recover")) {
    json["output_matches"] = seen.result && !first_difference(golden.result, *seen.result, rules);
  }
  json_file.write_json(json);
  return 0;
}

}  // namespace

Command inject_command() {
  return {.name = "inject",
          .operands = "PROGRAM --fault F... [OPTION]... [-- ARGUMENT...]",
          .summary = "Run a program once with a fault, and tell what happened.",
          .example = "mswat inject lu --fault 'core2.alu0.result[17]:stuck1@150000'",
          .options = Options{{"fault", "F",
                              "SITE[BIT]:KIND@CYCLE, or SITE[ENTRY][BIT]:KIND@CYCLE in an array. "
                              "KIND is stuck0, stuck1 or flip. Repeatable."},
                             {"recover", "", "Go on after the verdict, and compare the output."}} +
                     wave_options("the whole run") + program_options() + output_options() +
                     mswat_options(),
          .run = inject};
}

}  // namespace harness
