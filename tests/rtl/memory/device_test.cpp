#include <gtest/gtest.h>

#include <string_view>

#include "tests/rtl/memory/bench.h"

namespace memory_test {
namespace {

constexpr Address Msip = soc::ClintBase;
constexpr Address Mtimecmp = soc::ClintBase + 0x4000;
constexpr Address Mtime = soc::ClintBase + 0xbff8;
constexpr Address UartData = soc::UartBase;
constexpr Address UartInterruptEnable = soc::UartBase + 1;
constexpr Address UartInterruptIdentity = soc::UartBase + 2;
constexpr Address UartLineControl = soc::UartBase + 3;
constexpr Address UartLineStatus = soc::UartBase + 5;
constexpr Address UartScratch = soc::UartBase + 7;
constexpr unsigned UartSource = 10;
constexpr Address PlicPriority = soc::PlicBase + 4 * UartSource;
constexpr Address PlicPending = soc::PlicBase + 0x1000;
constexpr Address plic_enable(unsigned context) { return soc::PlicBase + 0x2000 + 0x80 * context; }
constexpr Address plic_threshold(unsigned context) {
  return soc::PlicBase + 0x20'0000 + 0x1000 * context;
}
constexpr Address plic_claim(unsigned context) { return plic_threshold(context) + 4; }

// The bits of core_port_pkg::interrupts_t.
constexpr unsigned Software = 8, Timer = 4, MachineExternal = 2, SupervisorExternal = 1;

class Devices : public testing::Test, protected Bench {
 protected:
  Devices() : Bench(1) {}
  void print(std::string_view text) {
    for (const char letter : text) io(0, UartData, 1, letter);
  }
  void type(char letter) {
    pins.uart_rx_valid_i = 1;
    pins.uart_rx_data_i = letter;
    run(4);
  }
};

class DevicesUnderCheckpoints : public Devices {
  void SetUp() override {
    if (!soc::HasMswat) GTEST_SKIP();
  }
};

TEST_F(Devices, TheRomIsReadOnlyAndAHoleReadsZero) {
  io(0, soc::RomBase + 0x128, 8, 0);
  EXPECT_EQ(io(0, soc::RomBase + 0x128, 8), rom_word(soc::RomBase + 0x128));
  EXPECT_EQ(io(0, 0x4000'0000, 8), 0);
}

TEST_F(Devices, TheHubLearnsWhoAskedWhenAllAskAtOnce) {
  for (unsigned core = 0; core < Cores; ++core) start_io(core, soc::HubBase + 8 * core, 8, {});
  run(Cores + 5);
  for (unsigned core = 0; core < Cores; ++core) {
    EXPECT_EQ(pins.io_read_data_o[core], Word{core} << 32 | (soc::HubBase + 8 * core));
  }
}

TEST_F(Devices, AnAbortedAccessNeverAnswersTheNext) {
  for (unsigned delay = 0; delay < 6; ++delay) {
    start_io(1, soc::RomBase, 8, {});
    run(delay);
    pins.io_abort_i[1] = 1;
    tick();
    EXPECT_EQ(io(1, soc::RomBase + 8, 8), rom_word(soc::RomBase + 8));
  }
}

TEST_F(Devices, TimeTicksAndFreezes) {
  const Word start = pins.time_o;
  run(10 * soc::CyclesPerTimeTick);
  EXPECT_EQ(pins.time_o, start + 10);
  pins.freeze_time_i = 1;
  run(100);
  EXPECT_EQ(io(0, Mtime, 8), start + 10);
  io(0, Mtime + 4, 4, 7);
  EXPECT_EQ(pins.time_o, Word{7} << 32 | (start + 10));
}

TEST_F(Devices, TheTimerInterruptsOneHartAtItsTime) {
  EXPECT_EQ(pins.timer_armed_o, 0);
  const Word due = pins.time_o + 5;
  io(0, Mtimecmp + 2 * 8, 8, due);
  EXPECT_EQ(pins.timer_armed_o, 4);
  until([&] { return pins.interrupts_o[2] == Timer; });
  EXPECT_EQ(pins.time_o, due);
  EXPECT_EQ(pins.interrupts_o[0] | pins.timer_armed_o, 0);
  io(2, Mtimecmp + 2 * 8 + 4, 4, 1);
  EXPECT_EQ(pins.interrupts_o[2], 0);
  EXPECT_EQ(io(1, Mtimecmp + 2 * 8, 8), Word{1} << 32 | due);
}

TEST_F(Devices, ASoftwareInterruptLeavesItsNeighbourAlone) {
  io(0, Msip + 3 * 4, 4, 1);
  io(0, Msip + 2 * 4, 4, 0);
  EXPECT_EQ(pins.interrupts_o[3], Software);
  EXPECT_EQ(pins.interrupts_o[2], 0);
  EXPECT_EQ(io(1, Msip + 3 * 4, 4), 1);
}

TEST_F(Devices, TheDivisorLatchHidesTheDataRegister) {
  io(0, UartLineControl, 1, 0x83);
  io(0, UartData, 1, 12);
  EXPECT_EQ(io(0, UartData, 1), 12);
  io(0, UartLineControl, 1, 0x03);
  print("hi");
  EXPECT_EQ(uart_output, "hi");
}

TEST_F(Devices, ReadingTheIdentityAcknowledgesAnEmptyTransmitter) {
  io(0, UartInterruptEnable, 1, 2);
  EXPECT_EQ(io(0, UartInterruptIdentity, 1), 2);
  EXPECT_EQ(io(0, UartInterruptIdentity, 1), 1);
}

TEST_F(Devices, InputInterruptsThroughThePlic) {
  io(0, UartInterruptEnable, 1, 1);
  io(0, PlicPriority, 4, 5);
  for (const unsigned context : {0, 3}) io(0, plic_enable(context), 4, 1U << UartSource);
  io(0, plic_threshold(0), 4, 5);
  type('x');
  EXPECT_EQ(io(0, PlicPending, 4), 1U << UartSource);
  EXPECT_EQ(pins.interrupts_o[0], 0);
  EXPECT_EQ(pins.interrupts_o[1], SupervisorExternal);
  io(0, plic_threshold(0), 4, 4);
  EXPECT_EQ(pins.interrupts_o[0], MachineExternal);

  EXPECT_EQ(io(1, plic_claim(3), 4), UartSource);
  EXPECT_EQ(io(0, plic_claim(0), 4), 0);
  EXPECT_EQ(pins.interrupts_o[0] | pins.interrupts_o[1], 0);
  io(1, plic_claim(3), 4, UartSource);  // The byte is still there, so it interrupts again.
  EXPECT_EQ(io(1, plic_claim(3), 4), UartSource);
  EXPECT_EQ(io(1, UartData, 1), 'x');
  io(1, plic_claim(3), 4, UartSource);
  EXPECT_EQ(io(1, plic_claim(3), 4), 0);
}

TEST_F(Devices, AnExitWaitsForTheOutputBeforeIt) {
  pins.uart_tx_ready_i = 0;
  print("bye");
  io(0, soc::FinisherBase, 4, 0x1234);
  EXPECT_EQ(pins.exit_requested_o, 0);
  io(0, soc::FinisherBase, 4, 42 << 16 | 0x3333);
  run(20);
  EXPECT_EQ(pins.finished_o, 0);
  pins.uart_tx_ready_i = 1;
  until([&] { return pins.finished_o != 0; });
  EXPECT_EQ(uart_output, "bye");
  EXPECT_EQ(pins.exit_code_o, 42);
}

TEST_F(DevicesUnderCheckpoints, OutputAndExitLeaveOnlyWhenNoRollbackCanTakeThemBack) {
  checkpoint(3);
  print("one ");
  checkpoint(1);
  print("wrong");
  io(0, soc::FinisherBase, 4, 9 << 16 | 0x3333);
  EXPECT_EQ(pins.exit_requested_o, 1);
  EXPECT_EQ(uart_output, "");
  command(Recovery::Release, 1);
  roll_back(1);
  EXPECT_EQ(pins.exit_requested_o, 0);
  print("two");
  io(0, soc::FinisherBase, 4, 0x5555);
  run(20);
  EXPECT_EQ(uart_output, "one ");
  EXPECT_EQ(pins.finished_o, 0);
  command(Recovery::Commit);
  until([&] { return pins.finished_o != 0; });
  EXPECT_EQ(uart_output, "one two");
  EXPECT_EQ(pins.exit_code_o, 0);
}

TEST_F(DevicesUnderCheckpoints, AFullOutputBufferShowsBusy) {
  checkpoint(0);
  std::size_t sent = 0;
  for (; (io(0, UartLineStatus, 1) & 0x20) != 0; sent += 16) print("0123456789abcdef");
  EXPECT_EQ(sent, soc::UartOutputBytes - 16);
  command(Recovery::Commit);
  run(soc::UartOutputBytes);
  EXPECT_EQ(uart_output.size(), sent);
  EXPECT_EQ(io(0, UartLineStatus, 1), 0x60);
}

TEST_F(DevicesUnderCheckpoints, RollbackRestoresRegistersTimeAndInput) {
  const auto configure = [&](Word value) {
    io(0, Mtimecmp, 8, value << 20);
    io(0, Msip, 4, value & 1);
    io(0, PlicPriority, 4, value);
    io(0, UartScratch, 1, value);
  };
  configure(3);
  pins.freeze_time_i = 1;
  checkpoint(2);
  tick();
  const Word time = pins.time_o;
  pins.freeze_time_i = 0;
  configure(0);
  type('a');
  EXPECT_EQ(io(0, UartData, 1), 'a');
  EXPECT_EQ(pins.interrupts_o[0], Timer);
  EXPECT_GT(pins.time_o, time);

  start_io(1, UartScratch, 1, 0xee);  // It reaches the device during the rollback.
  tick();
  roll_back(2);
  EXPECT_EQ(pins.time_o, time);
  EXPECT_EQ(pins.interrupts_o[0], Software);
  EXPECT_EQ(io(0, Mtimecmp, 8), 3 << 20);
  EXPECT_EQ(io(0, PlicPriority, 4), 3);
  EXPECT_EQ(io(0, UartScratch, 1), 3);
  EXPECT_EQ(io(0, UartData, 1), 'a');
  EXPECT_EQ(io(0, UartLineStatus, 1) & 1, 0);
}

}  // namespace
}  // namespace memory_test
