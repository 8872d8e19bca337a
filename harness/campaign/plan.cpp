#include "harness/campaign/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numeric>
#include <random>
#include <stdexcept>

#include "harness/bundled.h"

namespace harness {
namespace {

struct Stratum {
  FaultKind kind;
  std::optional<std::uint64_t> phase{};
  std::optional<std::uint64_t> core{};
  std::optional<Structure> structure{};
};

// Uniform numbers that depend on nothing but the seed and the given words, on any host: the
// standard fixes this engine and its seeding, but not its distributions.
class Dice {
 public:
  Dice(std::uint64_t seed, std::vector<std::uint64_t> words) {
    words.insert(words.end(), {seed, seed >> 32});
    std::seed_seq seeds(words.begin(), words.end());
    engine_.seed(seeds);
  }

  std::uint64_t below(std::uint64_t end) { return engine_() % std::max<std::uint64_t>(end, 1); }

  // What a shuffle of the numbers below `size` puts at `position`.
  std::uint64_t shuffled(std::uint64_t size, std::uint64_t position) {
    std::vector<std::uint64_t> order(size);
    std::iota(order.begin(), order.end(), 0);
    for (std::uint64_t index = 0; index <= position; ++index) {
      std::swap(order[index], order[index + below(size - index)]);
    }
    return order[position];
  }

 private:
  std::mt19937_64 engine_;
};

// Workloads, structures and kinds turn fastest. Each such cell visits the cores in a shuffled
// order, and each of its cores the phases, so that a plan which stops in mid-round favours none of
// them.
Stratum stratum_of(const Plan& plan, std::uint64_t id) {
  const std::uint64_t workloads = std::max<std::size_t>(plan.workloads.size(), 1);
  const std::uint64_t turn = id / workloads;
  const std::uint64_t kinds = plan.kinds.size();
  if (plan.sampling == Sampling::Uniform) return {.kind = plan.kinds[turn % kinds]};
  const std::uint64_t structures = plan.structures.size();
  const std::uint64_t structure = turn % structures;
  const std::uint64_t cells = workloads * structures * kinds;
  const std::uint64_t cell = id % cells;
  const std::uint64_t core_round = id / cells / soc::Cores;
  const std::uint64_t core =
      Dice(plan.seed, {cell, core_round}).shuffled(soc::Cores, id / cells % soc::Cores);
  return {.kind = plan.kinds[(turn / structures + structure) % kinds],
          .phase = Dice(plan.seed, {cell, core, core_round / plan.phases})
                       .shuffled(plan.phases, core_round % plan.phases),
          .core = core,
          .structure = plan.structures[structure]};
}

// A rate of one half has the widest interval. The normal approximation falls short of the exact
// interval, which the last term makes up for. Stuck-ats and flips are reported apart, so the flips
// must reach the margin alone.
double runs_for_margin(const Plan& plan, double margin) {
  const double z = std::sqrt(2.0) * boost::math::erf_inv(plan.confidence);
  const double for_one_rate = std::ceil(z * z / (4 * margin * margin) + 1 / margin);
  const bool has_flips = !std::ranges::all_of(plan.kinds, is_permanent);
  return for_one_rate *
         static_cast<double>(plan.workloads.size() * (has_flips ? plan.kinds.size() : 1));
}

void require_fraction(std::string_view name, double value, double example) {
  if (value > 0 && value < 1) return;
  throw std::invalid_argument(
      fmt::format("the {} cannot be {}: give a fraction between 0 and 1, such as {} for {:.0f}%",
                  name, value, example, example * 100));
}

void sort_without_repeats(auto& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

void settle(Plan& plan) {
  sort_without_repeats(plan.kinds);
  sort_without_repeats(plan.structures);
  if (plan.sampling == Sampling::Uniform) plan.phases = 1;
  static_cast<void>(sim::setting_words(plan.settings));
  require_fraction("confidence", plan.confidence, 0.95);

  auto count = static_cast<double>(plan.count);
  if (plan.points) count = static_cast<double>(*plan.points * strata_of(plan));
  if (plan.margin) {
    require_fraction("margin", *plan.margin, 0.01);
    count = runs_for_margin(plan, *plan.margin);
  }
  if (count > MostRuns) {
    throw std::invalid_argument(
        fmt::format("the plan needs {:.0f} runs, and a campaign holds {}: ask for fewer points, "
                    "fewer workloads or a wider margin",
                    count, MostRuns));
  }
  plan.count = static_cast<std::uint64_t>(count);
}

std::uint64_t strata_of(const Plan& plan) {
  const std::uint64_t turns = plan.workloads.size() * plan.kinds.size();
  if (plan.sampling == Sampling::Uniform) return turns;
  return turns * plan.phases * soc::Cores * plan.structures.size();
}

Fault draw_fault(const Plan& plan, std::uint64_t id, std::span<const Site> sites,
                 std::uint64_t first_cycle, std::uint64_t last_cycle) {
  const Stratum stratum = stratum_of(plan, id);
  std::vector<const Site*> candidates;
  std::uint64_t bits = 0;
  for (const Site& site : sites) {
    if (std::ranges::count(plan.structures, site.structure) == 0 ||
        stratum.core.value_or(site.core) != site.core ||
        stratum.structure.value_or(site.structure) != site.structure) {
      continue;
    }
    candidates.push_back(&site);
    bits += site.bits();
  }
  std::uint64_t cycles = last_cycle - first_cycle + 1;
  if (stratum.phase) {
    const std::uint64_t start = cycles * *stratum.phase / plan.phases;
    first_cycle += start;
    cycles = cycles * (*stratum.phase + 1) / plan.phases - start;
  }

  Dice dice(plan.seed, {id});
  std::uint64_t bit = dice.below(bits);
  std::size_t index = 0;
  while (bit >= candidates.at(index)->bits()) bit -= candidates[index++]->bits();
  const Site& site = *candidates[index];
  return {.site = site,
          .entry = static_cast<unsigned>(bit / site.width),
          .bit = static_cast<unsigned>(bit % site.width),
          .kind = stratum.kind,
          .cycle = first_cycle + dice.below(cycles)};
}

std::optional<std::uint64_t> phase_of(const Plan& plan, std::uint64_t id) {
  return stratum_of(plan, id).phase;
}

GoldenRun golden_run_of(const Plan& plan, const Workload& workload) {
  GoldenRun golden =
      profile(boot_image(workload.program, workload.rules), bundled_rom(), plan.settings);
  golden.window = plan.window;
  return golden;
}

}  // namespace harness
