#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <stdexcept>

#include "tests/rtl/memory/coherence_tester.h"

namespace memory_test {
namespace {

using Footprint = CoherenceTester::Footprint;
constexpr Address A = soc::DramBase + 0x1'0000;

// GoogleTest's --gtest_random_seed gives other runs than the usual ones.
unsigned seed() { return 1 + GTEST_FLAG_GET(random_seed); }

class RandomTraffic : public testing::TestWithParam<Footprint> {};
INSTANTIATE_TEST_SUITE_P(Footprints, RandomTraffic,
                         testing::Values(Footprint{1, 1}, Footprint{3, 2}, Footprint{2, 9},
                                         Footprint{40, 7}, Footprint{400, 1}));

TEST_P(RandomTraffic, IsSequentiallyConsistentAndStarvesNobody) {
  CoherenceTester tester(seed(), GetParam());
  tester.run(200'000);
  tester.check_all_memory();
  const auto& counts = tester.counts;
  EXPECT_THAT((std::array{counts.loads, counts.stores, counts.atomics, counts.fetches,
                          counts.dma_reads, counts.dma_writes, counts.losses}),
              testing::Each(testing::Gt(20U)));
  if (soc::HasMswat) EXPECT_GT(counts.log_reads, 20);
}

TEST_P(RandomTraffic, SurvivesCheckpointsRollbacksAndAWedgedTile) {
  if (!soc::HasMswat) GTEST_SKIP();
  CoherenceTester tester(seed(), GetParam());
  std::mt19937 random(seed());
  for (unsigned round = 0; round < 120; ++round) {
    tester.checkpoint();
    tester.run(random() % 2000);
    if (round % 20 == 19) tester.run_wedged(round / 20 % (Cores - 1), 1500);
    if (round == 99) tester.bench.pins.deconfigured_i = tester.bench.pins.wedged_i;
    if (round % 20 == 19 || (round > 10 && random() % 3 == 0)) {
      tester.roll_back();
      tester.run(random() % 1000);
    }
  }
  tester.check_all_memory();
}

TEST(CoherenceTester, CatchesATileThatKeepsAnInvalidatedLine) {
  CoherenceTester tester(seed(), {3, 2});
  tester.bench.pins.keeps_lines_i = 2;
  EXPECT_THROW(tester.run(10'000), std::runtime_error);
}

TEST(CoherenceTester, CatchesARollbackThatStopsShort) {
  if (!soc::HasMswat) GTEST_SKIP();
  CoherenceTester tester(seed(), {40, 1});
  tester.checkpoint();
  tester.run(3000);
  const auto& starts = tester.bench.state.at("side.l2.g_recovery.undo_log.starts_q");
  for (unsigned slot = 0; slot < starts.depth; ++slot) *starts.entry(slot) = 1;
  EXPECT_THROW(tester.roll_back(), std::runtime_error);
}

// Cycles from the look-up that misses to the one that hits.
unsigned latency(Bench& bench, unsigned core, Address address) {
  bench.run(100);
  const auto start = bench.cycle();
  bench.load(core, address);
  return bench.cycle() - start - 1;
}

TEST(Latency, MatchesTheConfiguration) {
  Bench bench;
  EXPECT_EQ(latency(bench, 0, A), soc::L2MissLatency + soc::L2HitLatency - 6);
  EXPECT_EQ(latency(bench, 0, A), 0);
  EXPECT_EQ(latency(bench, 1, A), soc::L2HitLatency + 6);  // Core 0 held it exclusively.
  EXPECT_EQ(latency(bench, 2, A), soc::L2HitLatency);
  bench.store(0, A, 1);
  EXPECT_EQ(latency(bench, 1, A), soc::L2HitLatency + 9);  // Core 0 held it dirty.
}

TEST(Latency, MissesOverlap) {
  Bench bench;
  const auto start = bench.cycle();
  for (unsigned miss = 0; miss < soc::L1dMisses; ++miss) {
    bench.pins.load_i[0][0] = cache_request(A + miss * soc::LineBytes);
    bench.tick();
  }
  for (unsigned miss = 0; miss < soc::L1dMisses; ++miss) bench.load(0, A + miss * soc::LineBytes);
  EXPECT_LE(bench.cycle() - start, soc::L2MissLatency + (soc::L2HitLatency - 2) * soc::L1dMisses);
}

TEST(Reservation, SpinningOnItCannotKeepALine) {
  Bench bench;
  bench.store(0, A, 1);
  const auto start = bench.cycle();
  bench.until([&] {
    bench.pins.load_i[0][0] = cache_request(A, true, true);
    bench.pins.load_i[1][0] = cache_request(A);
    bench.settle();
    return bench.pins.load_hit_o[1][0] != 0;
  });
  EXPECT_THAT(bench.cycle() - start, testing::AllOf(testing::Gt(48U), testing::Lt(150U)));
}

TEST(Tile, KeepsAFreshLineForTwelveCycles) {
  Bench bench;
  unsigned hits = 0;
  bench.until([&] {
    bench.pins.load_i[0][0] = bench.pins.load_i[1][0] = cache_request(A, true);
    bench.settle();
    hits += bench.pins.load_hit_o[0][0];
    return bench.pins.load_hit_o[1][0] != 0;
  });
  EXPECT_EQ(hits, 13);  // The last is the cycle in which the probe acts.
}

TEST(Tile, AFlushDiscardsTheRefillInFlight) {
  Bench bench;
  bench.pins.fetch_request_i[0] = cache_request(A);
  bench.run(5);
  bench.pins.fetch_flush_i[0] = 1;
  bench.run(2 * soc::L2MissLatency);
  bench.pins.fetch_request_i[0] = cache_request(A);
  bench.settle();
  EXPECT_EQ(bench.pins.fetch_hit_o[0], 0);
}

// The host skips an idle tile, so its state must stand still until its link changes.
TEST(Tile, ChangesNothingWhileIdle) {
  CoherenceTester tester(seed(), {8, 6});
  Bench& bench = tester.bench;
  const std::string first = bench.state.variables().front().name;
  const std::string tile_0 = first.substr(0, first.find('.') + 1) + "memory.";
  const auto state_of_tile_0 = [&] {
    std::vector<std::uint8_t> bytes;
    for (const sim::StateVariable& variable : bench.state.variables()) {
      if (variable.name.starts_with(tile_0)) {
        bytes.insert(bytes.end(), variable.bytes().begin(), variable.bytes().end());
      }
    }
    return bytes;
  };
  ASSERT_FALSE(state_of_tile_0().empty());
  unsigned idle_cycles = 0;
  for (unsigned round = 0; round < 100; ++round) {
    tester.run(50);
    bench.pins.clean_i = round % 2;
    for (unsigned cycle = 0; cycle < 400; ++cycle) {
      bench.settle();
      const bool idle = (bench.pins.idle_o & ~bench.pins.link_changed_o & 1) != 0;
      const auto before = idle ? state_of_tile_0() : std::vector<std::uint8_t>{};
      tester.rest();
      if (idle) ASSERT_EQ(state_of_tile_0(), before) << "cycle " << bench.cycle();
      idle_cycles += idle ? 1 : 0;
    }
  }
  EXPECT_GT(idle_cycles, 1000);
}

class Checkpoints : public testing::Test {
 protected:
  void SetUp() override {
    if (!soc::HasMswat) GTEST_SKIP();
  }
  void fill(unsigned lines, Word value) {
    for (unsigned line = 0; line < lines; ++line) bench.store(0, A + line * soc::LineBytes, value);
  }
  void poke(const std::string& name, std::uint32_t value) {
    const auto& variable = bench.state.at("side.l2.g_recovery.undo_log." + name);
    std::memcpy(variable.data, &value, variable.stride);
  }
  Bench bench;
};

TEST_F(Checkpoints, RollBackAcrossTheEndOfTheRingInAFewCyclesPerLine) {
  constexpr unsigned Lines = 1000;
  poke("tail_q", soc::UndoLogLines - 37);
  fill(Lines, 1);
  bench.checkpoint(0);
  fill(Lines, 2);
  bench.clean();
  const auto start = bench.cycle();
  bench.roll_back(0);
  EXPECT_LT(bench.cycle() - start, soc::L2MissLatency + 4 * Lines);
  for (unsigned line = 0; line < Lines; ++line) ASSERT_EQ(bench.load(1, A + line * 64), 1);
}

TEST_F(Checkpoints, AFullLogStopsWritesUntilARelease) {
  bench.checkpoint(0);
  bench.checkpoint(1);
  EXPECT_EQ(bench.pins.log_pressure_o, 0);
  poke("starts_q", 20);  // As if slot 0 were nearly a whole ring ago.
  fill(40, 1);
  bench.pins.clean_i = 1;
  bench.run(2000);
  EXPECT_EQ(bench.pins.log_pressure_o, 1);
  EXPECT_NE(bench.pins.clean_o, AllCores);
  EXPECT_EQ(bench.fetch(1, soc::RomBase), Bench::rom_word(soc::RomBase));
  bench.command(Recovery::Release, 1);
  bench.clean();
  EXPECT_EQ(bench.pins.log_pressure_o, 0);
  bench.roll_back(1);
  for (unsigned line = 0; line < 40; ++line) ASSERT_EQ(bench.load(1, A + line * 64), 0);
}

TEST_F(Checkpoints, CodeWrittenSeesAFetchOfALineWrittenSinceTheMark) {
  const auto mark = [&] {
    bench.clean();
    bench.pins.mark_i = bench.pins.fetch_flush_i[1] = 1;
    bench.tick();
  };
  bench.store(0, A, 1);
  mark();
  bench.store(0, A + L2SetStride, 2);
  bench.clean();
  bench.fetch(1, A);
  EXPECT_EQ(bench.pins.code_written_o, 0);
  bench.store(0, A + 64, 3);
  EXPECT_EQ(bench.fetch(1, A + 64), 3);
  EXPECT_EQ(bench.pins.code_written_o, 1);

  mark();
  EXPECT_EQ(bench.pins.code_written_o, 0);
  bench.store(0, A, 4);
  for (unsigned tag = 1; tag <= 3 * soc::L2Ways; ++tag) bench.load(2, A + tag * L2SetStride);
  EXPECT_EQ(bench.dram.read<Word>(A), 4);  // It left the L2.
  bench.fetch(1, A);
  EXPECT_EQ(bench.pins.code_written_o, 1);
}

TEST_F(Checkpoints, TheLogPortMovesAWordPerCycleAndOnlyInItsRegion) {
  constexpr unsigned Words = 512;
  const auto start = bench.cycle();
  unsigned asked = 0;
  unsigned answered = 0;
  bench.until([&] {
    if (const auto answer = bench.log.answer()) EXPECT_EQ(*answer, ~Word{answered++});
    if (bench.log.ready() && asked < 2 * Words) {
      const Address address = soc::DramBase + asked % Words * 8;
      asked < Words ? bench.log.write(address, ~Word{asked}) : bench.log.read(address);
      ++asked;
    }
    return answered == Words;
  });
  EXPECT_LT(bench.cycle() - start, 2 * Words + 10);
  EXPECT_EQ(bench.load(0, soc::DramBase), 0);
  EXPECT_EQ(bench.peek(soc::TraceLogBase), ~Word{0});
}

}  // namespace
}  // namespace memory_test
