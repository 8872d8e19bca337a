#include "harness/cli/stored_campaign.h"

#include <fmt/format.h>

#include <stdexcept>

#include "harness/campaign/identity.h"
#include "harness/campaign/store.h"
#include "harness/report/table.h"

namespace harness {

Options trust_options() {
  return {{"trust", "", "Let the comparing commands stored in the database run on this machine."}};
}

Results campaign_to_run(const std::string& path, const Arguments& arguments) {
  Results results = read_results(path);
  require_same_build(results, path);
  std::string commands;
  for (const Workload& workload : results.plan.workloads) {
    const std::string& command = workload.rules.compare_command;
    if (!command.empty()) commands += "\n  " + printable(command);
  }
  if (!commands.empty() && !arguments.has("trust")) {
    throw std::invalid_argument(fmt::format(
        "{} compares output with commands that would run on this machine; add --trust to allow:{}",
        path, commands));
  }
  return results;
}

}  // namespace harness
