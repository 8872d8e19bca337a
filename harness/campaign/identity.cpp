#include "harness/campaign/identity.h"

#include <algorithm>
#include <stdexcept>

#include "generated/source_hashes.h"
#include "harness/bundled.h"
#include "harness/campaign/digest.h"
#include "harness/campaign/plan_file.h"

namespace harness {
namespace {

// Sources stand for the host's code, so that shards from two compilers can be merged.
Identity build_identity() {
  std::string firmware;
  for (const Bytes part : {bundled_kernel(), bundled_rom()}) {
    firmware.append(part.begin(), part.end());
  }
  return {{"rtl", RtlHash}, {"firmware", sha256(firmware)}, {"simulator", SimulatorHash}};
}

std::string value_in(const Identity& identity, const std::string& name) {
  const auto found = identity.find(name);
  return found == identity.end() ? "absent" : found->second;
}

void require_equal(const std::string& name, const Identity& wanted, const Identity& found,
                   const std::filesystem::path& path, std::string_view cure) {
  if (value_in(found, name) == value_in(wanted, name)) return;
  throw std::invalid_argument(fmt::format(
      "{} {}, whose {} is {}, not {}: {}", path.string(),
      build_identity().contains(name) ? "comes from another build" : "holds another campaign", name,
      value_in(found, name), value_in(wanted, name), cure));
}

}  // namespace

Results blank_results(Plan plan, const Shard& shard) {
  Results results;
  results.identity = write_plan(plan).deciding;
  results.identity.merge(build_identity());
  for (int number = 1; const auto& [name, program, rules] : plan.workloads) {
    if (!rules.decoder.empty()) {
      results.identity[fmt::format("workload {} decoder's hash", number)] =
          sha256(executable_named(rules.decoder, rules.folder));
    }
    ++number;
  }
  results.cores = soc::Cores;
  for (const Site& site : machine_sites()) {
    if (site.core == 0 && std::ranges::count(plan.structures, site.structure) > 0) {
      results.bits[site.structure] += site.bits();
    }
  }
  results.plan = std::move(plan);
  results.shard = shard;
  return results;
}

void require_same_build(const Results& found, const std::filesystem::path& path) {
  const Identity build = build_identity();
  for (const auto& [name, value] : build) {
    require_equal(name, build, found.identity, path, "use the mswat that wrote it");
  }
}

void require_identity(const Identity& wanted, const Identity& found,
                      const std::filesystem::path& path, std::string_view cure) {
  if (found == wanted) return;
  for (const Identity& names : {build_identity(), wanted, found}) {
    for (const auto& [name, value] : names) require_equal(name, wanted, found, path, cure);
  }
}

}  // namespace harness
