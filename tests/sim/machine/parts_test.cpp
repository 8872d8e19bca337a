#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "models/state_bench/Vstate_bench__Syms.h"
#include "sim/machine/axi_dram.h"
#include "sim/machine/clocked_model.h"
#include "sim/machine/progress.h"
#include "sim/machine/state_saver.h"

EVALUATE_DIRECTLY(Vstate_bench)

namespace sim {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

struct Bench {
  Bench() { model->rst_ni = 1; }
  void run(int cycles) {
    for (int cycle = 0; cycle < cycles; ++cycle) model.tick();
  }

  ModelContext context;
  ClockedModel<Vstate_bench> model{context, "bench"};
  StateSaver saver{model.state()};
  const StateVariable& count = model.state().at("count_q");
  const StateVariable& wide = model.state().at("g_lane[1].wide_q");
};

TEST(StateTable, ListsEveryRegisterAndRamWithItsShape) {
  const Bench bench;
  const auto shape = [](const char* name, unsigned width, unsigned depth) {
    return FieldsAre(name, width, depth, testing::_, testing::_);
  };
  EXPECT_THAT(
      bench.model.state().variables(),
      ElementsAre(shape("count_q", 8, 1), shape("flags_q", 1, 3),
                  shape("g_lane[0].wide_q", 100, 1024), shape("g_lane[1].wide_q", 100, 1024)));
  EXPECT_EQ(bench.model.state().find("count"), nullptr);
}

TEST(ClockedModel, TakesOneEdgeForEachTickAndNoneForASettle) {
  Bench bench;
  bench.run(5);
  bench.model.settle();
  EXPECT_EQ(bench.count.read(), 5);
  bench.run(1);
  EXPECT_EQ(bench.count.read(), 6);
}

TEST(ClockedModel, APokeReachesOutputsAndTheNextEdge) {
  Bench bench;
  bench.run(4);
  EXPECT_TRUE(bench.model.poke(bench.wide, 1000, 99, true));
  EXPECT_FALSE(bench.model.poke(bench.wide, 1000, 99, true));
  EXPECT_EQ(bench.wide.read(1000, 37), std::uint64_t{1} << 62);
  EXPECT_EQ(bench.model->mixed_o, 0x84);
  bench.run(1);
  EXPECT_EQ(bench.wide.read(4, 0, 8), 0x84);
}

TEST(ClockedModel, AWriteWithNoSettleLeavesOutputsStale) {
  Bench bench;
  bench.run(4);
  *bench.count.data = 9;
  EXPECT_EQ(bench.model->mixed_o, 4);
  bench.model.settle();
  EXPECT_EQ(bench.model->mixed_o, 9);
}

TEST(StateSaver, SharesWhatDidNotChange) {
  Bench bench;
  const StateSaver::Saved before = bench.saver.save();
  bench.model.poke(bench.wide, 700, 3, true);
  EXPECT_FALSE(bench.saver.equals(before));
  const StateSaver::Saved after = bench.saver.save();
  ASSERT_GT(after.size(), 4);
  int changed = 0;
  for (std::size_t page = 0; page < after.size(); ++page) changed += after[page] != before[page];
  EXPECT_EQ(changed, 1);
}

struct AxiPort {
  bool axi_arvalid_o, axi_arready_i, axi_rvalid_i, axi_rready_o;
  bool axi_awvalid_o, axi_awready_i, axi_wvalid_o, axi_wready_i, axi_bvalid_i, axi_bready_o;
  std::uint8_t axi_arid_o, axi_rid_i, axi_awid_o, axi_bid_i;
  std::uint32_t axi_araddr_o, axi_awaddr_o;
  std::uint64_t axi_wstrb_o;
  std::array<std::uint8_t, soc::LineBytes> axi_rdata_i, axi_wdata_o;
};

TEST(AxiDram, WritesStrobedBytesAndHoldsAReadUntilItIsTaken) {
  Dram dram;
  AxiDram axi;
  AxiPort port{};
  port.axi_awvalid_o = port.axi_wvalid_o = port.axi_bready_o = true;
  port.axi_awaddr_o = port.axi_araddr_o = soc::DramBase + soc::LineBytes;
  port.axi_awid_o = 3;
  port.axi_wstrb_o = 0b0110;
  port.axi_wdata_o.fill(0xab);
  axi.exchange(port, dram, 0);
  EXPECT_EQ(dram.read<std::uint64_t>(port.axi_awaddr_o), 0xabab00);

  port.axi_awvalid_o = port.axi_wvalid_o = false;
  port.axi_arvalid_o = true;
  port.axi_arid_o = 7;
  axi.exchange(port, dram, 1);
  EXPECT_TRUE(port.axi_bvalid_i && port.axi_bid_i == 3);

  port.axi_arvalid_o = false;
  constexpr unsigned Due = 1 + AxiDram::ReadLatency;
  for (unsigned cycle = 2; cycle < Due + 5; ++cycle) {
    port.axi_rready_o = cycle >= Due + 2;
    axi.exchange(port, dram, cycle);
    EXPECT_EQ(port.axi_rvalid_i, cycle >= Due && cycle <= Due + 2) << cycle;
    EXPECT_FALSE(port.axi_bvalid_i);
  }
  EXPECT_EQ(port.axi_rid_i, 7);
  EXPECT_THAT(std::span(port.axi_rdata_i).first(4), ElementsAre(0, 0xab, 0xab, 0));
}

// The cause of the stall, if there is one, when no core ever retires.
std::string stall_of(StallWatch::Sample sample, std::uint64_t cycles) {
  StallWatch watch;
  for (; sample.cycle <= cycles; sample.cycle += StallWatch::Period) {
    if (watch.stalled({}, sample)) break;
  }
  return watch.cause();
}

TEST(StallWatch, WaitsForTimersAndDiagnosesButNotForEver) {
  StallWatch::Sample sample{};
  sample.asleep.fill(true);
  EXPECT_THAT(stall_of(sample, 2 * StallWatch::CoreLimit), HasSubstr("asleep"));
  sample.timer_armed = true;
  EXPECT_EQ(stall_of(sample, 2 * StallWatch::DiagnosisLimit), "");
  sample.asleep[2] = false;
  EXPECT_THAT(stall_of(sample, 2 * StallWatch::CoreLimit), HasSubstr("core2"));
  sample.diagnosing_since = 0;
  EXPECT_EQ(stall_of(sample, 2 * StallWatch::CoreLimit), "");
  EXPECT_THAT(stall_of(sample, StallWatch::DiagnosisLimit), HasSubstr("diagnosis"));
}

}  // namespace
}  // namespace sim
