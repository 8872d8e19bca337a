// Sending signals, and running their handlers. Signals do not queue, and none stops the process.
#pragma once

#include "firmware/kernel/thread.h"

namespace kernel {

inline constexpr int LastSignal = 64;
constexpr SignalSet signal_bit(int signal) { return SignalSet{1} << (signal - 1); }
inline constexpr SignalSet Blockable = ~(signal_bit(SIGKILL) | signal_bit(SIGSTOP));

struct SignalAction {  // As Linux has it, which is not glibc's struct sigaction.
  static constexpr Address Default = 0;
  static constexpr Address Ignore = 1;

  Address handler;
  std::uint64_t flags;
  SignalSet blocked;
};

inline constinit std::atomic<SignalSet> process_pending;

// Needs no lock, since whoever adds a signal later interrupts the thread's core.
inline SignalSet pending_signals(const Thread& thread) {
  return thread.pending.load(std::memory_order_relaxed) |
         process_pending.load(std::memory_order_relaxed);
}
inline SignalSet deliverable_signals(const Thread& thread) {
  return pending_signals(thread) & ~thread.blocked;
}

// These need the scheduler lock.
SignalAction& signal_action(int signal);
bool is_ignored(int signal);
void signal_thread(Thread& thread, int signal);
void signal_process(int signal);
// Gets a thread to act on its deliverable signals, wherever it is.
void notify_of_signals(Thread& thread);
// Finds takers for the process's pending signals, after a thread has blocked them or gone.
void pass_on_process_signals();
// Removes the lowest of `signals`, which are pending.
siginfo_t take_signal(Thread& thread, SignalSet signals);

// These are for the current thread, and take the lock.
void deliver_signals();
// For a fault. It is fatal if blocked or ignored.
void force_signal(int signal, int code, Address address);
Result sys_rt_sigreturn();

stack_t describe_alternate_stack(const Thread& thread);

}  // namespace kernel
