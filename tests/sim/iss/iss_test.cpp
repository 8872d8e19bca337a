#include "sim/iss/iss.h"

#include <gtest/gtest.h>

#include <map>

#include "sim/isa/trap.h"
#include "tests/sim/programs/layout.h"
#include "tests/sim/programs/litmus.h"
#include "tests/sim/programs/random_program.h"
#include "tests/sim/programs/runtime.h"
#include "tests/sim/programs/seeds.h"

namespace sim::test {
namespace {

constexpr Word CycleLimit = 10'000'000;
enum : std::uint8_t { A = 20, B, Address, Value };

class IssProgram : public testing::Test {
 protected:
  void put(Op store, Word address, Word value) {
    code_.constant(Address, address);
    code_.constant(Value, value);
    code_.store(store, Value, Address);
  }
  void get(Op load, Register rd, Word address) {
    code_.constant(Address, address);
    code_.immediate(load, rd, Address, 0);
  }
  void enable(unsigned interrupt) {
    code_.change_csr(Op::Csrrs, soc::CsrMie, Value, isa::cause_bit(interrupt));
  }
  Iss& start(unsigned harts = 1) {
    write_ending(code_, 1);
    MemoryImage image;
    image.segments = {code_.finish()};
    image.tohost = layout::Tohost;
    return iss_.emplace(image, IssOptions{.harts = harts});
  }

  Assembler code_{soc::DramBase};
  std::optional<Iss> iss_;
};

TEST_F(IssProgram, PrintsAndEndsThroughTheFinisher) {
  for (const char letter : {'o', 'k'}) put(Op::Sb, soc::UartBase, letter);
  put(Op::Sw, soc::FinisherBase, 42 << 16 | 0x3333);
  Iss& iss = start();
  ASSERT_EQ(iss.run(CycleLimit), Iss::Stop::Exited);
  EXPECT_EQ(iss.exit_status(), 42);
  EXPECT_EQ(iss.uart_output(), "ok");
}

TEST_F(IssProgram, TakesOneCyclePerInstruction) {
  constexpr Word Passes = 80'000;
  code_.constant(A, Passes);
  code_.csr(Op::Csrrw, Zero, soc::CsrMinstret, Zero);
  const auto again = code_.label_here();
  code_.immediate(Op::Addi, A, A, -1);
  code_.branch(Op::Bne, A, Zero, again);
  code_.read_csr(A, soc::CsrMinstret);
  code_.read_csr(B, soc::CsrTime);
  Iss& iss = start();
  ASSERT_EQ(iss.run(CycleLimit), Iss::Stop::Exited);
  EXPECT_EQ(iss.state_word(0, A), 2 * Passes);
  EXPECT_EQ(iss.state_word(0, B), 2 * Passes / soc::CyclesPerTimeTick);
}

TEST_F(IssProgram, SkipsToTheTimerWhileAllSleep) {
  constexpr Word Alarm = 1'000'000'000'000;
  put(Op::Sd, ClintCompare, Alarm);
  enable(soc::CauseMachineTimer);
  code_.op(Op::Wfi);
  get(Op::Ld, A, ClintTime);
  Iss& iss = start();
  EXPECT_EQ(iss.run(CycleLimit), Iss::Stop::CycleLimit);
  EXPECT_EQ(iss.cycles(), CycleLimit);
  ASSERT_EQ(iss.run(), Iss::Stop::Exited);
  EXPECT_EQ(iss.state_word(0, A), Alarm);
}

TEST_F(IssProgram, SaysWhenNothingCanWakeIt) {
  put(Op::Sd, ClintCompare, 1000);  // But its interrupt is not enabled.
  code_.op(Op::Wfi);
  EXPECT_EQ(start(4).run(), Iss::Stop::Asleep);
}

TEST_F(IssProgram, SaysWhenItOnlyTraps) {
  code_.raw(0, 4);  // Illegal, and there is no memory where mtvec points.
  EXPECT_EQ(start().run(), Iss::Stop::Trapping);
}

TEST_F(IssProgram, OneHartWakesAnother) {
  const auto sleep = code_.label();
  code_.read_csr(A, soc::CsrMhartid);
  code_.branch(Op::Beq, A, Zero, sleep);
  put(Op::Sw, ClintSoftware, 1);
  code_.place(sleep);
  enable(soc::CauseMachineSoftware);
  code_.op(Op::Wfi);
  code_.constant(B, 1);
  Iss& iss = start(2);
  ASSERT_EQ(iss.run(CycleLimit), Iss::Stop::Exited);
  EXPECT_EQ(iss.state_word(0, B), 1);
  EXPECT_EQ(iss.state_word(1, B), 0);
}

TEST_F(IssProgram, TheUartInterruptsThroughThePlic) {
  constexpr Word Source = 10;
  constexpr Word Claim = soc::PlicBase + 0x20'0004;
  put(Op::Sw, soc::PlicBase + 4 * Source, 1);
  put(Op::Sw, soc::PlicBase + 0x2000, 1 << Source);
  put(Op::Sb, soc::UartBase + 1, 2);
  enable(soc::CauseMachineExternal);
  code_.op(Op::Wfi);
  get(Op::Lw, A, Claim);
  code_.read_csr(B, soc::CsrMip);
  Iss& iss = start();
  ASSERT_EQ(iss.run(CycleLimit), Iss::Stop::Exited);
  EXPECT_EQ(iss.state_word(0, A), Source);
  EXPECT_EQ(iss.state_word(0, B), 0);
}

// Enough passes that the page is also dropped from the cache of decoded instructions.
TEST_F(IssProgram, RunsCodeThatItHasOverwritten) {
  constexpr Word Passes = 1000;
  const auto target = code_.label();
  code_.constant(B, Passes);
  code_.address(Address, target);
  const auto again = code_.label_here();
  code_.immediate(Op::Slli, Value, B, 4);
  code_.immediate(Op::Ori, Value, Value, A >> 1);
  code_.store(Op::Sh, Value, Address, 2);  // The upper half: the immediate, and most of rs1.
  code_.op(Op::FenceI);
  code_.place(target);
  code_.immediate(Op::Addi, A, A, 0);
  code_.immediate(Op::Addi, B, B, -1);
  code_.branch(Op::Bne, B, Zero, again);
  Iss& iss = start();
  ASSERT_EQ(iss.run(CycleLimit), Iss::Stop::Exited);
  EXPECT_EQ(iss.state_word(0, A), Passes * (Passes + 1) / 2);
}

TEST(Iss, CountsAtomicallyWithTurnsOfAnyLength) {
  for (const Word turn : {1, 7, 2000}) {
    Iss iss(counter_program(4, turn, 500), {.harts = 4, .turn_cycles = turn});
    ASSERT_EQ(iss.run(CycleLimit), Iss::Stop::Exited);
    const auto counters =
        seen_counters([&](Word address) { return iss.dram().read<Word>(address); });
    EXPECT_EQ(counters, std::vector<Word>(3, 2000)) << "with turns of " << turn;
  }
}

TEST(Iss, RandomProgramsEndTheSameHoweverOftenTheRunStops) {
  for (const Word seed : seeds(100)) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const MemoryImage image = random_program(seed);
    Iss whole(image);
    ASSERT_EQ(whole.run(CycleLimit), Iss::Stop::Exited);
    Iss pieces(image);
    while (pieces.run(pieces.cycles() + 777) == Iss::Stop::CycleLimit) continue;
    ASSERT_EQ(pieces.instructions(), whole.instructions());
    ASSERT_TRUE(pieces.dram().equals(whole.edit_dram().snapshot()));
  }
}

TEST(Dram, RestoresAnySnapshotIntoAnyInstance) {
  using Model = std::map<Word, std::uint8_t>;
  Dice dice(1);
  std::vector<Word> places{Dram::Base, Dram::Base + Dram::Bytes - 8};
  for (int i = 0; i < 20; ++i)
    places.push_back(Dram::Base + (1 + dice.below(1500)) * Dram::PageBytes - 4);
  std::array<Dram, 2> drams;
  std::array<Model, 2> models;
  for (const Word place : places) models[0][place] = models[1][place] = 0;
  std::vector<std::pair<Dram::Snapshot, Model>> saved{{nullptr, models[0]}};

  for (int step = 0; step < 3000; ++step) {
    const unsigned which = dice.below(2);
    Dram& dram = drams[which];
    Model& model = models[which];
    const auto [snapshot, contents] = dice.one_in(2) ? saved.back() : dice.pick_from(saved);
    ASSERT_EQ(dram.equals(snapshot), model == contents);
    if (dice.one_in(4)) {
      saved.emplace_back(dram.snapshot(), model);
    } else if (dice.one_in(3)) {
      dram.restore(snapshot);
      model = contents;
    } else {
      const Word place = dice.pick_from(places);
      model[place] = dice.below(2);
      dram.write(place, -Word{model[place]});
    }
    for (const auto [place, value] : model) ASSERT_EQ(dram.read<Word>(place), -Word{value});
  }
}

TEST(Dram, RefusesASegmentOutsideMemory) {
  for (const Word address : {Word{0}, Dram::Base - 1, Dram::Base + soc::DramBytes - 1, ~Word{0}}) {
    MemoryImage image;
    image.segments = {{address, {1, 2}}};
    EXPECT_THROW(Dram{image}, std::invalid_argument) << address;
  }
}

}  // namespace
}  // namespace sim::test
