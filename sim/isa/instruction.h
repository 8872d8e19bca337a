// An instruction after decoding, small enough to cache by the page.
#pragma once

#include <cstdint>

#include "sim/isa/encodings.h"
#include "sim/isa/hart.h"

namespace sim::isa {

struct Instruction {
  Op op = Op::Illegal;
  // Indices into a Hart. `rd` is NoRegister if nothing is written.
  std::uint8_t rd = NoRegister;
  std::uint8_t rs1 = 0;
  std::uint8_t rs2 = 0;
  // An instruction that has no immediate keeps its encoding here, for its other fields.
  std::int32_t immediate = 0;

  [[nodiscard]] constexpr Word constant() const { return static_cast<Word>(immediate); }
  [[nodiscard]] constexpr unsigned bits(unsigned high, unsigned low) const {
    return static_cast<unsigned>(field(constant(), high, low));
  }
  bool operator==(const Instruction&) const = default;
};

constexpr unsigned length_of(Word bits) { return (bits & 3) == 3 ? 4 : 2; }

// Takes the numbers of the register fields, and adds what the operation's shape implies.
constexpr Instruction make_instruction(Op op, Word rd, Word rs1, Word rs2, Word immediate) {
  const Shape shape = encoding_of(op).shape;
  const bool fp_sources = shape == Shape::Fp || shape == Shape::FpToInt;
  const bool fp_result = shape == Shape::Fp || shape == Shape::FpFromInt || shape == Shape::FpLoad;
  const bool no_result = shape == Shape::Branch || shape == Shape::Store ||
                         shape == Shape::FpStore || shape == Shape::NoResult;
  if (fp_result) rd += soc::StateFp0;
  if (fp_sources) rs1 += soc::StateFp0;
  if (fp_sources || shape == Shape::FpStore) rs2 += soc::StateFp0;
  if (no_result || rd == 0) rd = NoRegister;
  return {op, static_cast<std::uint8_t>(rd), static_cast<std::uint8_t>(rs1),
          static_cast<std::uint8_t>(rs2), static_cast<std::int32_t>(immediate)};
}

}  // namespace sim::isa
