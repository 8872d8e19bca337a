// The control and status registers: which exist, who may use them, and what they keep of a write.
#pragma once

#include <optional>

#include "sim/isa/floating.h"
#include "sim/isa/instruction.h"
#include "sim/isa/platform.h"
#include "sim/isa/translation.h"

namespace sim::isa {

// Most CSRs are some bits of one state word. One that reads zero is no bits of x0.
struct CsrView {
  unsigned word = 0;
  Word visible = 0;
  Word writable = 0;
  unsigned shift = 0;
};

constexpr bool reads_zero(unsigned csr) {
  constexpr unsigned PmpRegisters = 64;
  constexpr unsigned FirstEventCounter = 3;
  constexpr unsigned EventCounters = 29;
  return csr == soc::CsrSenvcfg || csr == soc::CsrMenvcfg || within(csr, soc::CsrMvendorid, 5) ||
         (within(csr, soc::CsrPmpcfg0, PmpRegisters / 4) && csr % 2 == 0) ||
         within(csr, soc::CsrPmpaddr0, PmpRegisters) ||
         within(csr, soc::CsrMcycle + FirstEventCounter, EventCounters) ||
         within(csr, soc::CsrMcountinhibit + FirstEventCounter, EventCounters);
}

constexpr std::optional<CsrView> view_of(const Hart& hart, unsigned csr) {
  constexpr Word All = ~Word{0};
  constexpr Word Frm = Word{7} << FrmShift;
  const Word delegated = hart[soc::StateMideleg];
  // clang-format off
  switch (csr) {
    case soc::CsrFflags:     return {{soc::StateFcsr, FflagsMask, FflagsMask}};
    case soc::CsrFrm:        return {{soc::StateFcsr, Frm, Frm, FrmShift}};
    case soc::CsrFcsr:       return {{soc::StateFcsr, All, Frm | FflagsMask}};
    case soc::CsrSstatus:
      return {{soc::StateMstatus, soc::SstatusVisible, soc::SstatusVisible & soc::MstatusWritable}};
    case soc::CsrSie:        return {{soc::StateMie, delegated, delegated}};
    case soc::CsrStvec:      return {{soc::StateStvec, All, soc::TvecWritable}};
    case soc::CsrScounteren: return {{soc::StateScounteren, All, soc::CounterenWritable}};
    case soc::CsrSscratch:   return {{soc::StateSscratch, All, All}};
    case soc::CsrSepc:       return {{soc::StateSepc, All, soc::EpcWritable}};
    case soc::CsrScause:     return {{soc::StateScause, All, soc::CauseWritable}};
    case soc::CsrStval:      return {{soc::StateStval, All, All}};
    case soc::CsrSip:        return {{soc::StateMip, delegated, delegated & soc::SipWritable}};
    case soc::CsrSatp:       return {{soc::StateSatp, All, soc::SatpWritable}};
    case soc::CsrMstatus:    return {{soc::StateMstatus, All, soc::MstatusWritable}};
    case soc::CsrMedeleg:    return {{soc::StateMedeleg, All, soc::MedelegWritable}};
    case soc::CsrMideleg:    return {{soc::StateMideleg, All, soc::MidelegWritable}};
    case soc::CsrMie:        return {{soc::StateMie, All, soc::MieWritable}};
    case soc::CsrMtvec:      return {{soc::StateMtvec, All, soc::TvecWritable}};
    case soc::CsrMcounteren: return {{soc::StateMcounteren, All, soc::CounterenWritable}};
    case soc::CsrMcountinhibit: return {{soc::StateMcountinhibit, All, soc::CountinhibitWritable}};
    case soc::CsrMscratch:   return {{soc::StateMscratch, All, All}};
    case soc::CsrMepc:       return {{soc::StateMepc, All, soc::EpcWritable}};
    case soc::CsrMcause:     return {{soc::StateMcause, All, soc::CauseWritable}};
    case soc::CsrMtval:      return {{soc::StateMtval, All, All}};
    case soc::CsrMip:        return {{soc::StateMip, All, soc::MipWritable}};
    case soc::CsrPmpcfg0:    return {{soc::StatePmpcfg0, All}};
    case soc::CsrMcycle:   case soc::CsrCycle:   return {{soc::StateMcycle, All, All}};
    case soc::CsrMinstret: case soc::CsrInstret: return {{soc::StateMinstret, All, All}};
    case soc::CsrMisa: case soc::CsrTime: case soc::CsrMhartid: return {{0, All}};
    default: break;
  }
  // clang-format on
  if (within(csr, soc::CsrPmpaddr0, pmp::Entries)) return {{0, All}};
  if (reads_zero(csr)) return CsrView{};
  return std::nullopt;
}

constexpr bool is_user_counter(unsigned csr) { return within(csr, soc::CsrCycle, 3); }

// True of the CSRs whose value a hart cannot compute alone.
constexpr bool is_input(unsigned csr) {
  return is_user_counter(csr) || csr == soc::CsrMcycle || csr == soc::CsrMinstret ||
         csr == soc::CsrMhartid || csr == soc::CsrMip || csr == soc::CsrSip;
}

// `trap_bit` is TVM, TW or TSR.
constexpr bool may_supervise(const Hart& hart, Word trap_bit) {
  return hart.mode() == soc::ModeMachine ||
         (hart.mode() == soc::ModeSupervisor && !hart.has_status(trap_bit));
}

constexpr bool may_access(const Hart& hart, unsigned csr, bool writes) {
  if (hart.mode() < field(csr, 9, 8) || (writes && field(csr, 11, 10) == 3)) return false;
  if (csr <= soc::CsrFcsr) return hart.has_status(status::Fs);
  if (csr == soc::CsrSatp) return may_supervise(hart, status::Tvm);
  if (!is_user_counter(csr) || hart.mode() == soc::ModeMachine) return true;
  Word enabled = hart[soc::StateMcounteren];
  if (hart.mode() == soc::ModeUser) enabled &= hart[soc::StateScounteren];
  return (enabled & bit(csr - soc::CsrCycle)) != 0;
}

// Whoever runs the hart calls this for every instruction, after it.
constexpr void advance_counters(Hart& hart, Word cycles, Word retired) {
  if ((hart[soc::StateMcountinhibit] & bit(0)) == 0) hart[soc::StateMcycle] += cycles;
  if ((hart[soc::StateMcountinhibit] & bit(2)) == 0) hart[soc::StateMinstret] += retired;
}

// The word of a CSR, before its view masks it and before the platform adds to it.
constexpr Word own_word(const Hart& hart, unsigned csr, const CsrView& view) {
  if (view.word == soc::StateMstatus) return hart.state_word(view.word);
  if (within(csr, soc::CsrPmpaddr0, pmp::Entries))
    return pmp::read_address(hart, csr - soc::CsrPmpaddr0);
  return csr == soc::CsrMisa ? soc::MisaValue : hart[view.word];
}

constexpr void write_csr(Hart& hart, unsigned csr, const CsrView& view, Word value) {
  if (csr == soc::CsrPmpcfg0) pmp::write_configs(hart, value);
  if (within(csr, soc::CsrPmpaddr0, pmp::Entries))
    pmp::write_address(hart, csr - soc::CsrPmpaddr0, value);
  if (csr == soc::CsrSatp && field(value, 62, 60) != 0) return;
  Word writable = view.writable;
  if (view.word == soc::StateMstatus &&
      (value & status::Mpp) >> status::MppShift == soc::ModeDiagnosis) {
    writable &= ~status::Mpp;
  }
  hart[view.word] = merge(hart[view.word], value << view.shift, writable);
  if (view.word == soc::StateFcsr) hart.mark_fp_dirty();
  // The instruction that writes a counter does not also count in it.
  if (csr == soc::CsrMcycle) advance_counters(hart, ~Word{0}, 0);
  if (csr == soc::CsrMinstret) advance_counters(hart, 0, ~Word{0});
}

constexpr bool affects_translation(unsigned csr) {
  return csr == soc::CsrSatp || csr == soc::CsrPmpcfg0 ||
         within(csr, soc::CsrPmpaddr0, pmp::Entries);
}

// False if the instruction is illegal.
template <Platform P>
constexpr bool execute_csr_access(Hart& hart, P& platform, const Instruction& in) {
  const unsigned csr = in.bits(11, 0);
  const bool replaces = in.op == Op::Csrrw || in.op == Op::Csrrwi;
  const bool sets = in.op == Op::Csrrs || in.op == Op::Csrrsi;
  const bool writes = replaces || in.rs1 != 0;
  const std::optional<CsrView> view = view_of(hart, csr);
  if (!view || !may_access(hart, csr, writes)) return false;

  const Word operand = in.op >= Op::Csrrwi ? in.rs1 : hart[in.rs1];
  const Word own = own_word(hart, csr, *view);
  const Word word = is_input(csr) ? platform.read_input(csr, own) : own;
  const Word old_value = (word & view->visible) >> view->shift;
  if (writes) {
    // An interrupt line shows in mip, but is never written back into it.
    const Word base = view->word == soc::StateMip ? own : old_value;
    const Word changed = sets ? base | operand : base & ~operand;
    write_csr(hart, csr, *view, replaces ? operand : changed);
    if (affects_translation(csr)) platform.fence_translations();
  }
  hart[in.rd] = old_value;
  return true;
}

}  // namespace sim::isa
