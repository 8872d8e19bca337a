// The kernel on the real cores, in lockstep, and what it owes the symptom detectors.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <iostream>

#include "sim/machine/machine.h"
#include "tests/firmware/guest_run.h"

namespace tests {
namespace {

// Half of High-OS's usual threshold.
constexpr std::uint64_t LongestAllowedEntry = 25'000;

struct Observed {
  sim::GuestResult result;
  std::uint64_t cycles = 0;
  std::uint64_t user_instructions = 0;
  std::uint64_t kernel_instructions = 0;  // The boot firmware's too.
  std::uint64_t longest_entry = 0;
  unsigned fatal_traps = 0;
  unsigned fatal_signals = 0;
  unsigned panics = 0;
};

bool is_fatal_trap(const sim::Retirement& record) {
  return record.is_trap() && record.cause <= soc::CauseStoreAccess;
}

Observed run_on_rtl(const sim::Program& program) {
  const sim::MemoryImage image = boot_image(program);
  sim::MachineOptions options;
  options.lockstep = true;
  sim::Machine machine(image, options);
  Observed seen;
  std::array<std::uint64_t, soc::Cores> entry{};
  machine.observe([&](unsigned core, const sim::Retirement& record) {
    seen.fatal_traps += is_fatal_trap(record) ? 1 : 0;
    if (record.is_trap()) return;
    seen.fatal_signals += record.pc == image.fatal_signal_pc ? 1 : 0;
    seen.panics += record.pc == image.panic_pc ? 1 : 0;
    const bool in_user = record.mode == soc::ModeUser;
    ++(in_user ? seen.user_instructions : seen.kernel_instructions);
    entry[core] = in_user || record.kind == soc::RetiredWait ? 0 : entry[core] + 1;
    seen.longest_entry = std::max(seen.longest_entry, entry[core]);
  });
  const sim::Machine::Stop stop = machine.run(20'000'000);
  EXPECT_EQ(stop, sim::Machine::Stop::Exited) << machine.describe(stop);
  seen.cycles = machine.cycles();
  seen.result = sim::read_guest_result([&](std::uint64_t address, std::span<std::uint8_t> bytes) {
    machine.read_memory(address, bytes);
  });
  EXPECT_EQ(machine.exit_status(), seen.result.exit_status);
  return seen;
}

struct Case {
  const char* program;
  const char* name = "";
};
void PrintTo(const Case& test_case, std::ostream* stream) {
  *stream << (*test_case.name != '\0' ? test_case.name : test_case.program);
}

class OnRtl : public testing::TestWithParam<Case> {};

TEST_P(OnRtl, RunsAsOnTheIssWithNoSymptom) {
  const sim::Program program = test_program(GetParam().program, GetParam().name);
  const Observed seen = run_on_rtl(program);
  EXPECT_TRUE(seen.result == run_on_iss(program))
      << seen.result.standard_output << seen.result.message;
  EXPECT_EQ(seen.fatal_traps + seen.fatal_signals + seen.panics, 0);
  EXPECT_LT(seen.longest_entry, LongestAllowedEntry);
  std::cout << seen.user_instructions << " user and " << seen.kernel_instructions
            << " kernel instructions, longest entry " << seen.longest_entry << ", " << seen.cycles
            << " cycles\n";
}
INSTANTIATE_TEST_SUITE_P(
    Kernel, OnRtl,
    testing::Values(Case{"hello"}, Case{"four_threads"}, Case{"system", "a_few_mutexes"},
                    Case{"system", "shootdown_of_busy_cores"},
                    Case{"system", "shootdown_of_idle_cores"}, Case{"system", "generated_code"},
                    Case{"system", "medium_transfers"}, Case{"system", "signals_between_threads"}),
    testing::PrintToStringParamName());

TEST(KernelOnRtl, ACrashRetiresTheWatchedPc) {
  const Observed seen = run_on_rtl(test_program("system", "follows_null"));
  EXPECT_THAT(seen.result.message, testing::HasSubstr("SIGSEGV"));
  EXPECT_EQ(seen.fatal_signals, 1);
}

}  // namespace
}  // namespace tests
