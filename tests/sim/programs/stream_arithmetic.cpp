#include "sim/isa/decode.h"
#include "sim/isa/floating.h"
#include "tests/sim/programs/stream.h"

namespace sim::test {
namespace {

constexpr Signed DoublePrecision = 1 << 25;
constexpr int LastRoundingMode = 4;

}  // namespace

void Stream::arithmetic() {
  integer_operation(dice_.one_in(2) ? dice_.op(Op::Add, Op::Sraw) : dice_.op(Op::Addi, Op::Auipc));
}

void Stream::multiply_or_divide() { integer_operation(dice_.op(Op::Mul, Op::Remuw)); }

void Stream::integer_operation(Op op) {
  const Register rs1 = source();
  const Register rs2 = source();
  const Register rd = destination();
  code_.op(op, rd, rs1, rs2, op < Op::Addi ? 0 : static_cast<Signed>(dice_.integer()));
  log(rd);
}

void Stream::compressed_arithmetic() {
  Compressed form{};
  do {
    const auto& forms = compressed_forms(dice_.op(Op::Add, Op::Lui));
    if (!forms.empty()) form = dice_.pick_from(forms);
  } while (form.meaning.op == Op::Illegal || !may_write(form.meaning.rd));
  code_.raw(form.bits, 2);
  log(form.meaning.rd);
}

void Stream::new_integer() { code_.constant(scratch(), dice_.integer()); }

void Stream::floating_point() {
  const Op op =
      dice_.one_in(2) ? dice_.op(Op::Fadd, Op::Fnmadd) : dice_.op(Op::Fadd, Op::FmvFromInt);
  const isa::Shape shape = isa::encoding_of(op).shape;
  const bool converts = op == Op::FcvtSD || op == Op::FcvtDS;
  const bool is_double = converts ? op == Op::FcvtDS : dice_.one_in(2);
  const bool may_trap = !features_.portable && dice_.one_in(100);
  const Signed rounding =
      dice_.one_in(2) ? isa::DynamicRounding : dice_.range(0, may_trap ? 6 : LastRoundingMode);
  const Signed rs3 = fp_register(is_double);
  const Register rs1 =
      shape == isa::Shape::FpFromInt ? source() : fp_register(is_double != converts);
  const Register rs2 =
      op == Op::FcvtToInt || op == Op::FcvtFromInt ? dice_.below(4) : fp_register(is_double);
  const Register rd = shape == isa::Shape::FpToInt ? destination() : fp_register(is_double);
  const Word bits =
      encode(op, rd, rs1, rs2, rs3 << 27 | (is_double ? DoublePrecision : 0) | rounding << 12);
  code_.raw(bits, 4);
  log(isa::decode(bits).rd);
  if (features_.portable) {
    code_.csr(Op::Csrrw, reserved_.machine1, soc::CsrFflags, Zero);
    log(reserved_.machine1);
  }
}

void Stream::new_float() {
  const bool is_double = dice_.one_in(2);
  set_float(fp_register(is_double), is_double);
}

void Stream::set_float(Register target, bool is_double) {
  const Register bits = scratch();
  code_.constant(bits, is_double ? dice_.floating<fp::Double>() : dice_.floating<fp::Single>());
  code_.op(Op::FmvFromInt, target, bits, Zero, is_double ? DoublePrecision : 0);
}

void Stream::access_fcsr() {
  const Register rd = destination();
  const bool may_trap = !features_.portable && dice_.one_in(20);
  switch (dice_.below(4)) {
    case 0:
      code_.csr(Op::Csrrwi, rd, soc::CsrFrm, dice_.range(0, may_trap ? 31 : LastRoundingMode));
      break;
    case 1:
      code_.csr(dice_.op(Op::Csrrw, Op::Csrrci), rd, soc::CsrFflags, dice_.below(32));
      break;
    case 2:
      code_.csr(Op::Csrrc, rd, soc::CsrFcsr, dice_.below(32));
      break;
    default:
      code_.read_csr(rd, dice_.range(soc::CsrFflags, soc::CsrFcsr));
  }
  log(rd);
}

}  // namespace sim::test
