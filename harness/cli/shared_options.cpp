#include "harness/cli/shared_options.h"

#include <fmt/format.h>

#include <stdexcept>

#include "harness/bundled.h"

namespace harness {
namespace {

constexpr int HighestExitStatus = 255;

void read_option(const Arguments& /*arguments*/, const std::string& /*option*/, bool& rule) {
  rule = true;
}

void read_option(const Arguments& arguments, const std::string& option, double& rule) {
  rule = arguments.real(option).value();
}

void read_option(const Arguments& arguments, const std::string& option, std::uint64_t& rule) {
  rule = arguments.number(option, 1, INT64_MAX).value();
}

void read_option(const Arguments& arguments, const std::string& option, std::string& rule) {
  rule = arguments.text(option).value();
}

void read_option(const Arguments& arguments, const std::string& option,
                 std::vector<std::string>& rule) {
  for (const std::string& text : arguments.all(option)) rule.push_back(text);
}

void read_option(const Arguments& arguments, const std::string& option,
                 std::vector<int>& statuses) {
  for (const std::string& status : arguments.comma_separated(option)) {
    statuses.push_back(static_cast<int>(parse_number(status, option, 0, HighestExitStatus)));
  }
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
  return {
      {"ignore", "REGEX", "Do not compare output lines in which this is found. Repeatable."},
      {"unordered", "", "Compare output lines in any order."},
      {"compare-file", "FILE", "Compare this written file, and no unnamed one. Repeatable."},
      {"tolerance", "X", "Numbers off by at most this relative error give sdc-acceptable."},
      {"psnr", "DB", "Pictures (PGM, PPM or Y4M) at least this close give sdc-acceptable."},
      {"decoder", "PROGRAM", "For --psnr: this program makes the pictures of the written files."},
      {"compare-command", "CMD",
       "Gets a folder with the golden output and one with the faulty. Status 0 gives "
       "sdc-acceptable, and 1 sdc."},
      {"self-check-line", "REGEX", "Output with such a line gives self-detected. Repeatable."},
      {"self-check-status", "N,...", "These exit statuses give self-detected."},
      {"self-check-function", "NAME", "A call of this function gives self-detected. Repeatable."},
      {"region", "FUNCTION", "Fast-forward to this function on the ISS, and plant faults in it."},
      {"max-cycles", "N", "Refuse a program that needs more on the ISS (default a billion)."},
      {"no-prechecks", "", "Start a campaign without testing the output for timing and results."}};
}

ProgramRules program_rules_from(const Arguments& arguments, ProgramRules rules) {
  for_each_rule(rules, [&](const std::string& option, auto& rule) {
    if (arguments.has(option)) read_option(arguments, option, rule);
  });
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
