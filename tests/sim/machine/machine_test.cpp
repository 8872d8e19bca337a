#include "sim/machine/machine.h"

#include <gmock/gmock.h>

#include <fstream>

#include "sim/machine/lone_tile.h"
#include "tests/sim/programs/assembler.h"
#include "tests/sim/programs/random_program.h"

namespace sim::test {
namespace {

using Stop = Machine::Stop;
using testing::HasSubstr;

constexpr Word Tohost = soc::DramBase + 0x1000;
constexpr Word Data = soc::DramBase + 0x2000;
constexpr std::uint64_t Plenty = 2'000'000;

MachineOptions checked() {
  MachineOptions options;
  options.lockstep = true;
  return options;
}

// Hart 0 runs what `write` writes, and the others sleep.
MemoryImage bare_program(const std::function<void(Assembler&)>& write) {
  Assembler code(soc::DramBase);
  const auto first = code.label();
  code.read_csr(5, soc::CsrMhartid);
  code.branch(Op::Beq, 5, Zero, first);
  const auto others = code.label_here();
  code.op(Op::Wfi);
  code.jump(others);
  code.place(first);
  write(code);
  code.jump(code.label_here());
  MemoryImage image;
  image.segments = {code.finish()};
  image.tohost = Tohost;
  return image;
}

void store(Assembler& code, Word address, Word value) {
  code.constant(6, address);
  code.constant(7, value);
  code.store(Op::Sd, 7, 6);
}

StateBit bit_of(const Machine& machine, const char* name, unsigned entry, unsigned bit) {
  const StateTable& table = machine.tile_state(0);
  return {0, static_cast<unsigned>(&table.at(name) - table.variables().data()), entry, bit};
}

TEST(Machine, ABareProgramEndsThroughTohostAndItsDirtyLinesCanBeRead) {
  Machine machine(bare_program([](Assembler& code) {
    store(code, Data + 1, 0x0102);
    store(code, Tohost, 2);
    store(code, Tohost, 21 << 1 | 1);
  }));
  ASSERT_EQ(machine.run(Plenty), Stop::Exited);
  EXPECT_EQ(machine.exit_status(), 21);
  std::array<std::uint8_t, 4> bytes{};
  machine.read_memory(Data, bytes);
  EXPECT_THAT(bytes, testing::ElementsAre(0, 2, 1, 0));
}

TEST(Machine, TheUartAndTheFinisherReachTheHost) {
  Machine machine(bare_program([](Assembler& code) {
    code.constant(6, soc::UartBase);
    code.constant(7, 'x');
    code.store(Op::Sb, 7, 6);
    code.constant(6, soc::FinisherBase);
    code.constant(7, 9 << 16 | 0x3333);
    code.store(Op::Sw, 7, 6);
  }));
  ASSERT_EQ(machine.run(Plenty), Stop::Exited);
  EXPECT_EQ(machine.exit_status(), 9);
  EXPECT_EQ(machine.uart_output(), "x");
}

TEST(Machine, ACoreThatOnlyTrapsEndsTheRun) {
  Machine machine(bare_program([](Assembler& code) { code.raw(0, 4); }));
  ASSERT_EQ(machine.run(Plenty), Stop::Stalled);
  EXPECT_THAT(machine.describe(Stop::Stalled), HasSubstr("core0 has retired no instruction"));
}

TEST(Machine, EveryCoreAsleepEndsTheRun) {
  Machine machine(bare_program([](Assembler& code) { code.op(Op::Wfi); }));
  ASSERT_EQ(machine.run(Plenty), Stop::Stalled);
  EXPECT_THAT(machine.describe(Stop::Stalled), HasSubstr("every core is asleep"));
}

TEST(Machine, LockstepReportsAPokedRegisterOnce) {
  Machine machine(bare_program([](Assembler& code) {
                    const auto loop = code.label_here();
                    code.immediate(Op::Addi, 8, 9, 1);
                    code.jump(loop);
                  }),
                  checked());
  ASSERT_EQ(machine.run(3000), Stop::CycleLimit);
  const auto physical = machine.tile_state(0).at("core.rename.int_rat_q").read(9);
  machine.poke(bit_of(machine, "core.regfile.int_q", physical, 40), true);
  ASSERT_EQ(machine.run(3100), Stop::Mismatch);
  EXPECT_THAT(machine.describe(Stop::Mismatch), HasSubstr("x8 is 0x10000000001, expected 0x1"));
  EXPECT_EQ(machine.run(3200), Stop::CycleLimit);
}

TEST(Machine, ASnapshotGoesOnInAnotherInstanceAsInItsOwn) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const MemoryImage image = random_program(seed, 2000);
    Machine original(image, checked());
    ASSERT_EQ(original.run(2500 + seed), Stop::CycleLimit);
    const Machine::Snapshot middle = original.snapshot();
    const Stop stop = original.run(Plenty);
    ASSERT_EQ(stop, Stop::Exited) << original.describe(stop);
    const Machine::Snapshot end = original.snapshot();

    Machine other(image, checked());
    for (const char* state : {"new", "used"}) {
      other.restore(middle);
      EXPECT_TRUE(other.equals(middle) && !other.equals(end)) << state;
      ASSERT_EQ(other.run(Plenty), Stop::Exited) << state;
      EXPECT_TRUE(other.equals(end)) << state;
    }
  }
}

TEST(Machine, ASnapshotOnDiskIsTheSameAndOutlivesItsMachine) {
  const MemoryImage image = random_program(1, 2000);
  Machine::Snapshot spilled;
  {
    const auto file = std::make_shared<SpillFile>();
    Machine machine(image, checked());
    machine.spill_to(file);
    machine.run(3000);
    spilled = machine.snapshot();
    file->release_memory();
  }
  Machine machine(image, checked());
  machine.run(3000);
  EXPECT_TRUE(machine.equals(spilled));
}

// A run recorded for some blocks, with snapshots after the second and the last.
struct Recorded {
  static constexpr std::uint64_t First = 2 * LinkTape::BlockCycles;
  static constexpr std::uint64_t Last = 6 * LinkTape::BlockCycles;

  explicit Recorded(const MemoryImage& image) : machine(image, checked()) {
    machine.record_links(tape);
    machine.run(First);
    first = machine.snapshot();
    machine.run(Last);
    last = machine.snapshot();
  }

  // The worst drift of `core` alone, with `flipped` inverted at the start.
  LoneTile::Drift repeat(unsigned core, std::optional<StateBit> flipped = std::nullopt) {
    LoneTile lone(tape, core);
    lone.restore(Machine::tile_in(first, core), First);
    if (flipped) lone.poke(*flipped, !lone.peek(*flipped));
    auto drift = LoneTile::Drift::None;
    while (lone.cycles() < Last) drift = std::max(drift, lone.step());
    rejoined = lone.equals(Machine::tile_in(last, core));
    return drift;
  }

  LinkTape tape{std::make_shared<SpillFile>(), {}};
  Machine machine;
  Machine::Snapshot first, last;
  bool rejoined = false;
};

TEST(LoneTile, RepeatsEachTilesPartOfARun) {
  Recorded run(random_program(5));
  for (unsigned core = 0; core < soc::Cores; ++core) {
    EXPECT_EQ(run.repeat(core), LoneTile::Drift::None);
    EXPECT_TRUE(run.rejoined);
  }
}

TEST(LoneTile, TellsHowFarAFlipReaches) {
  Recorded run(bare_program([](Assembler& code) {
    code.constant(11, Data);
    const auto loop = code.label_here();
    code.immediate(Op::Addi, 8, 9, 1);
    code.immediate(Op::Ld, 12, 11, 0);
    code.jump(loop);
  }));
  const auto flip = [&](unsigned logical) {
    const auto physical = run.machine.tile_state(0).at("core.rename.int_rat_q").read(logical);
    return run.repeat(0, bit_of(run.machine, "core.regfile.int_q", physical, 20));
  };
  EXPECT_EQ(flip(9), LoneTile::Drift::Values);
  EXPECT_EQ(flip(11), LoneTile::Drift::Link);
  EXPECT_EQ(flip(10), LoneTile::Drift::None);
  EXPECT_FALSE(run.rejoined);
}

TEST(Machine, OneBitMakesAStateUnequal) {
  Machine machine(random_program(1, 2000));
  machine.run(1000);
  const Machine::Snapshot saved = machine.snapshot();
  const StateBit bit = bit_of(machine, "core.rob.dst_q", 9, 3);
  const bool value = machine.peek(bit);
  machine.poke(bit, !value);
  EXPECT_FALSE(machine.equals(saved));
  machine.poke(bit, value);
  EXPECT_TRUE(machine.equals(saved));
}

TEST(Machine, SettlingInEveryCycleChangesNothing) {
  const MemoryImage image = random_program(4, 2000);
  Machine plain(image);
  Machine settled(image);
  plain.run(4000);
  const StateBit bit = bit_of(settled, "core.regfile.int_q", 7, 7);
  while (settled.cycles() < plain.cycles()) {
    settled.poke(bit, !settled.peek(bit));
    settled.poke(bit, !settled.peek(bit));
    settled.step();
  }
  EXPECT_TRUE(settled.equals(plain.snapshot()));
}

TEST(Machine, AWaveformCoversItsCycles) {
  const std::string path = testing::TempDir() + "machine_test.fst";
  {
    Machine machine(random_program(1, 2000));
    machine.run(100);
    machine.record_wave(path);
    machine.run(600);
    EXPECT_THROW(machine.record_wave(path + "/inside"), std::invalid_argument);
  }
  // The header block has a type, a length, and then the first and the last time, big-endian.
  std::ifstream file(path, std::ios::binary);
  file.seekg(9);
  std::array<std::uint64_t, 2> times{};
  for (int byte = 0; byte < 16; ++byte) times.at(byte / 8) = times.at(byte / 8) << 8 | file.get();
  EXPECT_THAT(times, testing::ElementsAre(100, 600));
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace sim::test
