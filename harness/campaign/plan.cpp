#include "harness/campaign/plan.h"

#include <algorithm>
#include <random>

namespace harness {

Fault draw_fault(const Plan& plan, std::uint64_t id, std::span<const Site> sites,
                 std::uint64_t first_cycle, std::uint64_t last_cycle) {
  const std::uint64_t cores = std::ranges::max(sites, {}, &Site::core).core + 1;
  const std::uint64_t structure = id % plan.structures.size();
  const std::uint64_t core = id / plan.structures.size() % cores;
  const std::uint64_t round = id / plan.structures.size() / cores;

  std::vector<const Site*> stratum;
  std::uint64_t bits = 0;
  for (const Site& site : sites) {
    if (site.core != core || site.structure != plan.structures[structure]) continue;
    stratum.push_back(&site);
    bits += site.bits();
  }

  // The standard fixes this engine and its seeding, but not its distributions.
  std::seed_seq seeds{plan.seed, plan.seed >> 32, id, id >> 32};
  std::mt19937_64 random(seeds);
  std::uint64_t bit = random() % std::max<std::uint64_t>(bits, 1);
  std::size_t index = 0;
  while (bit >= stratum.at(index)->bits()) bit -= stratum[index++]->bits();
  const Site& site = *stratum[index];
  return {.site = site,
          .entry = static_cast<unsigned>(bit / site.width),
          .bit = static_cast<unsigned>(bit % site.width),
          .kind = plan.kinds[(round + structure + core) % plan.kinds.size()],
          .cycle = first_cycle + random() % (last_cycle - first_cycle + 1)};
}

}  // namespace harness
