#include "firmware/kernel/ending.h"

#include "firmware/boot/sbi.h"
#include "firmware/kernel/locks.h"

namespace kernel {
namespace {

[[noreturn]] void power_off(int status) {
  while (true) sbi::call(sbi::Reset, sbi::OnlyFunction, sbi::Shutdown, sbi::ExitStatus | status);
}

// The lock is kept for good, so that no other thread adds output or an ending of its own.
abi::Outcome& record_ending(abi::Ending ending, int code) {
  if (!memory_lock.is_mine()) memory_lock.lock();
  abi::Outcome& outcome = records().outcome;
  outcome.ending = ending;
  outcome.code = code;
  return outcome;
}

}  // namespace

void exit_process(int status) { power_off(record_ending(abi::Ending::Exited, status).code); }

void end_if_check_function(Address pc) {
  for (const Address function : records().process.check_functions) {
    if (function != pc) continue;
    record_ending(abi::Ending::CheckFired, 0).pc = pc;
    power_off(abi::CheckFiredStatus);
  }
}

[[gnu::used, gnu::noipa]] void fatal_signal(int signal, Address pc, Address address,
                                            abi::Ending ending) {
  abi::Outcome& outcome = record_ending(ending, signal);
  outcome.pc = pc;
  outcome.address = address;
  power_off(abi::signal_status(signal));
}

// Trusts no lock and no per-core state.
[[gnu::used, gnu::noipa]] void kernel_panic(const char* message, Address pc, Address address) {
  abi::Outcome& outcome = records().outcome;
  outcome.ending = abi::Ending::Panicked;
  outcome.pc = pc;
  outcome.address = address;
  for (char& letter : outcome.panic_message) {
    letter = *message++;
    if (letter == '\0') break;
  }
  power_off(abi::PanicStatus);
}

[[gnu::noinline, gnu::cold]] void fail_assertion(const char* condition) {
  kernel_panic(condition, reinterpret_cast<Address>(__builtin_return_address(0)), 0);
}

}  // namespace kernel
