// The 16-bit encodings, each as the instruction that it abbreviates.
#pragma once

#include <array>

#include "sim/isa/instruction.h"

namespace sim::isa {

class CompressedDecoder {
 public:
  constexpr explicit CompressedDecoder(Word bits) : bits_(bits) {}

  [[nodiscard]] constexpr Instruction decode() const {
    if (at(1, 0) == 0) return quadrant0();
    return at(1, 0) == 1 ? quadrant1() : quadrant2();
  }

 private:
  static constexpr Word Ra = 1;
  static constexpr Word Sp = 2;

  [[nodiscard]] constexpr Word at(unsigned high, unsigned low) const {
    return field(bits_, high, low);
  }
  [[nodiscard]] constexpr Word at(unsigned index) const { return at(index, index); }
  [[nodiscard]] constexpr Word small_immediate() const { return at(12) << 5 | at(6, 2); }

  static constexpr Instruction unless(bool reserved, Instruction instruction) {
    return reserved ? Instruction{} : instruction;
  }

  [[nodiscard]] constexpr Instruction quadrant0() const {
    const Word base = 8 + at(9, 7);
    const Word data = 8 + at(4, 2);
    const Word word_offset = at(5) << 6 | at(12, 10) << 3 | at(6) << 2;
    const Word double_offset = at(6, 5) << 6 | at(12, 10) << 3;
    const Word stack_offset = at(10, 7) << 6 | at(12, 11) << 4 | at(5) << 3 | at(6) << 2;
    switch (at(15, 13)) {
      case 0:
        return unless(stack_offset == 0, make_instruction(Op::Addi, data, Sp, 0, stack_offset));
      case 1:
        return make_instruction(Op::Fld, data, base, 0, double_offset);
      case 2:
        return make_instruction(Op::Lw, data, base, 0, word_offset);
      case 3:
        return make_instruction(Op::Ld, data, base, 0, double_offset);
      case 5:
        return make_instruction(Op::Fsd, 0, base, data, double_offset);
      case 6:
        return make_instruction(Op::Sw, 0, base, data, word_offset);
      case 7:
        return make_instruction(Op::Sd, 0, base, data, double_offset);
      default:
        return {};
    }
  }

  [[nodiscard]] constexpr Instruction quadrant1() const {
    const Word rd = at(11, 7);
    const Word immediate = sign_extend(small_immediate(), 6);
    const Word stack_step =
        sign_extend(at(12) << 9 | at(4, 3) << 7 | at(5) << 6 | at(2) << 5 | at(6) << 4, 10);
    const Word jump = sign_extend(at(12) << 11 | at(8) << 10 | at(10, 9) << 8 | at(6) << 7 |
                                      at(7) << 6 | at(2) << 5 | at(11) << 4 | at(5, 3) << 1,
                                  12);
    const Word branch =
        sign_extend(at(12) << 8 | at(6, 5) << 6 | at(2) << 5 | at(11, 10) << 3 | at(4, 3) << 1, 9);
    switch (at(15, 13)) {
      case 0:
        return make_instruction(Op::Addi, rd, rd, 0, immediate);
      case 1:
        return unless(rd == 0, make_instruction(Op::Addiw, rd, rd, 0, immediate));
      case 2:
        return make_instruction(Op::Addi, rd, 0, 0, immediate);
      case 3:
        return unless(immediate == 0, rd == Sp
                                          ? make_instruction(Op::Addi, Sp, Sp, 0, stack_step)
                                          : make_instruction(Op::Lui, rd, 0, 0, immediate << 12));
      case 4:
        return arithmetic();
      case 5:
        return make_instruction(Op::Jal, 0, 0, 0, jump);
      case 6:
        return make_instruction(Op::Beq, 0, 8 + at(9, 7), 0, branch);
      default:
        return make_instruction(Op::Bne, 0, 8 + at(9, 7), 0, branch);
    }
  }

  [[nodiscard]] constexpr Instruction arithmetic() const {
    constexpr std::array Ops{Op::Sub,  Op::Xor,  Op::Or,      Op::And,
                             Op::Subw, Op::Addw, Op::Illegal, Op::Illegal};
    const Word rd = 8 + at(9, 7);
    switch (at(11, 10)) {
      case 0:
        return make_instruction(Op::Srli, rd, rd, 0, small_immediate());
      case 1:
        return make_instruction(Op::Srai, rd, rd, 0, small_immediate());
      case 2:
        return make_instruction(Op::Andi, rd, rd, 0, sign_extend(small_immediate(), 6));
      default:
        return make_instruction(Ops[at(12) << 2 | at(6, 5)], rd, rd, 8 + at(4, 2), 0);
    }
  }

  [[nodiscard]] constexpr Instruction quadrant2() const {
    const Word rd = at(11, 7);
    const Word rs2 = at(6, 2);
    const Word load_word = at(3, 2) << 6 | at(12) << 5 | at(6, 4) << 2;
    const Word load_double = at(4, 2) << 6 | at(12) << 5 | at(6, 5) << 3;
    const Word store_word = at(8, 7) << 6 | at(12, 9) << 2;
    const Word store_double = at(9, 7) << 6 | at(12, 10) << 3;
    switch (at(15, 13)) {
      case 0:
        return make_instruction(Op::Slli, rd, rd, 0, small_immediate());
      case 1:
        return make_instruction(Op::Fld, rd, Sp, 0, load_double);
      case 2:
        return unless(rd == 0, make_instruction(Op::Lw, rd, Sp, 0, load_word));
      case 3:
        return unless(rd == 0, make_instruction(Op::Ld, rd, Sp, 0, load_double));
      case 4:
        return move_or_jump(rd, rs2, at(12) != 0);
      case 5:
        return make_instruction(Op::Fsd, 0, Sp, rs2, store_double);
      case 6:
        return make_instruction(Op::Sw, 0, Sp, rs2, store_word);
      default:
        return make_instruction(Op::Sd, 0, Sp, rs2, store_double);
    }
  }

  static constexpr Instruction move_or_jump(Word rd, Word rs2, bool add_or_link) {
    if (rs2 != 0) return make_instruction(Op::Add, rd, add_or_link ? rd : 0, rs2, 0);
    if (rd != 0) return make_instruction(Op::Jalr, add_or_link ? Ra : 0, rd, 0, 0);
    return unless(!add_or_link, make_instruction(Op::Ebreak, 0, 0, 0, 0));
  }

  Word bits_;
};

}  // namespace sim::isa
