// What the integer operations of RV64IMA compute.
#pragma once

#include "sim/isa/encodings.h"
#include "sim/isa/hart.h"

namespace sim::isa {

constexpr Word sign_extend_word(Word word) { return sign_extend(word, 32); }
constexpr Word zero_extend_word(Word word) { return word & low_bits(32); }
constexpr bool signed_less(Word a, Word b) {
  return static_cast<Signed>(a) < static_cast<Signed>(b);
}
constexpr Word shift_right_signed(Word a, Word count) {
  return static_cast<Word>(static_cast<Signed>(a) >> count);
}

template <class A, class B>
constexpr Word high_product(Word a, Word b) {
  using Wide = __uint128_t;
  return static_cast<Word>(
      static_cast<Wide>(static_cast<A>(a)) * static_cast<Wide>(static_cast<B>(b)) >> 64);
}

constexpr Word unsigned_quotient(Word a, Word b) { return b == 0 ? ~Word{0} : a / b; }
constexpr Word unsigned_remainder(Word a, Word b) { return b == 0 ? a : a % b; }
constexpr Word signed_quotient(Word a, Word b) {
  if (b == 0) return ~Word{0};
  if (b == ~Word{0}) return -a;  // The one division that can overflow.
  return static_cast<Word>(static_cast<Signed>(a) / static_cast<Signed>(b));
}
constexpr Word signed_remainder(Word a, Word b) { return a - signed_quotient(a, b) * b; }

// `b` is rs2 or the immediate; for AUIPC, `a` is the pc.
[[gnu::always_inline]] constexpr Word integer_result(Op op, Word a, Word b) {
  // clang-format off
  switch (op) {
    case Op::Add:  case Op::Addi:  case Op::Auipc: return a + b;
    case Op::Sll:  case Op::Slli:  return a << (b & 63);
    case Op::Srl:  case Op::Srli:  return a >> (b & 63);
    case Op::Sra:  case Op::Srai:  return shift_right_signed(a, b & 63);
    case Op::Slt:  case Op::Slti:  return signed_less(a, b) ? 1 : 0;
    case Op::Sltu: case Op::Sltiu: return a < b ? 1 : 0;
    case Op::Xor:  case Op::Xori:  return a ^ b;
    case Op::Or:   case Op::Ori:   return a | b;
    case Op::And:  case Op::Andi:  return a & b;
    case Op::Addw: case Op::Addiw: return sign_extend_word(a + b);
    case Op::Sllw: case Op::Slliw: return sign_extend_word(a << (b & 31));
    case Op::Srlw: case Op::Srliw: return sign_extend_word(zero_extend_word(a) >> (b & 31));
    case Op::Sraw: case Op::Sraiw: return shift_right_signed(sign_extend_word(a), b & 31);
    case Op::Sub:    return a - b;
    case Op::Subw:   return sign_extend_word(a - b);
    case Op::Mul:    return a * b;
    case Op::Mulh:   return high_product<Signed, Signed>(a, b);
    case Op::Mulhsu: return high_product<Signed, Word>(a, b);
    case Op::Mulhu:  return high_product<Word, Word>(a, b);
    case Op::Mulw:   return sign_extend_word(a * b);
    case Op::Div:    return signed_quotient(a, b);
    case Op::Divu:   return unsigned_quotient(a, b);
    case Op::Rem:    return signed_remainder(a, b);
    case Op::Remu:   return unsigned_remainder(a, b);
    case Op::Divw:
      return sign_extend_word(signed_quotient(sign_extend_word(a), sign_extend_word(b)));
    case Op::Divuw:
      return sign_extend_word(unsigned_quotient(zero_extend_word(a), zero_extend_word(b)));
    case Op::Remw:
      return signed_remainder(sign_extend_word(a), sign_extend_word(b));
    case Op::Remuw:
      return sign_extend_word(unsigned_remainder(zero_extend_word(a), zero_extend_word(b)));
    default: return b;  // LUI.
  }
  // clang-format on
}

[[gnu::always_inline]] constexpr bool branch_taken(Op op, Word a, Word b) {
  switch (op) {
    case Op::Beq:
      return a == b;
    case Op::Bne:
      return a != b;
    case Op::Blt:
      return signed_less(a, b);
    case Op::Bge:
      return !signed_less(a, b);
    case Op::Bltu:
      return a < b;
    default:
      return a >= b;
  }
}

// Words come sign-extended, which keeps their unsigned order too.
constexpr Word atomic_result(Op op, Word in_memory, Word operand) {
  switch (op) {
    case Op::Amoadd:
      return in_memory + operand;
    case Op::Amoxor:
      return in_memory ^ operand;
    case Op::Amoand:
      return in_memory & operand;
    case Op::Amoor:
      return in_memory | operand;
    case Op::Amomin:
      return signed_less(in_memory, operand) ? in_memory : operand;
    case Op::Amomax:
      return signed_less(in_memory, operand) ? operand : in_memory;
    case Op::Amominu:
      return in_memory < operand ? in_memory : operand;
    case Op::Amomaxu:
      return in_memory < operand ? operand : in_memory;
    default:
      return operand;
  }
}

}  // namespace sim::isa
