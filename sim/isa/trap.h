// Taking traps and returning from them.
#pragma once

#include <array>

#include "sim/isa/hart.h"

namespace sim::isa {

// The registers and the fields of mstatus with which one mode takes traps.
struct TrapLevel {
  unsigned mode, tvec, epc, cause, tval;
  Word enable, previous_enable, previous_mode;
  unsigned previous_mode_shift;
};
inline constexpr TrapLevel MachineLevel{soc::ModeMachine, soc::StateMtvec, soc::StateMepc,
                                        soc::StateMcause, soc::StateMtval, status::Mie,
                                        status::Mpie,     status::Mpp,     status::MppShift};
inline constexpr TrapLevel SupervisorLevel{soc::ModeSupervisor, soc::StateStvec, soc::StateSepc,
                                           soc::StateScause,    soc::StateStval, status::Sie,
                                           status::Spie,        status::Spp,     8};

constexpr bool is_interrupt(unsigned cause) { return (cause & InterruptFlag) != 0; }
constexpr unsigned code_of(unsigned cause) { return cause & ~InterruptFlag; }
// An interrupt's bit in mip, mie and mideleg, or an exception's in medeleg.
constexpr Word cause_bit(unsigned cause) { return bit(code_of(cause)); }

constexpr void take_trap(Hart& hart, Outcome trap) {
  const bool interrupt = is_interrupt(trap.cause);
  const Word delegated = hart[interrupt ? soc::StateMideleg : soc::StateMedeleg];
  const bool to_supervisor =
      hart.mode() != soc::ModeMachine && (delegated & cause_bit(trap.cause)) != 0;
  const TrapLevel& level = to_supervisor ? SupervisorLevel : MachineLevel;

  const Word saved = (hart.has_status(level.enable) ? level.previous_enable : 0) |
                     hart.mode() << level.previous_mode_shift;
  hart[soc::StateMstatus] = merge(hart[soc::StateMstatus], saved,
                                  level.enable | level.previous_enable | level.previous_mode);
  hart[level.epc] = hart.pc;
  hart[level.cause] = (interrupt ? bit(63) : 0) | code_of(trap.cause);
  hart[level.tval] = trap.value;
  hart[soc::StateMode] = level.mode;
  hart.reservation = 0;
  const bool vectored = interrupt && (hart[level.tvec] & 1) != 0;
  hart.pc = (hart[level.tvec] & ~Word{3}) + (vectored ? 4 * code_of(trap.cause) : 0);
}

// Gives the next pc.
constexpr Word return_from_trap(Hart& hart, const TrapLevel& level) {
  Word& mstatus = hart[soc::StateMstatus];
  hart[soc::StateMode] = (mstatus & level.previous_mode) >> level.previous_mode_shift;
  const Word restored =
      (hart.has_status(level.previous_enable) ? level.enable : 0) | level.previous_enable;
  mstatus = merge(mstatus, restored, level.enable | level.previous_enable | level.previous_mode);
  if (hart.mode() != soc::ModeMachine) mstatus &= ~status::Mprv;
  hart.reservation = 0;
  return hart[level.epc];
}

// The cause of the interrupt that the hart takes while mip shows `pending`, or zero.
constexpr unsigned interrupt_to_take(const Hart& hart, Word pending) {
  constexpr std::array ByPriority{soc::CauseMachineExternal,    soc::CauseMachineSoftware,
                                  soc::CauseMachineTimer,       soc::CauseSupervisorExternal,
                                  soc::CauseSupervisorSoftware, soc::CauseSupervisorTimer};
  pending &= hart[soc::StateMie];
  if (pending == 0) return 0;
  const auto accepts = [&hart](const TrapLevel& level) {
    return hart.mode() < level.mode || (hart.mode() == level.mode && hart.has_status(level.enable));
  };
  Word ready = accepts(MachineLevel) ? pending & ~hart[soc::StateMideleg] : 0;
  if (ready == 0 && accepts(SupervisorLevel)) ready = pending & hart[soc::StateMideleg];
  for (const unsigned cause : ByPriority) {
    if ((ready & cause_bit(cause)) != 0) return cause;
  }
  return 0;
}

}  // namespace sim::isa
