// The checker, on records from the RTL that these tests falsify.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/isa/translation.h"
#include "sim/isa/trap.h"
#include "sim/lockstep/lockstep.h"
#include "sim/machine/machine.h"
#include "tests/sim/programs/layout.h"
#include "tests/sim/programs/random_program.h"
#include "tests/sim/programs/runtime.h"

namespace sim::test {
namespace {

using testing::HasSubstr;

struct Event {
  unsigned core;
  Retirement record;
};

std::vector<Event> events_of(const MemoryImage& image) {
  std::vector<Event> events;
  MachineOptions options;
  options.lockstep = true;
  Machine machine(image, options);
  machine.observe(
      [&](unsigned core, const Retirement& record) { events.push_back({core, record}); });
  EXPECT_EQ(machine.run(5'000'000), Machine::Stop::Exited);
  return events;
}

bool accesses_data(const Retirement& record) {
  return record.kind == soc::RetiredLoad || record.stored != 0;
}

// Each returns false if the record has no such field.
struct Falsehood {
  const char* reported_as;
  bool (*plant)(Retirement& record);
};
const std::vector<Falsehood> Falsehoods{
    {"pc", [](Retirement& r) { return r.pc ^= 4, true; }},
    {"next pc", [](Retirement& r) { return r.next_pc ^= 2, true; }},
    {"mode",
     [](Retirement& r) {
       return r.mode = r.mode == soc::ModeUser ? soc::ModeMachine : soc::ModeUser, true;
     }},
    {"value of", [](Retirement& r) { return r.value ^= isa::bit(r.pc % 64), r.writes_rd != 0; }},
    {"destination", [](Retirement& r) { return r.rd ^= 1, r.writes_rd != 0; }},
    {"address", [](Retirement& r) { return r.address ^= 8, accesses_data(r); }},
    {"store data", [](Retirement& r) { return r.store_data ^= 1, r.stored != 0; }},
    {"number of stores", [](Retirement& r) { return r.stored = 0, r.kind == soc::RetiredStore; }},
    {"data page", [](Retirement& r) { return r.data_page ^= 1 << 13, accesses_data(r); }},
    {"fetch page", [](Retirement& r) { return r.fetch_page ^= 1 << 13, !r.is_trap(); }},
    {"trap value", [](Retirement& r) { return r.address ^= 1, r.is_trap() && r.has_input == 0; }},
    {"trap cause",
     [](Retirement& r) {
       const bool harmless = r.kind == soc::RetiredBranch;
       return r.kind = soc::RetiredTrap, r.cause = soc::CauseLoadPage, harmless;
     }},
    // A stale load: the register and the memory system agree, and are both wrong.
    {"value of",
     [](Retirement& r) {
       return ++r.value, ++r.loaded,
              r.kind == soc::RetiredLoad && r.writes_rd != 0 &&
                  isa::is_dram(Word{r.data_page} << 12);
     }},
};

TEST(Checker, StopsAtEachFalseRecordAndForgetsItOnRestore) {
  std::vector<unsigned> planted(Falsehoods.size());
  Dice dice(1);
  for (Word seed = 1; seed <= 4; ++seed) {
    const MemoryImage image = random_program(seed);
    Lockstep checker(image);
    Lockstep other(MemoryImage{});
    for (const auto& [core, record] : events_of(image)) {
      Retirement falsified = record;
      const unsigned which = dice.below(Falsehoods.size());
      if (dice.one_in(record.is_trap() ? 1 : 8) && Falsehoods[which].plant(falsified)) {
        other.restore(checker.snapshot());
        ASSERT_FALSE(other.retire(core, falsified)) << Falsehoods[which].reported_as;
        ASSERT_THAT(other.mismatch()->what, HasSubstr(Falsehoods[which].reported_as));
        ASSERT_EQ(other.mismatch()->pc, record.pc);
        ASSERT_FALSE(other.retire(core, record));
        ++planted[which];
      }
      ASSERT_TRUE(checker.retire(core, record)) << checker.mismatch()->describe();
    }
  }
  EXPECT_THAT(planted, testing::Each(testing::Gt(0)));
}

// Core 0 runs what a test writes, and the checker follows it from one marked record to the next.
class CheckerOnProgram : public testing::Test {
 protected:
  enum : std::uint8_t { Address = 20, Value, Result };

  void mark() { marks_.push_back(code_.here()); }
  void put(Word address, Word value) {
    code_.constant(Address, address);
    code_.constant(Value, value);
    code_.store(Op::Sd, Value, Address);
  }
  void marked_load(Word address) {
    code_.constant(Address, address);
    mark();
    code_.immediate(Op::Ld, Result, Address, 0);
  }
  void run() {
    write_ending(code_, 1);
    MemoryImage image;
    image.segments = {reset_code(1), code_.finish()};
    image.tohost = layout::Tohost;
    events_ = events_of(image);
    checker_.emplace(image);
  }
  // Its record is not yet checked.
  Retirement next_mark() {
    for (;; ++next_event_) {
      const auto& [core, record] = events_.at(next_event_);
      if (record.pc == marks_.at(next_mark_)) break;
      EXPECT_TRUE(checker_->retire(core, record));
    }
    ++next_mark_;
    return events_[next_event_].record;
  }
  bool accepts(const Retirement& record) {
    const Lockstep::Snapshot before = checker_->snapshot();
    const bool accepted = checker_->retire(0, record);
    checker_->restore(before);
    return accepted;
  }
  static Retirement loading(Retirement record, Word value) {
    record.value = record.loaded = value;
    return record;
  }
  static Retirement trapping(Retirement record, unsigned cause) {
    record.kind = soc::RetiredTrap;
    record.cause = cause;
    record.has_input = 1;
    record.writes_rd = 0;
    record.next_pc = 0;
    if (isa::is_interrupt(cause)) record.address = 0;
    return record;
  }

  Assembler code_{layout::code_of(0)};
  std::optional<Lockstep> checker_;

 private:
  std::vector<Word> marks_;
  std::vector<Event> events_;
  std::size_t next_mark_ = 0;
  std::size_t next_event_ = 0;
};

TEST_F(CheckerOnProgram, AllowsAStaleTranslationOnlyUntilTheFence) {
  const auto entry = [](Word address, Word flags) {
    return address >> 2 | flags | isa::pte::Valid;
  };
  const Word rights = isa::pte::Read | isa::pte::Write | isa::pte::Accessed | isa::pte::Dirty;
  const auto page = [](Word index) { return layout::Data + index * layout::Page; };
  const auto through = [&](Retirement record, Word index) {
    record.data_page = record.data_page_end = page(index) / layout::Page;
    return loading(record, index);
  };
  for (Word index = 1; index <= 3; ++index) put(page(index), index);
  put(layout::RootTable, entry(layout::DramTable, 0));
  put(layout::RootTable + 16, entry(soc::DramBase, rights));
  put(layout::DramTable, entry(layout::DataLeaves, 0));
  code_.change_csr(Op::Csrrw, soc::CsrPmpaddr0 + 7, Value, ~Word{0});
  code_.change_csr(Op::Csrrw, soc::CsrPmpcfg0, Value, OpenPmpConfigs);
  code_.change_csr(Op::Csrrw, soc::CsrSatp, Value,
                   isa::SatpSv39 | layout::RootTable / layout::Page);
  code_.change_csr(Op::Csrrw, soc::CsrMstatus, Value,
                   isa::status::Mprv | soc::ModeSupervisor << isa::status::MppShift);
  put(layout::DataLeaves, entry(page(1), rights));
  put(layout::DataLeaves, entry(page(2), rights));
  marked_load(0);
  code_.op(Op::SfenceVma);
  marked_load(0);
  run();

  const Retirement before = next_mark();
  EXPECT_TRUE(accepts(trapping(before, soc::CauseLoadPage)));
  EXPECT_TRUE(accepts(through(before, 1)));
  EXPECT_TRUE(accepts(through(before, 2)));
  EXPECT_FALSE(accepts(through(before, 3)));
  const Retirement after = next_mark();
  EXPECT_FALSE(accepts(trapping(after, soc::CauseLoadPage)));
  EXPECT_FALSE(accepts(through(after, 1)));
  EXPECT_TRUE(accepts(through(after, 2)));
}

TEST_F(CheckerOnProgram, TakesInputsOnlyWhereTheyArePossible) {
  code_.change_csr(
      Op::Csrrw, soc::CsrMie, Value,
      isa::cause_bit(soc::CauseMachineSoftware) | isa::cause_bit(soc::CauseSupervisorTimer));
  marked_load(ClintTime);
  code_.change_csr(Op::Csrrs, soc::CsrMstatus, Value, isa::status::Mie);
  code_.constant(Address, layout::Data);
  mark();
  code_.op(Op::Sc, Result, Address, Zero);
  run();

  const Retirement masked = next_mark();
  EXPECT_TRUE(accepts(loading(masked, 12345)));
  EXPECT_FALSE(accepts(trapping(masked, soc::CauseMachineSoftware)));
  const Retirement unreserved = next_mark();
  EXPECT_TRUE(accepts(trapping(unreserved, soc::CauseMachineSoftware)));
  EXPECT_FALSE(accepts(trapping(unreserved, soc::CauseMachineTimer)));
  EXPECT_FALSE(accepts(trapping(unreserved, soc::CauseSupervisorTimer)));
  Retirement succeeded = loading(unreserved, 0);
  succeeded.stored = 1;
  EXPECT_FALSE(accepts(succeeded));
}

TEST_F(CheckerOnProgram, FollowsADiagnosisAndARollback) {
  put(layout::Data, 1);
  marked_load(layout::Data);
  put(layout::Data, 2);
  marked_load(layout::Data);
  run();

  const Retirement first = next_mark();
  checker_->checkpoint_memory(3);
  EXPECT_TRUE(checker_->state_read(0, Address, layout::Data));
  EXPECT_TRUE(accepts(first));
  Retirement replayed = loading(next_mark(), 99);
  replayed.replayed = 1;
  EXPECT_TRUE(checker_->retire(0, replayed));
  EXPECT_TRUE(checker_->state_read(0, Address, 99));
  EXPECT_FALSE(accepts(first));

  checker_->core_reset(0);
  checker_->state_written(0, soc::StatePc, first.pc);
  checker_->state_written(0, Address, layout::Data);
  checker_->roll_back_memory(3);
  EXPECT_FALSE(accepts(first));
  checker_->state_written(0, Address, layout::Data);
  EXPECT_TRUE(accepts(first));

  EXPECT_FALSE(checker_->state_read(0, Address, 7));
  EXPECT_THAT(checker_->mismatch()->describe(), HasSubstr("saved x20 is 0x7, expected 0x84000000"));
}

}  // namespace
}  // namespace sim::test
