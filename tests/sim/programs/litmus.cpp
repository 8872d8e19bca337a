#include "tests/sim/programs/litmus.h"

#include <algorithm>
#include <array>

#include "tests/sim/programs/layout.h"
#include "tests/sim/programs/runtime.h"

namespace sim::test {
namespace {

using Label = Assembler::Label;

enum : std::uint8_t {
  Round = 5,
  RoundsLeft,
  Draws,
  Arrivals,
  Barrier,
  One,
  Value,
  Pointer,
  FirstLoaded = 16
};

constexpr Signed Line = soc::LineBytes;
// Each round has fresh lines: one for each variable, and then one for each hart's results.
constexpr Signed RoundBytes = 7 * Line;
constexpr Word Rounds = layout::Data + layout::Page;
constexpr Signed results_of(Word hart) {
  return static_cast<Signed>(Litmus::Variables + hart) * Line;
}

constexpr Word Counters = layout::Data;
constexpr Signed CounterCount = 3;

// The bytes that a hart draws for each round.
enum Draw : std::uint8_t {
  Delay,
  Gap,
  Slowness,
  FirstWarming,
  DrawBytes = FirstWarming + Litmus::Variables
};
enum Warming : std::uint8_t { Cold, Shared, Owned };

void spin(Assembler& code, Draw draw) {
  code.immediate(Op::Lbu, Value, Draws, draw);
  const Label again = code.label_here();
  code.immediate(Op::Addi, Value, Value, -1);
  code.branch(Op::Bge, Value, Zero, again);
}

void wait_for_all(Assembler& code, unsigned harts) {
  code.immediate(Op::Addi, Arrivals, Arrivals, harts);
  code.op(Op::Amoadd, Zero, Barrier, One);
  const Label again = code.label_here();
  code.immediate(Op::Lw, Value, Barrier, 0);
  code.branch(Op::Blt, Value, Arrivals, again);
}

// With some lines cached, a younger load can finish long before an older one.
void warm_caches(Assembler& code) {
  for (Signed variable = 0; variable < Litmus::Variables; ++variable) {
    const Label done = code.label();
    code.immediate(Op::Lbu, Value, Draws, FirstWarming + variable);
    code.branch(Op::Beq, Value, Zero, done);
    code.immediate(Op::Ld, Zero, Round, variable * Line);
    code.branch(Op::Beq, Value, One, done);
    code.store(Op::Sd, Zero, Round, variable * Line + 8);
    code.place(done);
  }
}

// Leaves the round's address in Pointer, at once or only after some divisions.
void delay_pointer(Assembler& code) {
  const Label done = code.label();
  code.immediate(Op::Addi, Pointer, Round, 0);
  code.immediate(Op::Lbu, Value, Draws, Slowness);
  code.branch(Op::Beq, Value, Zero, done);
  for (int i = 0; i < 3; ++i) code.op(Op::Divu, Pointer, Pointer, One);
  code.place(done);
}

template <class Body>
MemoryImage::Segment repeat_rounds(Dice& dice, unsigned harts, unsigned hart, unsigned rounds,
                                   Body body) {
  Assembler code(layout::code_of(hart));
  const Label draws = code.label();
  code.address(Draws, draws);
  code.constant(Round, Rounds);
  code.constant(RoundsLeft, rounds);
  code.constant(Barrier, layout::HartsFinished + Line);
  code.constant(Arrivals, 0);
  code.constant(One, 1);
  const Label again = code.label_here();
  body(code);
  code.immediate(Op::Addi, Draws, Draws, DrawBytes);
  code.immediate(Op::Addi, Round, Round, RoundBytes);
  code.immediate(Op::Addi, RoundsLeft, RoundsLeft, -1);
  code.branch(Op::Bne, RoundsLeft, Zero, again);
  write_ending(code, harts);

  code.place(draws);
  for (unsigned round = 0; round < rounds; ++round) {
    code.raw(dice.below(dice.pick({8, 60, 200})), 1);
    code.raw(dice.one_in(4) ? dice.below(100) : 0, 1);
    code.raw(dice.below(2), 1);
    for (unsigned variable = 0; variable < Litmus::Variables; ++variable)
      code.raw(dice.pick({Cold, Shared, Shared, Owned}), 1);
  }
  return code.finish();
}

template <class Body>
MemoryImage program_of(unsigned harts, std::uint64_t seed, unsigned rounds, Body body) {
  Dice dice(seed);
  MemoryImage image;
  image.tohost = layout::Tohost;
  image.segments = {reset_code(harts)};
  for (unsigned hart = 0; hart < harts; ++hart) {
    image.segments.push_back(
        repeat_rounds(dice, harts, hart, rounds, [&](Assembler& code) { body(code, hart); }));
  }
  return image;
}

void write_accesses(Assembler& code, const std::vector<Litmus::Access>& accesses, unsigned hart) {
  delay_pointer(code);
  Register base = Pointer;
  Register loaded = FirstLoaded;
  for (const auto [variable, stored] : accesses) {
    if (base == Round) spin(code, Gap);
    if (stored == 0) {
      code.immediate(Op::Ld, loaded++, base, variable * Line);
    } else {
      code.constant(Value, stored);
      code.store(Op::Sd, Value, base, variable * Line);
    }
    base = Round;
  }
  for (Signed i = 0; FirstLoaded + i < loaded; ++i)
    code.store(Op::Sd, FirstLoaded + i, Round, results_of(hart) + 8 * i);
}

}  // namespace

const std::vector<Litmus>& litmus_tests() {
  enum : std::uint8_t { X, Y };
  static const std::vector<Litmus> Tests{
      {"SB", {{{X, 1}, {Y}}, {{Y, 1}, {X}}}, {0, 0, 1, 1}},
      {"MP", {{{X, 1}, {Y, 1}}, {{Y}, {X}}}, {1, 0, 1, 1}},
      {"LB", {{{X}, {Y, 1}}, {{Y}, {X, 1}}}, {1, 1, 1, 1}},
      {"WRC", {{{X, 1}}, {{X}, {Y, 1}}, {{Y}, {X}}}, {1, 1, 0, 1, 1}},
      {"IRIW", {{{X, 1}}, {{Y, 1}}, {{X}, {Y}}, {{Y}, {X}}}, {1, 0, 1, 0, 1, 1}},
      {"TwoPlusTwoW", {{{X, 1}, {Y, 2}}, {{Y, 1}, {X, 2}}}, {1, 1}},
      {"CoRR", {{{X, 1}}, {{X}, {X}}}, {1, 0, 1, 0}},
  };
  return Tests;
}

std::set<Litmus::Outcome> consistent_outcomes(const Litmus& test) {
  std::vector<std::size_t> order;  // Whose turn it is.
  for (std::size_t hart = 0; hart < test.harts.size(); ++hart)
    order.insert(order.end(), test.harts[hart].size(), hart);
  std::set<Litmus::Outcome> outcomes;
  do {
    std::array<Word, Litmus::Variables> memory{};
    std::vector<std::size_t> done(test.harts.size());
    std::vector<Litmus::Outcome> loaded(test.harts.size());
    for (const std::size_t hart : order) {
      const auto [variable, stored] = test.harts[hart][done[hart]++];
      if (stored == 0) loaded[hart].push_back(memory[variable]);
      if (stored != 0) memory[variable] = stored;
    }
    Litmus::Outcome outcome;
    for (const auto& values : loaded) outcome.insert(outcome.end(), values.begin(), values.end());
    outcome.insert(outcome.end(), memory.begin(), memory.end());
    outcomes.insert(outcome);
  } while (std::ranges::next_permutation(order).found);
  return outcomes;
}

MemoryImage litmus_program(const Litmus& test, std::uint64_t seed, unsigned rounds) {
  const auto harts = static_cast<unsigned>(test.harts.size());
  return program_of(harts, seed, rounds, [&](Assembler& code, unsigned hart) {
    warm_caches(code);
    wait_for_all(code, harts);
    spin(code, Delay);
    write_accesses(code, test.harts[hart], hart);
  });
}

std::set<Litmus::Outcome> seen_outcomes(const Litmus& test, unsigned rounds, const ReadWord& read) {
  std::set<Litmus::Outcome> outcomes;
  for (Word round = Rounds; round < Rounds + rounds * RoundBytes; round += RoundBytes) {
    Litmus::Outcome outcome;
    for (std::size_t hart = 0; hart < test.harts.size(); ++hart) {
      const auto loads = std::ranges::count(test.harts[hart], 0U, &Litmus::Access::stored);
      for (Signed i = 0; i < loads; ++i) outcome.push_back(read(round + results_of(hart) + 8 * i));
    }
    for (Word variable = 0; variable < Litmus::Variables; ++variable)
      outcome.push_back(read(round + variable * Line));
    outcomes.insert(outcome);
  }
  return outcomes;
}

MemoryImage counter_program(unsigned harts, std::uint64_t seed, unsigned rounds) {
  return program_of(harts, seed, rounds, [](Assembler& code, unsigned /*hart*/) {
    spin(code, Gap);
    code.constant(Pointer, Counters);
    code.op(Op::Amoadd, Zero, Pointer, One, Assembler::Doubleword);

    code.immediate(Op::Addi, Pointer, Pointer, Line);
    const Label retry = code.label_here();
    code.op(Op::Lr, Value, Pointer, Zero, Assembler::Doubleword);
    code.immediate(Op::Addi, Value, Value, 1);
    code.op(Op::Sc, Value, Pointer, Value, Assembler::Doubleword);
    code.branch(Op::Bne, Value, Zero, retry);

    const Label locked = code.label_here();
    code.op(Op::Amoswap, Value, Barrier, One);
    code.branch(Op::Bne, Value, Zero, locked);
    code.immediate(Op::Ld, Value, Pointer, Line);
    code.immediate(Op::Addi, Value, Value, 1);
    code.store(Op::Sd, Value, Pointer, Line);
    code.store(Op::Sw, Zero, Barrier);
  });
}

std::vector<std::uint64_t> seen_counters(const ReadWord& read) {
  std::vector<std::uint64_t> counters(CounterCount);
  for (Signed i = 0; i < CounterCount; ++i) counters[i] = read(Counters + i * Line);
  return counters;
}

}  // namespace sim::test
