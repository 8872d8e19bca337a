// What entry.S calls. Each function that returns names the thread to run next.
// The inlining hints keep rare work, and the registers that it needs, off the common path.
#include "firmware/kernel/descriptors.h"
#include "firmware/kernel/ending.h"
#include "firmware/kernel/mapping_calls.h"
#include "firmware/kernel/paging.h"
#include "firmware/kernel/signals.h"
#include "firmware/kernel/system_calls.h"
#include "firmware/kernel/threads.h"
#include "firmware/kernel/waiting.h"

namespace kernel {
namespace {

void handle_page_fault(std::uint64_t access) {
  const Address address = csr::read<soc::CsrStval>();
  const Fault fault = [&] {
    const Holding holding(memory_lock);
    return resolve_fault(address, access);
  }();
  if (fault == Fault::BeyondFile) {
    force_signal(SIGBUS, BUS_ADRERR, address);
  } else if (fault != Fault::Resolved) {
    force_signal(SIGSEGV, fault == Fault::Unmapped ? SEGV_MAPERR : SEGV_ACCERR, address);
  }
}

[[gnu::noinline]] void handle_interrupt() {
  const Holding holding(scheduler_lock);
  if (acknowledge_interrupts()) expire_timers();
  consider_preemption();
}

[[gnu::noinline]] void handle_exception(std::uint64_t cause, Address pc) {
  switch (cause) {
    case soc::CauseFetchPage:
      return handle_page_fault(pte::Execute);
    case soc::CauseLoadPage:
      return handle_page_fault(pte::Read);
    case soc::CauseStorePage:
      return handle_page_fault(pte::Write);
    case soc::CauseIllegalInstruction:
      return force_signal(SIGILL, ILL_ILLOPC, pc);
    case soc::CauseBreakpoint:
      end_if_check_function(pc);
      return force_signal(SIGTRAP, TRAP_BRKPT, pc);
    case soc::CauseLoadMisaligned:
    case soc::CauseStoreMisaligned:
      return force_signal(SIGBUS, BUS_ADRALN, csr::read<soc::CsrStval>());
    case soc::CauseFetchAccess:
    case soc::CauseLoadAccess:
    case soc::CauseStoreAccess:
      return force_signal(SIGSEGV, SEGV_ACCERR, csr::read<soc::CsrStval>());
    default:
      kernel_panic("trap with an unknown cause", pc, cause);
  }
}

[[gnu::always_inline]] inline Thread& prepare_return() {
  Thread* const current = this_core().current;
  Thread& thread = current != nullptr ? *current : take_next_thread();
  // A system call's slices are one step to the program, so no handler runs between them.
  if ((deliverable_signals(thread) != 0 || thread.restores_blocked) && thread.return_pc == 0) {
    deliver_signals();
  }
  send_gathered_interrupts();
  return thread;
}

}  // namespace

extern "C" {

[[gnu::used]] Thread& kernel_main(unsigned core_id) {
  set_up_this_core();
  if (core_id == 0) {
    const abi::Process& process = records().process;
    set_up_address_space(process);
    set_up_descriptors();
    const Holding holding(scheduler_lock);
    start_first_thread(process);
  }
  return prepare_return();
}

[[gnu::used]] Thread& handle_trap(Thread& thread) {
  KERNEL_ASSERT(this_core().current == &thread);
  const std::uint64_t cause = csr::read<soc::CsrScause>();
  if (cause == soc::CauseUserCall) {
    serve_system_call(thread);
  } else if (cause == csr::interrupt_cause(soc::CauseSupervisorSoftware) ||
             cause == csr::interrupt_cause(soc::CauseSupervisorTimer)) {
    handle_interrupt();
  } else {
    handle_exception(cause, thread.registers[Pc]);
  }
  return prepare_return();
}

[[gnu::used, noreturn]] void handle_trap_in_kernel() {
  kernel_panic("trap inside the kernel", csr::read<soc::CsrSepc>(), csr::read<soc::CsrStval>());
}

}  // extern "C"
}  // namespace kernel
