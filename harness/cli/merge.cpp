#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "harness/campaign/identity.h"
#include "harness/campaign/store.h"
#include "harness/cli/command.h"
#include "harness/cli/result_file.h"
#include "harness/report/text_report.h"

namespace harness {
namespace {

// The whole campaign of which `paths` are parts. Parts are read one at a time, since each carries
// its own copy of the programs.
Results campaign_of(std::span<const std::string> paths) {
  Results campaign = read_results(paths.front());
  for (const std::string& path : paths.subspan(1)) {
    const Results part = read_results(path);
    require_identity(campaign.identity, part.identity, path,
                     "merge only databases of the same plan and build as " + paths.front());
    campaign.plan.count = std::max(campaign.plan.count, part.plan.count);
  }
  campaign.shard = {};
  return campaign;
}

int merge(const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands();
  if (paths.empty()) throw std::invalid_argument("nothing to merge: name the shards' databases");
  const std::string path = arguments.text("database").value_or("");
  if (path.empty()) throw std::invalid_argument("no database to merge into: add -o FILE.db");
  const ResultFile json_file(arguments.text("json"));

  Results campaign = campaign_of(paths);
  if (holds_a_campaign(path)) {
    const Results earlier = read_results(path);
    require_identity(campaign.identity, earlier.identity, path, "give -o another file");
    campaign.plan.count = std::max(campaign.plan.count, earlier.plan.count);
  }
  Store store(path, campaign);
  for (const std::string& part : paths) store.absorb(read_results(part), part);

  const Results results = store.results();
  fmt::print("{}", text_report(results));
  json_file.write_json(summary_json(results));
  if (const std::size_t missing = unfinished_ids(results).size(); missing > 0) {
    fmt::print(stderr,
               "mswat: {0} of the {1} runs are still missing: merge their shards too, or do them "
               "with `mswat campaign --rest-of {2} -o {2}`\n",
               missing, results.planned, path);
  }
  return 0;
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .operands = "DB... -o DB [OPTION]...",
          .summary = "Join the databases of a campaign's shards.",
          .example = "mswat merge shard-*.db -o whole.db",
          .options = {{"database,o", "DB", "A new file, or one with rows of the same campaign."}},
          .run = merge};
}

}  // namespace harness
