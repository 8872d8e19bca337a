// The kernel computes with no FP register, so they change hands only when threads do. They are
// always enabled: handing them over through a trap would look like a fault to the detectors.
#pragma once

#include "firmware/kernel/thread.h"

namespace kernel {

extern "C" void save_fp_registers(FpRegisters& to);
extern "C" void load_fp_registers(const FpRegisters& from);

// Values of sstatus.FS. Dirty is both bits.
inline constexpr std::uint64_t FpInitial = 1 << 13;
inline constexpr std::uint64_t FpClean = 2 << 13;

// Brings `thread.fp` up to date.
inline void save_fp(Thread& thread) {
  if ((csr::read<soc::CsrSstatus>() & FpInitial) == 0) return;
  save_fp_registers(thread.fp);
  csr::clear<soc::CsrSstatus>(FpInitial);
}

inline void load_fp(Thread& thread) {
  Core& core = this_core();
  csr::set<soc::CsrSstatus>(FpClean);
  load_fp_registers(thread.fp);
  csr::clear<soc::CsrSstatus>(FpInitial);
  core.fp_owner = &thread;
  thread.fp_core = &core;
}

inline bool core_holds_fp_of(const Thread& thread) {
  return this_core().fp_owner == &thread && thread.fp_core == &this_core();
}

}  // namespace kernel
