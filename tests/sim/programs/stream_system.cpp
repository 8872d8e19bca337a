// Privileged patterns. In a mode that lacks the privilege they trap, and the handler skips them.
#include "sim/isa/decode.h"
#include "sim/isa/execute.h"
#include "tests/sim/programs/layout.h"
#include "tests/sim/programs/runtime.h"
#include "tests/sim/programs/stream.h"

namespace sim::test {

namespace status = isa::status;

void Stream::access_csr() {
  const Register rs1 = source();
  const Register rd = destination();
  if (dice_.one_in(2)) {  // Any value in these leaves the program running.
    const unsigned csr = dice_.pick(
        {soc::CsrMscratch,   soc::CsrSscratch,    soc::CsrMepc,          soc::CsrSepc,
         soc::CsrMcause,     soc::CsrScause,      soc::CsrMtval,         soc::CsrStval,
         soc::CsrMcounteren, soc::CsrScounteren,  soc::CsrMcountinhibit, soc::CsrMcycle,
         soc::CsrMinstret,   soc::CsrMisa,        soc::CsrMenvcfg,       soc::CsrSenvcfg,
         soc::CsrMip,        soc::CsrSip,         soc::CsrSie,           soc::CsrCycle,
         soc::CsrMhartid,    soc::CsrPmpcfg0 + 2, soc::CsrPmpaddr0 + 8,  soc::CsrMcycle + 3});
    code_.csr(dice_.op(Op::Csrrw, Op::Csrrci), rd, csr, rs1);
    return;
  }
  const unsigned group = dice_.pick(
      {0U, soc::CsrSstatus, soc::CsrSscratch, soc::CsrSatp, soc::CsrMstatus, soc::CsrMstatus,
       soc::CsrMcountinhibit, soc::CsrMscratch, soc::CsrPmpcfg0, soc::CsrPmpaddr0, soc::CsrMcycle,
       soc::CsrCycle, soc::CsrMvendorid, dice_.below(4096)});
  const unsigned csr = (group + dice_.below(dice_.pick({1, 4, 8, 80}))) % 4096;
  code_.csr(dice_.pick({Op::Csrrs, Op::Csrrc, Op::Csrrsi, Op::Csrrci}), rd, csr, Zero);
}

void Stream::change_status() {
  Word value = dice_.bits();
  if (!dice_.one_in(12)) value |= isa::bit(13);  // Most values of FS, but rarely Off.
  if (!dice_.one_in(8)) value |= status::Sum | status::Mie;
  if (!dice_.one_in(4)) value &= ~(status::Mprv | status::Tvm | status::Tw);
  if (features_.delegation) value &= ~status::Tsr;
  const Register bits = scratch();
  code_.constant(bits, value);
  code_.csr(Op::Csrrw, destination(), dice_.one_in(4) ? soc::CsrSstatus : soc::CsrMstatus, bits);
}

void Stream::change_delegation() {
  if (!features_.delegation) return;
  // A call from S-mode is the way back to M-mode.
  code_.change_csr(Op::Csrrw, soc::CsrMedeleg, scratch(),
                   dice_.below(1 << 16) & ~isa::cause_bit(soc::CauseSupervisorCall));
  code_.change_csr(Op::Csrrw, soc::CsrMideleg, scratch(), dice_.below(1 << 12));
}

void Stream::change_interrupts() {
  const Word timer =
      features_.timer ? isa::cause_bit(soc::CauseMachineTimer) : 0;  // Ends each WFI.
  code_.change_csr(Op::Csrrw, soc::CsrMie, scratch(), dice_.below(1 << 12) | timer);
  code_.change_csr(Op::Csrrs, dice_.pick({soc::CsrMip, soc::CsrSip}), scratch(),
                   dice_.below(1 << 12));
}

void Stream::change_protection() {
  // The first entry only bounds the second, and the last lets everything else through.
  constexpr Word Variable = 0x00ff'ffff'ffff'ff00;
  constexpr Word Locks = 0x8080'8080'8080'8080;
  constexpr Word Rights = 0x0303'0303'0303'0303;
  code_.change_csr(Op::Csrrw, soc::CsrPmpaddr0 + dice_.below(isa::pmp::Entries - 1), scratch(),
                   random_pmp_address(dice_));
  Word configs = dice_.bits() | (dice_.one_in(2) ? Rights : 0);
  configs &= ~Locks | (dice_.one_in(8) ? dice_.bits() & dice_.bits() : 0);
  code_.change_csr(Op::Csrrw, soc::CsrPmpcfg0, scratch(),
                   isa::merge(OpenPmpConfigs, configs, Variable));
  code_.op(Op::SfenceVma);
}

void Stream::change_address_space() {
  if (!features_.paging) return;
  const Word mode = dice_.one_in(6) ? dice_.pick<Word>({0, 1, 9}) : 8;
  const Word asid = dice_.below(1 << 16);
  code_.change_csr(Op::Csrrw, soc::CsrSatp, scratch(),
                   mode << 60 | asid << 44 | layout::RootTable >> isa::PageBits);
  if (dice_.one_in(2)) code_.op(Op::SfenceVma);
}

// Often with no fence, and never with one on the other harts, so TLBs go stale.
void Stream::change_page_table() {
  if (!features_.paging) return;
  const PageTableEdit edit = random_page_table_edit(dice_);
  const Register place = scratch();
  const Register entry = scratch(place);
  code_.constant(place, edit.place);
  code_.constant(entry, edit.entry);
  code_.store(Op::Sd, entry, place);
  if (!dice_.one_in(3)) code_.op(Op::SfenceVma, Zero, dice_.one_in(2) ? Zero : reserved_.window);
}

void Stream::change_mode() {
  if (!may_write(Ra)) return;
  code_.constant(Ra, dice_.pick({soc::ModeUser, soc::ModeSupervisor, soc::ModeMachine}));
  code_.op(Op::Ecall);
}

void Stream::return_from_trap() {
  const bool machine = dice_.one_in(2);
  const Assembler::Label next = code_.label();
  const Register address = scratch();
  code_.address(address, next);
  code_.csr(Op::Csrrw, Zero, machine ? soc::CsrMepc : soc::CsrSepc, address);
  code_.op(machine ? Op::Mret : Op::Sret);
  code_.place(next);
}

void Stream::provoke_trap() {
  if (dice_.one_in(4)) {
    code_.op(Op::Ebreak);
  } else if (dice_.one_in(3)) {
    code_.raw(
        dice_.pick_from(compressed_forms(dice_.pick({Op::Ebreak, Op::Illegal, Op::Illegal}))).bits,
        2);
    compressed_arithmetic();
  } else {
    // A bit or two away from a real instruction, which is where decoders go wrong.
    Word bits = 0;
    do {
      const isa::Encoding& near = isa::encoding_of(dice_.op(Op::Add, Op::Wfi));
      bits = isa::merge(dice_.bits(), near.match, near.mask) ^ isa::bit(dice_.range(2, 31));
      if (dice_.one_in(2)) bits ^= isa::bit(dice_.range(2, 31));
    } while (isa::decode(bits).op != Op::Illegal);
    code_.raw(bits, 4);
  }
}

void Stream::wild_access() {
  const Word end_of_dram = Word{soc::DramBase} + soc::DramBytes;
  const Word region =
      dice_.pick<Word>({0, soc::HubBase + 8, end_of_dram, soc::UndoLogBase,
                        soc::RomBase + soc::RomBytes, layout::Data | isa::bit(dice_.range(33, 63)),
                        layout::Data + layout::DataBytes + 16, isa::bit(38)});
  const Register base = scratch();
  code_.constant(base, region);
  if (dice_.one_in(6)) {
    code_.op(dice_.op(Op::Lr, Op::Amomaxu), destination(), base, Zero);
  } else {
    access(dice_.op(Op::Lb, Op::Fsd), base, may_misalign(1) ? dice_.range(-8, 8) : -8);
  }
}

// The handler, or else the straddling code, comes back through ra.
void Stream::wild_jump() {
  if (!may_write(Ra)) return;
  const Word straddle =
      layout::Straddles + (2 * dice_.below(layout::StraddlePairs) + 1) * layout::Page - 2;
  const Register target = scratch();
  code_.constant(target, !dice_.one_in(3) ? straddle
                                          : dice_.pick<Word>({0, soc::UartBase, soc::HubBase,
                                                              isa::bit(dice_.range(33, 63))}));
  code_.immediate(Op::Jalr, Ra, target, 0);
}

void Stream::access_device() {
  constexpr Word UartScratch = soc::UartBase + 7;
  const Register base = scratch();
  switch (dice_.below(5)) {
    case 0:
      code_.constant(base, ClintSoftware + Word{4} * dice_.below(features_.harts));
      code_.store(Op::Sw, source(), base);
      break;
    case 1:
      code_.constant(base, UartScratch);
      access(dice_.pick({Op::Sb, Op::Lb, Op::Lbu, Op::Lh, Op::Sw}), base, 0);
      break;
    case 2:
      code_.constant(base, soc::RomBase);
      access(dice_.op(Op::Lb, Op::Fsd), base, dice_.below(16));
      break;
    case 3:
      code_.constant(base, ClintTime);
      code_.op(dice_.op(Op::Lr, Op::Amomaxu), destination(), base, Zero);
      break;
    default:
      code_.constant(base, ClintTime);
      access(dice_.op(Op::Lb, Op::Fld), base, dice_.pick({0, 0, 4}));
  }
}

void Stream::wait() {
  if (features_.timer) code_.op(Op::Wfi);
}

}  // namespace sim::test
