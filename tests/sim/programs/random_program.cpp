#include "tests/sim/programs/random_program.h"

#include <stdexcept>

#include "tests/sim/programs/layout.h"
#include "tests/sim/programs/runtime.h"
#include "tests/sim/programs/stream.h"

namespace sim::test {
namespace {

MemoryImage::Segment random_data(Dice& dice) {
  Assembler data(layout::Data);
  while (data.here() < layout::Data + layout::HotPages * layout::Page) {
    data.raw(dice.one_in(3) ? dice.floating<fp::Double>() : dice.integer(), 8);
  }
  return data.finish();
}

MemoryImage::Segment hart_code(Dice& dice, const Features& features, unsigned hart,
                               unsigned instructions) {
  Assembler code(layout::code_of(hart));
  Stream stream(code, dice, features, hart);
  write_trap_setup(code, dice, features, stream.reserved(), hart);
  code.change_csr(Op::Csrrs, soc::CsrMstatus, Ra, isa::status::Fs | isa::status::Sum);
  stream.initialise_registers();
  stream.change_delegation();
  stream.change_address_space();
  if (dice.one_in(4)) stream.change_protection();
  stream.change_interrupts();
  stream.change_status();
  stream.change_mode();
  stream.write(instructions);

  code.constant(Ra, soc::ModeMachine);
  code.op(Op::Ecall);  // This one may get only as far as S-mode.
  code.op(Op::Ecall);
  write_ending(code, features.harts);
  if (code.here() > layout::code_of(hart + 1))
    throw std::length_error("the random program is too long");
  return code.finish();
}

}  // namespace

MemoryImage random_program(std::uint64_t seed, unsigned instructions_per_hart) {
  Dice dice(seed);
  const Features features{.harts = dice.pick({1U, 1U, 2U, 3U, 4U}),
                          .paging = !dice.one_in(3),
                          .timer = dice.one_in(2),
                          .delegation = !dice.one_in(3)};
  MemoryImage image;
  image.tohost = layout::Tohost;
  image.segments = {reset_code(features.harts), random_data(dice)};
  for (auto& table : random_page_tables(dice)) image.segments.push_back(std::move(table));
  for (unsigned hart = 0; hart < features.harts; ++hart) {
    image.segments.push_back(hart_code(dice, features, hart, instructions_per_hart));
  }
  return image;
}

PortableProgram portable_program(std::uint64_t seed, unsigned instructions) {
  enum : std::uint8_t { A0 = 10, A1, A2, A7 = 17 };
  constexpr Word WriteCall = 64;
  constexpr Word ExitCall = 93;
  Dice dice(seed);
  Assembler code(layout::code_of(0));
  const Assembler::Label stop = code.label();
  code.address(Ra, stop);
  code.csr(Op::Csrrw, Zero, soc::CsrMtvec, Ra);
  code.change_csr(Op::Csrrs, soc::CsrMstatus, Ra, isa::status::Fs);

  const Word entry = code.here();
  Stream stream(code, dice, {.portable = true});
  const Register log = stream.reserved().machine0;
  stream.initialise_registers();
  code.constant(log, layout::Data + layout::HotPages * layout::Page);
  stream.write(instructions);
  code.constant(A1, layout::Data);
  code.op(Op::Sub, A2, log, A1);
  code.constant(A0, 1);
  code.constant(A7, WriteCall);
  code.op(Op::Ecall);
  code.constant(A0, 0);
  code.constant(A7, ExitCall);
  code.op(Op::Ecall);

  code.align(4);
  code.place(stop);
  write_ending(code, 1);
  PortableProgram program{{}, entry};
  program.image.tohost = layout::Tohost;
  program.image.segments = {reset_code(1), code.finish(), random_data(dice)};
  return program;
}

}  // namespace sim::test
