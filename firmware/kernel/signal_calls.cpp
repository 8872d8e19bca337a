#include "firmware/kernel/signal_calls.h"

#include <cerrno>

#include "firmware/kernel/paging.h"
#include "firmware/kernel/signals.h"
#include "firmware/kernel/threads.h"
#include "firmware/kernel/time_calls.h"
#include "firmware/kernel/waiting.h"

namespace kernel {
namespace {

// Zero sends nothing, and only tests for the receiver.
bool can_be_sent(int signal) { return signal >= 0 && signal <= LastSignal; }

}  // namespace

Result sys_rt_sigaction(int signal, Address next, Address previous) {
  if (signal < 1 || signal > LastSignal) return -EINVAL;
  const SignalAction old = signal_action(signal);
  if (next != 0) {
    if ((Blockable & signal_bit(signal)) == 0) return -EINVAL;
    SignalAction action;
    if (!read_user(next, action)) return -EFAULT;
    action.blocked &= Blockable;
    signal_action(signal) = action;
    if (is_ignored(signal)) {
      process_pending &= ~signal_bit(signal);
      for (Thread& thread : thread_slots()) thread.pending &= ~signal_bit(signal);
    }
  }
  return report(previous, old);
}

Result sys_rt_sigprocmask(int how, Address next, Address previous) {
  Thread& thread = this_thread();
  const SignalSet old = thread.blocked;
  if (next != 0) {
    SignalSet signals;
    if (!read_user(next, signals)) return -EFAULT;
    if (how == SIG_BLOCK) {
      signals |= old;
    } else if (how == SIG_UNBLOCK) {
      signals = old & ~signals;
    } else if (how != SIG_SETMASK) {
      return -EINVAL;
    }
    thread.blocked = signals & Blockable;
    pass_on_process_signals();
  }
  return report(previous, old);
}

Result sys_rt_sigpending(Address signals) {
  return write_user(signals, pending_signals(this_thread()) & this_thread().blocked) ? 0 : -EFAULT;
}

Result sys_rt_sigsuspend(Address blocked) {
  SignalSet signals;
  if (!read_user(blocked, signals)) return -EFAULT;
  Thread& thread = this_thread();
  thread.saved_blocked = thread.blocked;
  thread.restores_blocked = true;
  thread.blocked = signals & Blockable;
  pass_on_process_signals();
  return wait({});
}

Result sys_rt_sigtimedwait(Address signals, Address info, Address timeout) {
  Thread& thread = this_thread();
  SignalSet awaited;
  if (!read_user(signals, awaited)) return -EFAULT;
  awaited &= Blockable;
  Ticks deadline = Never;
  if (const Result error = read_deadline(timeout, Timeout::Relative, deadline)) return error;
  if (const SignalSet arrived = pending_signals(thread) & awaited) {
    const siginfo_t taken = take_signal(thread, arrived);
    return report(info, taken) == 0 ? taken.si_signo : -EFAULT;
  }
  return wait({.deadline = deadline, .at_deadline = -EAGAIN, .signals = awaited});
}

Result sys_sigaltstack(Address next, Address previous) {
  constexpr std::size_t SmallestStack = 2048;
  Thread& thread = this_thread();
  const stack_t old = describe_alternate_stack(thread);
  if (next != 0) {
    stack_t stack;
    if (!read_user(next, stack)) return -EFAULT;
    if (old.ss_flags == SS_ONSTACK) return -EPERM;
    if (stack.ss_flags == SS_DISABLE) {
      stack = {};
    } else if (stack.ss_size < SmallestStack) {
      return -ENOMEM;
    }
    thread.alternate_stack = stack;
  }
  return report(previous, old);
}

Result sys_kill(int process, int signal) {
  if (!can_be_sent(signal)) return -EINVAL;
  if (process != ProcessId && process != 0 && process != -ProcessId) return -ESRCH;
  if (signal != 0) signal_process(signal);
  return 0;
}

Result sys_tkill(int thread, int signal) {
  if (!can_be_sent(signal) || thread <= 0) return -EINVAL;
  Thread* const target = find_thread(thread);
  if (target == nullptr) return -ESRCH;
  if (signal != 0) signal_thread(*target, signal);
  return 0;
}

Result sys_tgkill(int process, int thread, int signal) {
  return process == ProcessId ? sys_tkill(thread, signal) : -ESRCH;
}

}  // namespace kernel
