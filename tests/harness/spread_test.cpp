// A flipped register on core 0, which then stores to what core 1 reads later.
#include "harness/experiment/spread.h"

#include <gtest/gtest.h>

#include "harness/source_lines.h"
#include "sim/guest/program.h"
#include "tests/sim/programs/layout.h"
#include "tests/sim/programs/runtime.h"

namespace harness {
namespace {

using namespace sim::test;

class FlippedRegister : public testing::Test {
 protected:
  enum : std::uint8_t { Value = 20, Address, Condition, Unshared, Counter };

  static void spin(Assembler& code, Word passes) {
    code.constant(Counter, passes);
    const auto again = code.label_here();
    code.immediate(Op::Addi, Counter, Counter, -1);
    code.branch(Op::Bne, Counter, Zero, again);
  }

  sim::MemoryImage program() {
    Assembler writer(layout::code_of(0));
    const auto done = writer.label();
    writer.constant(Value, 5);
    writer.constant(Address, layout::Data);
    writer.constant(Condition, 0);
    writer.constant(Unshared, 0);
    spin(writer, 5'000);
    writer.store(Op::Sd, Unshared, Address, 64);
    right_store_ = writer.here();
    writer.store(Op::Sd, Value, Address);
    writer.branch(Op::Beq, Condition, Zero, done);
    stray_store_ = writer.here();
    writer.store(Op::Sd, Zero, Address);
    writer.place(done);
    write_ending(writer, 2);

    Assembler reader(layout::code_of(1));
    spin(reader, 10'000);
    reader.constant(Address, layout::Data);
    reader.immediate(Op::Ld, Value, Address, 0);
    write_ending(reader, 2);

    sim::MemoryImage image;
    image.segments = {reset_code(2), writer.finish(), reader.finish()};
    image.tohost = layout::Tohost;
    return image;
  }

  Spread spread_from(Register flipped) {
    sim::MachineOptions options;
    options.lockstep = true;
    sim::Machine machine(program(), options);
    const SpreadWatch watch(machine);
    machine.run(3'000);
    const sim::StateTable& tile = machine.tile_state(0);
    const sim::StateBit bit{
        .variable = static_cast<unsigned>(&tile.at("core.regfile.int_q") - tile.variables().data()),
        .entry = static_cast<unsigned>(tile.at("core.rename.int_rat_q").read(flipped)),
        .bit = 3};
    machine.poke(bit, true);
    EXPECT_EQ(machine.run(100'000), sim::Machine::Stop::Mismatch);
    EXPECT_EQ(machine.run(100'000), sim::Machine::Stop::Exited);
    return watch.spread();
  }

  Word right_store_ = 0;
  Word stray_store_ = 0;
};

TEST_F(FlippedRegister, WrongDataIsTracedToItsStore) {
  const Spread spread = spread_from(Value);
  const Spread::Arrival& arrival = spread.arrival.value();
  EXPECT_EQ(arrival.mismatch.hart, 1);
  EXPECT_EQ(arrival.mismatch.expected, 5);
  EXPECT_EQ(arrival.mismatch.actual, 13);
  EXPECT_EQ(arrival.address, layout::Data);
  EXPECT_EQ(arrival.store.value().pc, right_store_);
  EXPECT_FALSE(spread.astray);
}

TEST_F(FlippedRegister, AWrongAddressIsAStoreThatNeverCame) {
  const Spread::Arrival arrival = spread_from(Address).arrival.value();
  EXPECT_EQ(arrival.mismatch.expected, 5);
  EXPECT_EQ(arrival.mismatch.actual, 0);
  EXPECT_FALSE(arrival.store);
}

TEST_F(FlippedRegister, AWrongBranchLeadsAstray) {
  const Spread spread = spread_from(Condition);
  EXPECT_EQ(spread.astray.value().pc, stray_store_);
  EXPECT_EQ(spread.arrival.value().store.value().pc, stray_store_);
}

TEST_F(FlippedRegister, WhatNoOtherCoreReadsDoesNotSpread) {
  const Spread spread = spread_from(Unshared);
  EXPECT_TRUE(spread.followed);
  EXPECT_FALSE(spread.arrival);
}

TEST(SourceLines, NameAFunctionItsFileAndAVariable) {
  const std::string program = sim::read_host_file(BUILD_DIR "/programs/test_small_sums.elf");
  const sim::ElfFile elf("sums", program);
  const SourceLines lines(program);
  const SourceLine main = lines.at(elf.find_symbol("main").value());
  EXPECT_EQ(main.function, "main");
  EXPECT_EQ(main.file, "tests/harness/programs/small_sums.cpp");
  EXPECT_GT(main.line, 0);
  EXPECT_EQ(lines.at(elf.find_symbol("__libc_malloc").value() + 2).text(), "malloc");
  EXPECT_EQ(lines.variable_at(elf.find_symbol("_IO_2_1_stdout_").value() + 8), "_IO_2_1_stdout_+8");
  EXPECT_EQ(lines.at(0).text(), "");
}

}  // namespace
}  // namespace harness
