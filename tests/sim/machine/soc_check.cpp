// rtl/soc.sv, Verilated whole and clocked in the ordinary way, against the host's own wiring.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "models/soc/Vsoc.h"
#include "sim/guest/program.h"
#include "sim/machine/axi_dram.h"
#include "sim/machine/clocked_model.h"
#include "sim/machine/machine.h"

namespace sim {
namespace {

constexpr std::size_t LargeBytes = 32 * 1024;  // Larger RAMs are compared less often.
constexpr std::uint64_t LargePeriod = 256;

std::vector<std::uint8_t> file_bytes(const char* path) {
  const std::string text = read_host_file(path);
  return {text.begin(), text.end()};
}

class WholeSoc {
 public:
  WholeSoc(const MemoryImage& image, const MachineOptions& options) : dram_(image) {
    std::ranges::copy(setting_words(watching(image, options.mswat)), &top_.mswat_settings_i[0]);
    std::ranges::copy(options.rom, state_.at("uncore.side.rom.rom_q").data);
    top_.uart_tx_ready_i = 1;
    for (int cycle = 0; cycle < Machine::ResetCycles; ++cycle) clock();
    top_.rst_ni = 1;
  }

  void step(std::uint64_t cycle) {
    axi_.exchange(top_, dram_, cycle);
    clock();
  }
  [[nodiscard]] const StateTable& state() const { return state_; }

 private:
  void clock() {
    for (const int level : {0, 1}) {
      top_.clk_i = level;
      top_.eval();
    }
  }

  ModelContext context_;
  Vsoc top_{&context_, "whole"};
  StateTable state_{context_, "whole"};
  Dram dram_;
  AxiDram axi_;
};

TEST(Soc, IsTheHostsWiringInEveryCycleOfAProgramAndADiagnosis) {
  Program program;
  program.name = "small_sums";
  program.executable = read_host_file(BUILD_DIR "/programs/test_small_sums.elf");
  const MemoryImage image = load_program(program, file_bytes(BUILD_DIR "/firmware/kernel.elf"));
  const std::vector<std::uint8_t> rom = file_bytes(BUILD_DIR "/firmware/mswat.bin");
  MachineOptions options;
  options.rom = rom;
  options.mswat.force_at = 30'000;
  Machine machine(image, options);
  const auto whole = std::make_unique<WholeSoc>(image, options);

  std::vector<std::pair<const StateVariable*, const StateVariable*>> pairs;
  const auto pair_up = [&](const std::string& scope, const StateTable& table) {
    for (const StateVariable& variable : table.variables()) {
      pairs.emplace_back(&whole->state().at(scope + variable.name), &variable);
    }
  };
  pair_up("uncore.", machine.uncore_state());
  for (unsigned core = 0; core < soc::Cores; ++core) {
    pair_up(fmt::format("g_tile[{}].tile.", core), machine.tile_state(core));
  }
  ASSERT_EQ(pairs.size(), whole->state().variables().size());

  std::optional<Machine::Stop> stop;
  while (!stop) {
    whole->step(machine.cycles());
    stop = machine.step();
    for (const auto& [in_whole, in_parts] : pairs) {
      if (in_whole->bytes().size() > LargeBytes && machine.cycles() % LargePeriod != 0) continue;
      ASSERT_TRUE(std::ranges::equal(in_whole->bytes(), in_parts->bytes()))
          << in_whole->name << " differs at cycle " << machine.cycles();
    }
  }
  EXPECT_EQ(stop, Machine::Stop::Exited);
  EXPECT_EQ(machine.mswat_status().dismissals(), 1);
}

}  // namespace
}  // namespace sim
