#include "sim/isa/execute.h"
#include "tests/sim/programs/layout.h"
#include "tests/sim/programs/stream.h"

namespace sim::test {
namespace {

constexpr unsigned OrderingShift = 25;  // Of aq and rl.

}  // namespace

// It depends on a register, so it may be known only long after younger addresses.
void Stream::random_address(Register target, unsigned alignment) {
  code_.op(Op::And, target, dice_.one_in(4) ? Zero : source(), reserved_.mask);
  if (alignment > 1) code_.immediate(Op::Andi, target, target, -Signed{alignment});
  code_.op(Op::Add, target, target, reserved_.window);
}

void Stream::access(Op op, Register base, Signed offset) {
  const bool floating = isa::between(op, Op::Flw, Op::Fld) || op >= Op::Fsw;
  const Register fp = fp_register(isa::access_size(op) == 8);
  if (isa::is_store(op)) {
    code_.store(op, floating ? fp : source(), base, offset);
    return;
  }
  const Register rd = floating ? fp : destination();
  code_.immediate(op, rd, base, offset);
  log(floating ? soc::StateFp0 + rd : rd);
}

// A burst close together, so that accesses of all sizes overlap.
void Stream::loads_and_stores() {
  const bool aligned = !may_misalign(6);
  const Register computed = scratch();
  random_address(computed, aligned ? 8 : 1);
  kept_.set(computed);
  const Signed centre = dice_.one_in(8) ? Signed{8} * dice_.range(-250, 240) : 24;
  for (int count = dice_.pick({1, 1, 2, 4, 12}); count > 0; --count) {
    const Op op = dice_.one_in(2) ? dice_.op(Op::Lb, Op::Fld) : dice_.op(Op::Sb, Op::Fsd);
    const Signed offset = centre + dice_.below(16);
    access(op, dice_.one_in(3) ? reserved_.window : computed,
           aligned ? offset & -Signed{isa::access_size(op)} : offset);
    if (dice_.one_in(4)) arithmetic();
  }
  kept_.reset(computed);
  if (dice_.one_in(40)) code_.op(Op::Fence, Zero, Zero, Zero, Signed{dice_.below(256)} << 20);
}

void Stream::crossing_accesses() {
  const Register base = scratch();
  code_.constant(base, layout::crossing_of(hart_));
  kept_.set(base);
  for (int count = dice_.range(1, 4); count > 0; --count) {
    access(dice_.op(Op::Lb, Op::Fsd), base, dice_.range(-10, 2));
  }
  kept_.reset(base);
}

void Stream::compressed_access() {
  const Op op = dice_.pick({Op::Lw, Op::Ld, Op::Fld, Op::Sw, Op::Sd, Op::Fsd});
  const Compressed form = dice_.pick_from(compressed_forms(op));
  if (!may_write(form.meaning.rd) || !may_write(form.meaning.rs1)) return;
  random_address(form.meaning.rs1, may_misalign(8) ? 1 : 8);
  code_.raw(form.bits, 2);
  log(form.meaning.rd);
  compressed_arithmetic();  // Handlers skip four bytes.
}

void Stream::atomic() {
  const Register address = scratch();
  random_address(address, !features_.portable && dice_.one_in(16) ? 1 : 8);
  const bool doubleword = dice_.one_in(2);
  if (!doubleword && dice_.one_in(2)) code_.immediate(Op::Addi, address, address, 4);
  const Register operand = source();
  const Register rd = destination();
  code_.op(dice_.op(features_.portable ? Op::Sc : Op::Lr, Op::Amomaxu), rd, address, operand,
           (doubleword ? Assembler::Doubleword : 0) | dice_.below(4) << OrderingShift);
  log(rd);
}

void Stream::reserved_pair() {
  const Register address = scratch();
  random_address(address, 8);
  const Signed size = dice_.one_in(2) ? Assembler::Doubleword : 0;
  kept_.set(address);
  const Register loaded = destination();
  code_.op(Op::Lr, loaded, address, Zero, size);
  if (!features_.portable && dice_.one_in(4)) block(nested_bytes());
  for (unsigned count = dice_.below(3); count > 0; --count) arithmetic();
  kept_.reset(address);
  const Register data = source();
  const Register failed = destination();
  code_.op(Op::Sc, failed, address, data, size);
  log(loaded);
  log(failed);
}

// From one line that all harts fight over, to sets that overflow and more pages than a TLB holds.
void Stream::change_window() {
  const Word near = dice_.pick<Word>({0xf, 0x3f, 0xff, 0x103f, 0x3fff});
  const Word far = dice_.pick<Word>({0x1'f00f, 0xffff, 0x1f'f03f, 0x3f0'004f});
  code_.constant(reserved_.mask, features_.portable || !dice_.one_in(3) ? near : far);
  const bool aliased = features_.paging && dice_.one_in(12);
  code_.constant(reserved_.window,
                 layout::DataWindow | (aliased ? isa::bit(layout::UserAliasBit) : 0));
}

// Gives an ADDI just ahead another immediate on every pass.
void Stream::modify_code() {
  const Assembler::Label target = code_.label();
  const Register rd = destination();
  const Word addi = encode(Op::Addi, rd, source(), Zero, 0);
  const Register bits = scratch();
  const Register other = scratch(bits);
  code_.immediate(Op::Slli, bits, source(), 20);
  code_.constant(other, addi);
  code_.op(Op::Or, bits, bits, other);
  code_.address(other, target);
  code_.store(Op::Sw, bits, other);
  code_.op(Op::FenceI);
  if (dice_.one_in(2)) arithmetic();
  code_.place(target);
  code_.raw(addi, 4);
  log(rd);
}

}  // namespace sim::test
