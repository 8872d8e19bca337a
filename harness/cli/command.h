// The commands of `mswat`. Each is in the file of its name.
#pragma once

#include <string>

#include "harness/cli/arguments.h"

namespace harness {

inline constexpr int ToolFailure = 125;  // As an exit status.

struct Command {
  std::string name;
  std::string operands;
  std::string summary;
  std::string example;
  Options options;
  int (*run)(const Arguments& arguments);  // Returns the exit status.
};

[[nodiscard]] Command run_command();
[[nodiscard]] Command sites_command();
[[nodiscard]] Command inject_command();
[[nodiscard]] Command campaign_command();
[[nodiscard]] Command merge_command();
[[nodiscard]] Command report_command();
[[nodiscard]] Command explain_command();

}  // namespace harness
