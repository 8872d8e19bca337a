// Per-core state, and what one core asks of the others.
#pragma once

#include <atomic>
#include <utility>

#include "firmware/boot/csr.h"
#include "firmware/kernel/base.h"

namespace kernel {

struct Thread;

using CoreMask = std::uint64_t;
static_assert(soc::Cores <= 64);
inline constexpr CoreMask AllCores = ~CoreMask{0} >> (64 - soc::Cores);

struct alignas(soc::LineBytes) Core {
  CoreMask bit;
  Thread* current = nullptr;  // Whose registers the core holds.
  Thread* fp_owner = nullptr;
  Ticks timer = Never;      // What the CLINT is set to.
  Ticks slice_end = Never;  // Never while no thread waits for a core.
  std::uint64_t tlb_generation = 0;
  CoreMask to_interrupt = 0;  // Gathered under locks, and sent after them.

  // Other cores write this, under the scheduler lock.
  alignas(soc::LineBytes) std::atomic<Thread*> assigned = nullptr;
};

inline Core& this_core() {
  Core* core;
  asm("mv %0, tp" : "=r"(core));
  return *core;
}
Core& core_at(unsigned id);
inline Ticks now() { return csr::read<soc::CsrTime>(); }

// The cores that have a thread. It changes under the scheduler lock.
extern std::atomic<CoreMask> busy_cores;

void set_up_this_core();
// Starts the cores that have not run yet.
void interrupt_cores(CoreMask targets);
inline void send_gathered_interrupts() {
  Core& core = this_core();
  if (core.to_interrupt != 0) interrupt_cores(std::exchange(core.to_interrupt, 0) & ~core.bit);
}
// Clears an interrupt from another core. Returns whether the timer's is pending, which only
// set_timer() clears.
bool acknowledge_interrupts();
void set_timer(Ticks deadline);
// Only if that is earlier.
void set_timer_by(Ticks deadline);

// Returns once no core can use a translation from before the call. Idle cores sleep on, and make
// up for it through catch_up_on_shootdowns() before they run a thread.
void shoot_down_tlbs();
void catch_up_on_shootdowns();
void flush_instruction_caches();

}  // namespace kernel
