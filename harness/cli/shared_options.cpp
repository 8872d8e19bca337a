#include "harness/cli/shared_options.h"

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>

#include "harness/bundled.h"

namespace harness {
namespace {

constexpr int HighestExitStatus = 255;

std::string program_advice() {
  std::vector<std::string_view> names;
  for (const auto& [name, bytes] : bundled_workloads()) names.push_back(name);
  return fmt::format("name a static RISC-V Linux executable, or one of the workloads {}",
                     fmt::join(names, ", "));
}

std::string executable_named(const std::string& name) {
  const auto workloads = bundled_workloads();
  if (const auto found = workloads.find(name); found != workloads.end()) {
    return {found->second.begin(), found->second.end()};
  }
  if (std::error_code unknown; !std::filesystem::exists(name, unknown)) {
    throw std::invalid_argument(fmt::format("there is no program {}: {}", name, program_advice()));
  }
  return sim::read_host_file(name);
}

}  // namespace

Options program_options() {
  return {{"input", "FILE", "Let the program open this file, under the same name. Repeatable."},
          {"stdin", "FILE", "The program's standard input, which is otherwise empty."},
          {"env", "K=V", "Set a variable in the program's environment. Repeatable."}};
}

sim::Program program_from(std::span<const std::string> operands, const Arguments& arguments) {
  if (operands.empty()) throw std::invalid_argument("no program given: " + program_advice());
  if (operands.size() > 1) {
    throw std::invalid_argument(
        fmt::format("unexpected '{}': put the arguments of {} after --", operands[1], operands[0]));
  }
  sim::Program program;
  program.name = operands[0];
  program.executable = executable_named(program.name);
  program.arguments = arguments.passed_on();
  program.environment = arguments.all("env");
  for (const std::string& variable : program.environment) {
    if (variable.find('=') == std::string::npos || variable.starts_with('=')) {
      throw std::invalid_argument(fmt::format("--env cannot be '{}': write NAME=VALUE", variable));
    }
  }
  if (const auto path = arguments.text("stdin"))
    program.standard_input = sim::read_host_file(*path);
  for (const std::string& path : arguments.all("input")) {
    program.input_files[path] = sim::read_host_file(path);
  }
  return program;
}

Options output_options() {
  return {{"ignore", "REGEX", "Do not compare output lines in which this is found. Repeatable."},
          {"unordered", "", "Compare output lines in any order."},
          {"tolerance", "X", "Numbers off by at most this relative error give sdc-acceptable."},
          {"self-check-line", "REGEX", "Output with such a line gives self-detected. Repeatable."},
          {"self-check-status", "N,...", "These exit statuses give self-detected."}};
}

OutputRules output_rules_from(const Arguments& arguments) {
  OutputRules rules{.ignored = arguments.all("ignore"),
                    .unordered = arguments.has("unordered"),
                    .tolerance = arguments.real("tolerance").value_or(0),
                    .check_lines = arguments.all("self-check-line"),
                    .check_exit_statuses = {}};
  for (const std::string& status : arguments.comma_separated("self-check-status")) {
    rules.check_exit_statuses.push_back(
        static_cast<int>(parse_number(status, "self-check-status", 0, HighestExitStatus)));
  }
  validate(rules);
  return rules;
}

Options mswat_options() {
  Options options;
  const sim::MswatSettings usual;
  for_each_setting(usual, [&]<typename T>(const std::string& name, const T&, const char* help) {
    options.push_back(std::is_same_v<T, bool> ? Option{"no-" + name, "", help}
                                              : Option{name, "N", help});
  });
  return options;
}

sim::MswatSettings mswat_settings_from(const Arguments& arguments, sim::MswatSettings settings) {
  for_each_setting(settings, [&]<typename T>(const std::string& name, T& value, const char*) {
    if constexpr (std::is_same_v<T, bool>) {
      value = value && !arguments.has("no-" + name);
    } else {
      value = static_cast<T>(arguments.number(name, 1, UINT32_MAX).value_or(value));
    }
  });
  static_cast<void>(sim::setting_words(settings));  // Refuses what is out of range.
  return settings;
}

}  // namespace harness
