#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <stdexcept>

#include "harness/cli/command.h"
#include "harness/names.h"

namespace harness {
namespace {

void print_overview(std::FILE* stream, std::span<const Command> commands) {
  fmt::print(stream,
             "Usage: mswat COMMAND [OPTION]...\n"
             "Runs programs on a multicore RISC-V SoC, plants hardware faults in it, and reports\n"
             "what its mSWAT hardware and firmware made of them.\n\nCommands:\n");
  for (const Command& command : commands) {
    fmt::print(stream, "  {:<10}{}\n", command.name, command.summary);
  }
  fmt::print(stream, "\n`mswat COMMAND --help` gives its options.\n\nExample:\n  {}\n",
             commands.front().example);
}

int dispatch(std::span<const std::string> words) {
  const std::vector commands{run_command(),      sites_command(), inject_command(),
                             campaign_command(), merge_command(), report_command(),
                             explain_command()};
  if (words.empty() || words[0] == "--help" || words[0] == "-h") {
    print_overview(words.empty() ? stderr : stdout, commands);
    return words.empty() ? ToolFailure : 0;
  }
  std::vector<std::string_view> names(commands.size());
  std::ranges::transform(commands, names.begin(), &Command::name);
  const Command& command = commands[index_of_name(words[0], names, "command")];

  const Options options =
      command.options +
      Options{{"json", "FILE", "Write the result for scripts."}, {"help,h", "", "Show this text."}};
  const Arguments arguments(options, words.subspan(1));
  if (!arguments.has("help")) return command.run(arguments);
  fmt::print("Usage: mswat {} {}\n{}\n\n{}\nExample:\n  {}\n", command.name, command.operands,
             command.summary, describe(options), command.example);
  return 0;
}

}  // namespace
}  // namespace harness

int main(int argc, char** argv) {
  try {
    const int status = harness::dispatch(std::vector<std::string>(argv + 1, argv + argc));
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const std::exception& error) {
    static_cast<void>(std::fflush(stdout));
    static_cast<void>(std::fprintf(stderr, "mswat: %s\n", error.what()));
    return harness::ToolFailure;
  }
}
