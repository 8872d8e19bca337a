// The RTL under the checker: random programs and litmus tests.
#include <gtest/gtest.h>

#include <bitset>
#include <set>

#include "sim/embedded_file.h"
#include "sim/isa/decode.h"
#include "sim/machine/machine.h"
#include "tests/sim/programs/dice.h"
#include "tests/sim/programs/litmus.h"
#include "tests/sim/programs/random_program.h"
#include "tests/sim/programs/seeds.h"

extern "C" const sim::EmbeddedFile embedded_mswat_bin;

namespace sim::test {
namespace {

using isa::Word;

constexpr Word CycleLimit = 5'000'000;

MachineOptions checked() {
  MachineOptions options;
  options.lockstep = true;
  return options;
}

testing::AssertionResult runs_to_its_end(Machine& machine) {
  const Machine::Stop stop = machine.run(CycleLimit);
  if (stop == Machine::Stop::Exited) return testing::AssertionSuccess();
  return testing::AssertionFailure() << machine.describe(stop);
}

ReadWord reader_of(const Machine& machine) {
  return [&machine](Word address) {
    std::array<std::uint8_t, sizeof(Word)> bytes{};
    machine.read_memory(address, bytes);
    return std::bit_cast<Word>(bytes);
  };
}

// Guards against a generator that quietly stops making something.
struct Coverage {
  void note(const Dram& program, const Retirement& record) {
    modes.insert(record.mode);
    if (record.is_trap()) {
      causes.insert(record.cause);
      return;
    }
    const Word address =
        Word{record.fetch_page} << isa::PageBits | (record.pc & isa::PageOffsetMask);
    ops.set(static_cast<unsigned>(isa::decode(program.read<std::uint32_t>(address)).op));
  }

  void expect_everything() {
    using enum isa::Op;
    for (const isa::Op always_traps : {Ecall, Ebreak, Illegal})
      ops.set(static_cast<unsigned>(always_traps));
    EXPECT_TRUE(ops.all()) << ops;
    EXPECT_EQ(modes, (std::set<Word>{soc::ModeUser, soc::ModeSupervisor, soc::ModeMachine}));
    EXPECT_EQ(causes,
              (std::set<Word>{soc::CauseFetchAccess, soc::CauseIllegalInstruction,
                              soc::CauseBreakpoint, soc::CauseLoadMisaligned, soc::CauseLoadAccess,
                              soc::CauseStoreMisaligned, soc::CauseStoreAccess, soc::CauseUserCall,
                              soc::CauseSupervisorCall, soc::CauseMachineCall, soc::CauseFetchPage,
                              soc::CauseLoadPage, soc::CauseStorePage, soc::CauseSupervisorSoftware,
                              soc::CauseMachineSoftware, soc::CauseSupervisorTimer,
                              soc::CauseMachineTimer, soc::CauseSupervisorExternal}));
  }

  std::bitset<isa::OpCount> ops;
  std::set<Word> modes;
  std::set<Word> causes;
};

TEST(Rtl, RunsRandomProgramsInLockstep) {
  constexpr Word Usual = 60;
  Coverage coverage;
  for (const Word seed : seeds(Usual)) {
    const MemoryImage image = random_program(seed);
    const Dram program(image);
    Machine machine(image, checked());
    machine.observe(
        [&](unsigned /*core*/, const Retirement& record) { coverage.note(program, record); });
    EXPECT_TRUE(runs_to_its_end(machine)) << "seed " << seed;
  }
  if (seeds(Usual).size() >= Usual && !HasFailure()) coverage.expect_everything();
}

// Checkpoints, rollbacks, traces and replays meet traps and modes here that no kernel would show
// them.
TEST(Rtl, RunsRandomProgramsThroughAForcedDiagnosis) {
  unsigned dismissed = 0;
  const auto all_seeds = seeds(12);
  for (const Word seed : all_seeds) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice(~seed);
    MachineOptions options = checked();
    options.rom = embedded_mswat_bin.bytes();
    options.mswat.force_at = dice.range(2'000, 12'000);
    options.mswat.checkpoint_cycles = dice.range(1'000, 4'000);
    options.mswat.first_iteration_cycles = dice.range(500, 1'500);
    options.mswat.trace_cycles = 8'000;
    options.mswat.fifo_words = dice.range(1, soc::TraceFifoWords);
    options.mswat.rom_routine = false;
    Machine machine(random_program(seed), options);
    EXPECT_TRUE(runs_to_its_end(machine));
    EXPECT_EQ(machine.mswat_status().symptoms(), machine.mswat_status().diagnosing() ? 1 : 0);
    dismissed += machine.mswat_status().dismissals();
  }
  // A short program can end first.
  EXPECT_GE(dismissed, all_seeds.size() / 2);
}

class LitmusTest : public testing::TestWithParam<std::size_t> {};

TEST_P(LitmusTest, ShowsOnlySequentiallyConsistentOutcomes) {
  constexpr unsigned Rounds = 400;
  const Litmus& test = litmus_tests()[GetParam()];
  const auto allowed = consistent_outcomes(test);
  ASSERT_EQ(allowed.begin()->size(), test.forbidden.size());
  ASSERT_FALSE(allowed.contains(test.forbidden));
  for (const Word seed : seeds(1)) {
    // With no checker, so that these tests do not depend on it.
    Machine machine(litmus_program(test, seed, Rounds));
    ASSERT_TRUE(runs_to_its_end(machine)) << "seed " << seed;
    const auto seen = seen_outcomes(test, Rounds, reader_of(machine));
    for (const auto& outcome : seen) {
      EXPECT_TRUE(allowed.contains(outcome))
          << testing::PrintToString(outcome) << " with seed " << seed;
    }
    EXPECT_GT(2 * seen.size(), allowed.size()) << "too few interleavings with seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Rtl, LitmusTest, testing::Range(std::size_t{0}, litmus_tests().size()),
                         [](const auto& test) { return litmus_tests()[test.param].name; });

TEST(Rtl, LosesNoAtomicIncrement) {
  constexpr unsigned Harts = 4;
  constexpr unsigned Rounds = 300;
  for (const Word seed : seeds(1)) {
    Machine machine(counter_program(Harts, seed, Rounds), checked());
    ASSERT_TRUE(runs_to_its_end(machine)) << "seed " << seed;
    EXPECT_EQ(seen_counters(reader_of(machine)), std::vector<Word>(3, Word{Harts} * Rounds));
  }
}

}  // namespace
}  // namespace sim::test
