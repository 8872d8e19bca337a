// The F and D instructions other than loads and stores.
#pragma once

#include "sim/isa/instruction.h"
#include "sim/isa/soft_float.h"

namespace sim::isa {

inline constexpr Word FflagsMask = 0x1f;
inline constexpr unsigned FrmShift = 5;
inline constexpr unsigned DynamicRounding = 7;

template <class F>
[[gnu::always_inline]] constexpr fp::Result fp_result(const Hart& hart, Op op,
                                                      const Instruction& in, fp::Rounding mode) {
  const Word a = hart[in.rs1];
  const Word b = hart[in.rs2];
  const auto integer_type = static_cast<fp::Integer>(in.bits(21, 20));
  switch (op) {
    case Op::Fadd:
      return fp::add<F>(a, b, mode);
    case Op::Fsub:
      return fp::subtract<F>(a, b, mode);
    case Op::Fmul:
      return fp::multiply<F>(a, b, mode);
    case Op::Fdiv:
      return fp::divide<F>(a, b, mode);
    case Op::Fsqrt:
      return fp::square_root<F>(a, mode);
    case Op::FcvtSD:
      return fp::convert<fp::Single, fp::Double>(a, mode);
    case Op::FcvtDS:
      return fp::convert<fp::Double, fp::Single>(a, mode);
    case Op::FcvtToInt:
      return fp::to_integer<F>(a, integer_type, mode);
    case Op::FcvtFromInt:
      return fp::from_integer<F>(a, integer_type, mode);
    case Op::Fsgnj:
      return fp::inject_sign<F>(a, b, fp::Sign::Copy);
    case Op::Fsgnjn:
      return fp::inject_sign<F>(a, b, fp::Sign::Negate);
    case Op::Fsgnjx:
      return fp::inject_sign<F>(a, b, fp::Sign::Xor);
    case Op::Fmin:
      return fp::minimum<F>(a, b);
    case Op::Fmax:
      return fp::maximum<F>(a, b);
    case Op::Feq:
      return fp::equal<F>(a, b);
    case Op::Flt:
      return fp::less<F>(a, b);
    case Op::Fle:
      return fp::less_equal<F>(a, b);
    case Op::Fclass:
      return fp::classify<F>(a);
    case Op::FmvToInt:
      return fp::move_to_integer<F>(a);
    case Op::FmvFromInt:
      return fp::move_from_integer<F>(a);
    default:
      return fp::multiply_add<F>(a, b, hart[soc::StateFp0 + in.bits(31, 27)],
                                 static_cast<fp::Negate>(in.bits(3, 2)), mode);
  }
}

// False if the instruction is illegal.
[[gnu::always_inline]] constexpr bool execute_fp(Hart& hart, Op op, const Instruction& in) {
  if (!hart.has_status(status::Fs)) return false;
  Word rounding = has_rounding_mode(op) ? in.bits(14, 12) : 0;
  if (rounding == DynamicRounding) rounding = hart[soc::StateFcsr] >> FrmShift;
  const auto mode = static_cast<fp::Rounding>(rounding);
  if (mode > fp::Rounding::NearestAway) return false;

  const fp::Result result = in.bits(25, 25) != 0 ? fp_result<fp::Double>(hart, op, in, mode)
                                                 : fp_result<fp::Single>(hart, op, in, mode);
  hart[in.rd] = result.value;
  hart[soc::StateFcsr] |= result.flags;
  if (encoding_of(op).shape != Shape::FpToInt || result.flags != 0) hart.mark_fp_dirty();
  return true;
}

}  // namespace sim::isa
