#include "tests/sim/programs/runtime.h"

#include "sim/isa/protection.h"
#include "sim/isa/trap.h"
#include "tests/sim/programs/layout.h"

namespace sim::test {
namespace {

using Label = Assembler::Label;
namespace status = isa::status;

// S-mode's trap CSRs have M-mode's numbers with another mode in them.
constexpr unsigned csr_of(unsigned mode, unsigned machine_csr) {
  return (machine_csr & ~0x300U) | mode << 8;
}

void sleep_for_ever(Assembler& code) {
  code.csr(Op::Csrrw, Zero, soc::CsrMie, Zero);
  const Label again = code.label_here();
  code.op(Op::Wfi);
  code.jump(again);
}

// Handlers use two registers of their own and no memory, so that no setting can make them fault.
class Handler {
 public:
  Handler(Assembler& code, unsigned mode, Register first, Register second)
      : code_(code), mode_(mode), first_(first), second_(second) {}

  // Gives the vector table. Exceptions resume four bytes on, and a call also changes the mode.
  template <class Acknowledge>
  Word write(Acknowledge acknowledge_interrupts) {
    const Label entry = code_.label();
    const Label interrupt = code_.label();
    const Label fetch_fault = code_.label();
    const Label skip = code_.label();
    code_.align(4);
    const Word vectors = code_.here();
    for (unsigned code = 0; code <= isa::code_of(soc::CauseMachineExternal); ++code)
      code_.jump(entry);

    code_.place(entry);
    code_.read_csr(first_, csr(soc::CsrMtval));
    code_.read_csr(first_, csr(soc::CsrMcause));
    code_.branch(Op::Blt, first_, Zero, interrupt);
    for (const unsigned cause : {soc::CauseFetchAccess, soc::CauseFetchPage}) {
      code_.constant(second_, cause);
      code_.branch(Op::Beq, first_, second_, fetch_fault);
    }
    code_.immediate(Op::Andi, first_, first_, ~3);
    code_.constant(second_, soc::CauseUserCall);
    code_.branch(Op::Bne, first_, second_, skip);
    change_mode();
    code_.place(skip);
    code_.read_csr(first_, csr(soc::CsrMepc));
    code_.immediate(Op::Addi, first_, first_, 4);
    resume_at(first_);

    code_.place(fetch_fault);
    recover_from_fetch_fault();

    code_.place(interrupt);
    acknowledge_interrupts();
    leave();
    return vectors;
  }

 private:
  [[nodiscard]] unsigned csr(unsigned machine_csr) const { return csr_of(mode_, machine_csr); }
  void leave() { code_.op(mode_ == soc::ModeMachine ? Op::Mret : Op::Sret); }
  void resume_at(Register address) {
    code_.csr(Op::Csrrw, Zero, csr(soc::CsrMepc), address);
    leave();
  }

  // M-mode grants the mode in ra, and S-mode its own.
  void change_mode() {
    if (mode_ == soc::ModeSupervisor) {
      code_.change_csr(Op::Csrrs, soc::CsrSstatus, first_, status::Spp);
      return;
    }
    code_.change_csr(Op::Csrrc, soc::CsrMstatus, first_, status::Mpp);
    code_.immediate(Op::Slli, first_, Ra, status::MppShift);
    code_.csr(Op::Csrrs, Zero, soc::CsrMstatus, first_);
  }

  // In DRAM, the code is at the alias of another mode. Anywhere else, it was a wild call.
  void recover_from_fetch_fault() {
    const Label wild = code_.label();
    code_.read_csr(first_, csr(soc::CsrMepc));
    code_.immediate(Op::Addiw, second_, first_, 0);
    code_.branch(Op::Bge, second_, Zero, wild);
    code_.constant(second_, isa::bit(layout::UserAliasBit));
    code_.op(Op::Xor, first_, first_, second_);
    resume_at(first_);
    code_.place(wild);
    resume_at(Ra);
  }

  Assembler& code_;
  unsigned mode_;
  Register first_;
  Register second_;
};

}  // namespace

MemoryImage::Segment reset_code(unsigned harts) {
  constexpr Register Hart = 5;
  constexpr Register Value = 6;
  Assembler code(soc::DramBase);
  const Label unused = code.label();
  code.read_csr(Hart, soc::CsrMhartid);
  code.constant(Value, harts);
  code.branch(Op::Bgeu, Hart, Value, unused);
  code.constant(Value, layout::CodeBytesPerHart);
  code.op(Op::Mul, Hart, Hart, Value);
  code.constant(Value, layout::code_of(0));
  code.op(Op::Add, Value, Value, Hart);
  code.immediate(Op::Jalr, Zero, Value, 0);
  code.place(unused);
  sleep_for_ever(code);
  return code.finish();
}

void write_ending(Assembler& code, unsigned harts) {
  constexpr Register Address = 8;
  constexpr Register One = 9;
  constexpr Register Earlier = 10;
  const Label sleep = code.label();
  code.change_csr(Op::Csrrc, soc::CsrMstatus, Address, status::Mprv | status::Mie);
  code.constant(Address, layout::HartsFinished);
  code.constant(One, 1);
  code.op(Op::Amoadd, Earlier, Address, One);
  code.constant(Address, harts - 1);
  code.branch(Op::Bne, Earlier, Address, sleep);
  code.constant(Address, layout::Tohost);
  code.store(Op::Sd, One, Address);
  code.place(sleep);
  sleep_for_ever(code);
}

Word random_pmp_address(Dice& dice) {
  const Word page = layout::DataLeaves + dice.below(2 + layout::HotPages) * layout::Page;
  const Word in_page = dice.below(isa::pmp::Grain);
  // A run of ones makes a larger power of two, which must not reach the other tables.
  return page / 4 | (page < layout::Data ? in_page / 2 : in_page);
}

void write_trap_setup(Assembler& code, Dice& dice, const Features& features,
                      const Reserved& reserved, unsigned hart) {
  const Register first = reserved.machine0;
  const Register second = reserved.machine1;
  const Signed period = dice.range(40, 400);
  const auto restart_timer = [&] {
    code.read_csr(first, soc::CsrTime);
    code.immediate(Op::Addi, first, first, period);
    if (!features.timer) code.constant(first, ~Word{0});
    code.constant(second, ClintCompare + Word{8} * hart);
    code.store(Op::Sd, first, second);
  };

  const Label setup = code.label();
  code.jump(setup);
  const Word machine = Handler(code, soc::ModeMachine, first, second).write([&] {
    code.change_csr(Op::Csrrc, soc::CsrMstatus, first, status::Mprv);
    code.csr(Op::Csrrw, first, soc::CsrMip, Zero);
    code.constant(first, ClintSoftware + Word{4} * hart);
    code.store(Op::Sw, Zero, first);
    restart_timer();
  });
  const Word supervisor =
      Handler(code, soc::ModeSupervisor, reserved.supervisor0, reserved.supervisor1).write([&] {
        code.csr(Op::Csrrw, reserved.supervisor0, soc::CsrSie, Zero);
      });

  code.place(setup);
  code.change_csr(Op::Csrrw, soc::CsrMtvec, first, machine | dice.below(4));
  code.change_csr(Op::Csrrw, soc::CsrStvec, first, supervisor | dice.below(4));
  for (unsigned entry = 0; entry < isa::pmp::Entries; ++entry) {
    const bool last = entry == isa::pmp::Entries - 1;
    code.change_csr(Op::Csrrw, soc::CsrPmpaddr0 + entry, first,
                    last ? ~Word{0} : random_pmp_address(dice));
  }
  code.change_csr(Op::Csrrw, soc::CsrPmpcfg0, first, OpenPmpConfigs);
  restart_timer();
}

}  // namespace sim::test
