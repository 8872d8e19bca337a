#include <utility>

#include "tests/sim/programs/stream.h"

namespace sim::test {

void Stream::skip() {
  const Assembler::Label over = code_.label();
  Register left = source();
  Register right = source();
  if (dice_.one_in(2)) {  // One bit of a register is hard to predict.
    const Register value = std::exchange(left, scratch());
    right = Zero;
    code_.immediate(Op::Andi, left, value, Signed{1} << dice_.below(11));
  }
  code_.branch(dice_.op(Op::Beq, Op::Bgeu), left, right, over);
  if (!dice_.one_in(16)) block(nested_bytes());
  code_.place(over);
}

void Stream::compressed_skip() {
  const Assembler::Label over = code_.label();
  if (dice_.one_in(4)) {
    code_.jump(over, Zero, 2);
    // Never run, but fetched and decoded.
    for (unsigned count = dice_.below(8); count > 0; --count) code_.raw(dice_.bits(), 2);
  } else {
    code_.branch(dice_.op(Op::Beq, Op::Bne), dice_.range(8, 15), Zero, over, 2);
    for (unsigned count = dice_.below(12); count > 0; --count) compressed_arithmetic();
  }
  code_.place(over);
}

void Stream::loop() { repeat(dice_.range(1, depth_ == 1 ? 12 : 3), nested_bytes()); }

void Stream::repeat(int count, Word bytes) {
  constexpr Word CompressedReach = 250;
  const Register counter = scratch(Ra);
  code_.constant(counter, count);
  const Word start = code_.here();
  const Assembler::Label top = code_.label_here();
  block_keeping(counter, bytes);
  code_.immediate(Op::Addi, counter, counter, -1);
  const bool compressible = counter >= 8 && counter <= 15 && code_.here() - start < CompressedReach;
  code_.branch(Op::Bne, counter, Zero, top, compressible ? 2 : 4);
}

// One routine, called from up to three places.
void Stream::call() {
  constexpr Word CompressedJump = 0x8002;
  constexpr Word CompressedCall = 0x9002;
  const Register link = may_write(Ra) && !dice_.one_in(4) ? Ra : scratch();
  const Assembler::Label routine = code_.label();
  const Assembler::Label over = code_.label();
  for (int count = dice_.range(1, depth_ == 1 ? 3 : 1); count > 0; --count) {
    if (dice_.one_in(2)) {
      code_.jump(routine, link);
      continue;
    }
    const Register pointer = scratch();
    code_.address(pointer, routine);
    if (link == Ra && dice_.one_in(2)) {
      code_.raw(CompressedCall | pointer << 7, 2);
    } else {
      code_.immediate(Op::Jalr, link, pointer, dice_.below(2));  // JALR drops bit 0.
    }
  }
  code_.jump(over);
  code_.place(routine);
  log(link);
  block_keeping(link, nested_bytes());
  if (dice_.one_in(2)) {
    code_.raw(CompressedJump | link << 7, 2);
  } else {
    code_.immediate(Op::Jalr, Zero, link, 0);
  }
  code_.place(over);
}

void Stream::computed_jump() {
  constexpr Signed Targets = 4;
  const Assembler::Label first = code_.label();
  const Register value = source();
  const Register target = scratch();
  const Register base = scratch(target);
  const Signed offset = dice_.range(-2047, 2047);
  code_.immediate(Op::Andi, target, value, 4 * (Targets - 1));
  code_.address(base, first);
  code_.op(Op::Add, target, target, base);
  code_.immediate(Op::Addi, target, target, -offset);
  code_.immediate(Op::Jalr, destination(), target, offset);
  code_.place(first);
  for (Signed i = 0; i < Targets; ++i) code_.immediate(Op::Addi, base, base, dice_.range(1, 2047));
  log(base);
}

}  // namespace sim::test
