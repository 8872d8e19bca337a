#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <random>

#include "harness/report/sample.h"
#include "tests/harness/report/made_up.h"

namespace harness {
namespace {

using enum Structure;
using testing::HasSubstr;
using testing::ThrowsMessage;

// Of ten runs in each structure.
Results with_sdcs(unsigned decoder, unsigned regfile, std::uint64_t cycles = 1000) {
  Results results = made_up_results("w", cycles);
  add_rows(results, Decoder, Outcome::Masked, 10 - decoder);
  add_rows(results, Decoder, Outcome::Sdc, decoder);
  add_rows(results, Regfile, Outcome::Masked, 10 - regfile);
  add_rows(results, Regfile, Outcome::Sdc, regfile);
  return results;
}

Rate sdc_rate(const Results& results, Weighting weighting) {
  return Sample(results).rate(is(Outcome::Sdc), any_row(), weighting);
}

TEST(Rates, EqualWeightsGiveClopperAndPearsonsInterval) {
  EXPECT_EQ(exact_rate(0, 10).percent(), "0% (0-30.8)");  // 1 - 0.025^(1/10)
  EXPECT_EQ(exact_rate(5, 10).percent(), "50.0% (18.7-81.3)");
  EXPECT_EQ(exact_rate(10, 10).percent(), "100% (69.2-100)");
  EXPECT_NEAR(exact_rate(0, 50, 0.99).high, 1 - std::pow(0.005, 1.0 / 50), 1e-12);
  EXPECT_EQ(sdc_rate(with_sdcs(3, 1), Weighting::Equal).percent(), exact_rate(4, 20).percent());
  const Rate none = exact_rate(0, 0);
  EXPECT_TRUE(none.percent() == "-" && none.low == 0 && none.high == 1);
}

TEST(Rates, ANarrowIntervalIsNotRoundedAway) {
  EXPECT_EQ(exact_rate(0, 1'000'000).percent(), "0% (0-0.00037)");
}

TEST(Rates, ErrorsAreInNoRate) {
  Results results = with_sdcs(1, 1);
  add_rows(results, Decoder, Outcome::Error, 5);
  EXPECT_EQ(sdc_rate(results, Weighting::Equal).total, 20);
}

TEST(Rates, EachSamplingIsReweightedForTheOtherTotal) {
  Results results = with_sdcs(5, 1);
  EXPECT_DOUBLE_EQ(*sdc_rate(results, Weighting::Bits).value, 0.01 * 0.5 + 0.99 * 0.1);
  add_rows(results, Regfile, Outcome::Masked, 90);
  results.plan.sampling = Sampling::Uniform;
  EXPECT_DOUBLE_EQ(*sdc_rate(results, Weighting::Bits).value, 6.0 / 110);
  EXPECT_DOUBLE_EQ(*sdc_rate(results, Weighting::Equal).value, (0.5 + 0.01) / 2);
}

TEST(Rates, AStructureWithNoRunMightAlwaysFail) {
  Results results = made_up_results();
  add_rows(results, Decoder, Outcome::Masked, 1000);
  EXPECT_GT(sdc_rate(results, Weighting::Bits).high, 0.99);
  EXPECT_THAT(caveats(results), testing::ElementsAre(HasSubstr("1 of the planned structures")));
}

TEST(Comparisons, ASlowerProgramWithALowerRateCanFailMore) {
  const std::array databases{Database{"plain", with_sdcs(4, 4)},
                             Database{"hardened", with_sdcs(2, 2, 3000)}};
  const std::vector<Comparison> lines = compare(databases);
  EXPECT_DOUBLE_EQ(lines.at(0).bit_cycles, 4 * 1000 * 1000);
  EXPECT_DOUBLE_EQ(*lines.at(0).extrapolated.value, 0.4 * 4 * 1000 * 1000);
  EXPECT_THAT(lines.at(0).extrapolated.text(), testing::StartsWith("1.6e6 ("));
  EXPECT_LT(lines.at(1).rate.value, lines.at(0).rate.value);
  EXPECT_DOUBLE_EQ(*lines.at(1).ratio->value, 1.5);
}

TEST(Comparisons, WorkloadsCountByTheirCycles) {
  Results results = with_sdcs(0, 0);
  results.plan.workloads.emplace_back().name = "long";
  results.profiles["long"] = {.cycles = 9500, .first_cycle = 100, .last_cycle = 9099};
  add_rows(results, Decoder, Outcome::Sdc);
  add_rows(results, Regfile, Outcome::Masked);
  EXPECT_DOUBLE_EQ(Sample(results).extrapolate(is(Outcome::Sdc)).mass.sum, 4 * 10 * 9000);
}

TEST(Comparisons, NoFailuresLeaveTheRatioOpen) {
  const auto ratio = [](unsigned first, unsigned second) {
    const std::array databases{Database{"a", with_sdcs(0, first)},
                               Database{"b", with_sdcs(0, second)}};
    return *compare(databases).at(1).ratio;
  };
  EXPECT_EQ(ratio(0, 0).text(), "- (0 to inf)");
  EXPECT_TRUE(ratio(0, 9).low > 1 && std::isinf(ratio(0, 9).high));
  EXPECT_TRUE(ratio(9, 0).value == 0 && ratio(9, 0).high > 0 && ratio(9, 0).high < 1);
}

TEST(Comparisons, UnlikeCampaignsAreRefusedOrFlagged) {
  std::array databases{Database{"a", with_sdcs(1, 1)}, Database{"b", with_sdcs(1, 1)}};
  databases[1].results.plan.structures = {Regfile};
  EXPECT_THAT(comparison_section(databases).notes,
              testing::Contains(HasSubstr("differ in their structures")));
  for (Row& row : databases[1].results.rows) row.kind = FaultKind::Flip;
  EXPECT_THAT([&] { return compare(databases); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("the same --kind")));
}

// A machine whose true SDC rates are known, with as many bits in each structure as ours.
struct World {
  static constexpr std::array<std::uint64_t, 7> Bits{128, 128, 448, 16384, 3072, 256, 256};
  const char* name;
  std::array<double, 7> rates;

  [[nodiscard]] double rate(Weighting weighting) const {
    double failing = 0;
    double all = 0;
    for (std::size_t index = 0; index < Bits.size(); ++index) {
      const double weight = weighting == Weighting::Bits ? static_cast<double>(Bits[index]) : 1;
      failing += weight * rates[index];
      all += weight;
    }
    return failing / all;
  }

  Results campaign(Sampling sampling, unsigned runs, std::uint64_t cycles,
                   std::mt19937_64& random) const {
    Results results = made_up_results("w", cycles);
    results.plan.sampling = sampling;
    results.plan.structures = all_values<Structure>();
    for (std::size_t index = 0; index < Bits.size(); ++index) {
      results.bits[results.plan.structures[index]] = Bits[index];
    }
    results.rows.reserve(runs);
    std::discrete_distribution<std::size_t> by_bits(Bits.begin(), Bits.end());
    for (unsigned run = 0; run < runs; ++run) {
      const std::size_t index = sampling == Sampling::Uniform ? by_bits(random) : run % Bits.size();
      const bool fails = std::bernoulli_distribution(rates[index])(random);
      add_rows(results, results.plan.structures[index], fails ? Outcome::Sdc : Outcome::Masked);
    }
    return results;
  }
};

constexpr std::array Worlds{
    World{"rare", {0.002, 0.002, 0.002, 0.002, 0.002, 0.002, 0.002}},
    World{"common", {0.4, 0.4, 0.4, 0.4, 0.4, 0.4, 0.4}},
    World{"small structures fail", {0.5, 0.5, 0.3, 0.01, 0.02, 0.3, 0.5}},
    World{"the largest fails", {0, 0, 0, 0.1, 0, 0, 0}},
};
constexpr unsigned Trials = 1000;

struct Coverage {
  unsigned inside = 0;
  void add(const Interval& interval, double truth) {
    if (interval.low <= truth && truth <= interval.high) ++inside;
  }
  [[nodiscard]] double percent() const { return 100.0 * inside / Trials; }
};

// Every world is also compared with a three times slower one of the next kind.
TEST(Coverage, IntervalsHoldTheTruth) {
  constexpr double Least = 95 - 2.1;  // Three standard errors of the simulation.
  std::mt19937_64 random(1);
  fmt::print("{:22} {:10} runs  equal   bits  total  ratio  pooled\n", "world", "sampling");
  double worst_pooled = 100;
  for (std::size_t index = 0; index < Worlds.size(); ++index) {
    const World& world = Worlds[index];
    const World& other = Worlds[(index + 1) % Worlds.size()];
    const double by_bits = world.rate(Weighting::Bits);
    for (const Sampling sampling : all_values<Sampling>()) {
      for (const unsigned runs : {28, 280}) {
        Coverage equal, bits, total, ratio, pooled;
        for (unsigned trial = 0; trial < Trials; ++trial) {
          const Results results = world.campaign(sampling, runs, 1000, random);
          const Results slower = other.campaign(sampling, runs, 3000, random);
          const Sample sample(results);
          const Estimate failures = sample.extrapolate(is(Outcome::Sdc));
          equal.add(sdc_rate(results, Weighting::Equal), world.rate(Weighting::Equal));
          bits.add(sdc_rate(results, Weighting::Bits), by_bits);
          total.add(total_of(failures, 0.95), by_bits * sample.bit_cycles());
          ratio.add(ratio_of(Sample(slower).extrapolate(is(Outcome::Sdc)), failures, 0.95),
                    3 * other.rate(Weighting::Bits) / by_bits);
          pooled.add(exact_rate(failures.runs, runs), by_bits);
        }
        fmt::print("{:22} {:10} {:4} {:6.1f} {:6.1f} {:6.1f} {:6.1f} {:7.1f}\n", world.name,
                   name_of(sampling), runs, equal.percent(), bits.percent(), total.percent(),
                   ratio.percent(), pooled.percent());
        EXPECT_THAT((std::array{equal.percent(), bits.percent(), total.percent(), ratio.percent()}),
                    testing::Each(testing::Ge(Least)));
        worst_pooled = std::min(worst_pooled, pooled.percent());
      }
    }
  }
  EXPECT_LT(worst_pooled, 50) << "an interval that ignores the weights should fail this test";
}

// An interval from 0 to 1 would cover too.
TEST(Coverage, AWeightedIntervalIsLittleWiderThanItsHeaviestStratums) {
  const Rate weighted = sdc_rate(with_sdcs(3, 3), Weighting::Bits);
  const Rate alone = exact_rate(3, 10);
  EXPECT_NEAR(weighted.high - weighted.low, alone.high - alone.low, 0.01);
}

}  // namespace
}  // namespace harness
