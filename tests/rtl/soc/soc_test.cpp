// rtl/soc.sv, which goes to synthesis, against the host's wiring of separate tiles, which also
// skips the idle ones.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "models/whole_soc/Vwhole_soc.h"
#include "sim/machine/axi_dram.h"
#include "sim/machine/machine.h"
#include "sim/machine/wiring.h"
#include "tests/sim/programs/litmus.h"

namespace sim::test {
namespace {

MswatSettings frequent_checkpoints() {
  MswatSettings settings;
  settings.checkpoint_cycles = 2000;
  return settings;
}

class TwoWirings : public testing::Test {
 protected:
  TwoWirings() {
    std::ranges::copy(setting_words(settings), &soc.mswat_settings_i[0]);
    soc.uart_tx_ready_i = 1;
    for (int cycle = 0; cycle < Machine::ResetCycles; ++cycle) tick_soc();
    soc.rst_ni = 1;
  }

  void tick_soc() {
    soc.clk_i = 0;
    soc.eval();
    soc.clk_i = 1;
    soc.eval();
  }

  void run(unsigned cycles) {
    for (; cycles > 0; --cycles, ++cycle) {
      host_axi.exchange(*host.uncore(), host_dram, cycle);
      host.tick([&](unsigned, const Wiring::Tile& tile) { retired += tile->retired_count_o; });
      soc_axi.exchange(soc, soc_dram, cycle);
      tick_soc();
    }
  }

  // The name of a register or RAM that differs, or nothing.
  [[nodiscard]] std::string difference() const {
    for (unsigned part = 0; part <= soc::Cores; ++part) {
      const bool is_tile = part < soc::Cores;
      const std::string path = is_tile ? fmt::format("g_tile[{}].tile.", part) : "uncore.";
      for (const StateVariable& variable :
           (is_tile ? host.tile(part).state() : host.uncore().state()).variables()) {
        if (!std::ranges::equal(variable.bytes(), soc_state.at(path + variable.name).bytes())) {
          return path + variable.name;
        }
      }
    }
    return "";
  }

  // One hart has nothing to do, and sleeps.
  MemoryImage image = counter_program(soc::Cores - 1, 1, 1000);
  MswatSettings settings = watching(image, frequent_checkpoints());
  Dram host_dram{image}, soc_dram{image};
  AxiDram host_axi, soc_axi;
  Wiring host{{}, settings, false};
  ModelContext context;
  Vwhole_soc soc{&context, "soc"};
  StateTable soc_state{context, "soc"};
  std::uint64_t cycle = 0, retired = 0;
};

TEST_F(TwoWirings, StayIdenticalInEveryBit) {
  while (cycle < 8000) {
    run(397);
    ASSERT_EQ(difference(), "") << "cycle " << cycle;
  }
  EXPECT_GT(retired, 1000);

  soc.mswat_settings_i[soc::SettingCheckpointCycles] += 100;
  run(4000);
  EXPECT_EQ(difference().empty(), !soc::HasMswat);
}

}  // namespace
}  // namespace sim::test
