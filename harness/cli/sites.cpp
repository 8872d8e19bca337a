#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness/cli/command.h"
#include "harness/cli/result_file.h"
#include "harness/faults/site.h"
#include "harness/names.h"
#include "harness/report/table.h"

namespace harness {
namespace {

int list(const Arguments& arguments) {
  if (!arguments.operands().empty()) {
    throw std::invalid_argument(
        fmt::format("unexpected '{}': `sites` takes only options", arguments.operands().front()));
  }
  const ResultFile json_file(arguments.text("json"));
  Table table;
  Json json = Json::array();
  table.add_row("name", "structure", "width", "depth");
  for (const Site& site : machine_sites()) {
    table.add_row(site.name, name_of(site.structure), site.width, site.depth);
    json.push_back({{"name", site.name},
                    {"structure", name_of(site.structure)},
                    {"width", site.width},
                    {"depth", site.depth}});
  }
  fmt::print("{}", table.text());
  json_file.write_json(json);
  return 0;
}

}  // namespace

Command sites_command() {
  return {.name = "sites",
          .operands = "[OPTION]...",
          .summary = "List the places where a fault can be planted.",
          .example = "mswat sites --json sites.json",
          .options = {},
          .run = list};
}

}  // namespace harness
