// From an encoding to an Instruction. What is not one decodes as Op::Illegal.
#pragma once

#include "sim/isa/decode_compressed.h"
#include "sim/isa/instruction.h"

namespace sim::isa {

constexpr Word immediate_of(Shape shape, Word bits) {
  const auto at = [bits](unsigned high, unsigned low) { return field(bits, high, low); };
  switch (shape) {
    case Shape::Immediate:
    case Shape::FpLoad:
      return sign_extend(at(31, 20), 12);
    case Shape::Shift:
      return at(25, 20);
    case Shape::Upper:
      return at(31, 12) << 12;
    case Shape::Jump:
      return sign_extend(at(31, 31) << 20 | at(19, 12) << 12 | at(20, 20) << 11 | at(30, 21) << 1,
                         21);
    case Shape::Branch:
      return sign_extend(at(31, 31) << 12 | at(7, 7) << 11 | at(30, 25) << 5 | at(11, 8) << 1, 13);
    case Shape::Store:
    case Shape::FpStore:
      return sign_extend(at(31, 25) << 5 | at(11, 7), 12);
    default:
      return bits;
  }
}

constexpr Instruction decode(Word bits) {
  if (length_of(bits) == 2) return CompressedDecoder(bits).decode();
  const Encoding* encoding = Encodings.data();
  while ((bits & encoding->mask) != encoding->match) ++encoding;  // Op::Illegal matches anything.
  return make_instruction(encoding->op, field(bits, 11, 7), field(bits, 19, 15),
                          field(bits, 24, 20), immediate_of(encoding->shape, bits));
}

}  // namespace sim::isa
