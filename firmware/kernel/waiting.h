// Threads that wait: on a futex, until a deadline, or for a signal. All under the scheduler lock.
#pragma once

#include "firmware/kernel/scheduler.h"

namespace kernel {

struct WaitFor {
  Ticks deadline = Never;
  Result at_deadline = 0;
  Address futex = 0;
  std::uint32_t futex_bits = 0;
  SignalSet signals = 0;  // Blocked ones that end the wait too, by repeating the call.
  Address time_left = 0;
};

// Takes the current thread off its core. The system call must return what this returns.
[[nodiscard]] Result wait(const WaitFor& reason);
void end_wait(Thread& thread, Result result);
// The thread makes its system call again.
void repeat_wait(Thread& thread);

// Wakes up to `wakes` waiters that share one of `bits`, then moves up to `moves` to `target`.
Result wake_futex(Address futex, int wakes, std::uint32_t bits = UINT32_MAX, int moves = 0,
                  Address target = 0);

// SIGALRM's timer.
struct Alarm {
  Ticks deadline = Never;
  Ticks period = 0;
};
Alarm exchange_alarm(Alarm next);

// Ends the waits whose time has come, and sets this core's timer anew.
void expire_timers();

}  // namespace kernel
