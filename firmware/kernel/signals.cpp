#include "firmware/kernel/signals.h"

#include <sys/ucontext.h>

#include <cerrno>

#include "firmware/kernel/ending.h"
#include "firmware/kernel/fp_state.h"
#include "firmware/kernel/paging.h"
#include "firmware/kernel/threads.h"
#include "firmware/kernel/time_calls.h"
#include "firmware/kernel/waiting.h"

namespace kernel {
namespace {

constexpr SignalSet HarmlessByDefault =
    signal_bit(SIGCHLD) | signal_bit(SIGCONT) | signal_bit(SIGURG) | signal_bit(SIGWINCH) |
    signal_bit(SIGSTOP) | signal_bit(SIGTSTP) | signal_bit(SIGTTIN) | signal_bit(SIGTTOU);

constinit std::array<SignalAction, LastSignal> actions{};

// Laid out as Linux does, because handlers and unwinders read it.
struct SignalFrame {
  siginfo_t info;
  ucontext_t context;
};

int lowest_signal(SignalSet signals) {
  int signal = 1;
  while ((signals & signal_bit(signal)) == 0) ++signal;
  return signal;
}

Address frame_address(const Thread& thread, const SignalAction& action) {
  const stack_t stack = describe_alternate_stack(thread);
  const Address top = (action.flags & SA_ONSTACK) != 0 && stack.ss_flags == 0
                          ? reinterpret_cast<Address>(stack.ss_sp) + stack.ss_size
                          : thread.registers[Sp];
  return (top - sizeof(SignalFrame)) & ~Address{15};
}

void enter_handler(Thread& thread, const siginfo_t& info, Address fault_address) {
  SignalAction& action = signal_action(info.si_signo);
  if (action.handler == SignalAction::Default) {
    fatal_signal(info.si_signo, thread.registers[Pc], fault_address);
  }
  SignalFrame frame = {info, {}};
  ucontext_t& context = frame.context;
  context.uc_stack = describe_alternate_stack(thread);
  context.uc_sigmask.__val[0] = thread.restores_blocked ? thread.saved_blocked : thread.blocked;
  __builtin_memcpy(&context.uc_mcontext.__gregs, &thread.registers, sizeof thread.registers);
  save_fp(thread);
  __builtin_memcpy(&context.uc_mcontext.__fpregs, &thread.fp, sizeof thread.fp);
  const Address address = frame_address(thread, action);
  if (!write_user(address, frame)) fatal_signal(SIGSEGV, thread.registers[Pc], address);

  thread.registers[Pc] = action.handler;
  thread.registers[Ra] = SignalReturnCode;
  thread.registers[Sp] = address;
  thread.registers[A0] = info.si_signo;
  thread.registers[A1] = address + offsetof(SignalFrame, info);
  thread.registers[A2] = address + offsetof(SignalFrame, context);
  thread.restores_blocked = false;
  thread.blocked |= action.blocked;
  if ((action.flags & SA_NODEFER) == 0) thread.blocked |= signal_bit(info.si_signo);
  if ((action.flags & SA_RESETHAND) != 0) action.handler = SignalAction::Default;
}

bool would_take(const Thread& thread, int signal) {
  return thread.state != Thread::State::Free &&
         ((~thread.blocked | thread.awaited_signals) & signal_bit(signal)) != 0;
}

}  // namespace

SignalAction& signal_action(int signal) { return actions[signal - 1]; }

bool is_ignored(int signal) {
  const Address handler = signal_action(signal).handler;
  return handler == SignalAction::Ignore ||
         (handler == SignalAction::Default && (HarmlessByDefault & signal_bit(signal)) != 0);
}

void signal_thread(Thread& thread, int signal) {
  if (is_ignored(signal) && (thread.blocked & signal_bit(signal)) == 0) return;
  thread.pending |= signal_bit(signal);
  if (would_take(thread, signal)) notify_of_signals(thread);
}

void signal_process(int signal) {
  if (is_ignored(signal) && (thread_slots().front().blocked & signal_bit(signal)) == 0) return;
  process_pending |= signal_bit(signal);
  pass_on_process_signals();
}

void pass_on_process_signals() {
  for (SignalSet left = process_pending; left != 0; left &= left - 1) {
    const int signal = lowest_signal(left);
    for (Thread& thread : thread_slots()) {
      if (!would_take(thread, signal)) continue;
      notify_of_signals(thread);
      break;
    }
  }
}

void notify_of_signals(Thread& thread) {
  if (thread.state == Thread::State::Running) this_core().to_interrupt |= thread.core->bit;
  if (thread.state != Thread::State::Waiting) return;

  const SignalSet deliverable = deliverable_signals(thread);
  const bool is_awaited = (pending_signals(thread) & thread.awaited_signals) != 0;
  if (is_awaited || (thread.futex != 0 && thread.deadline == Never &&
                     (signal_action(lowest_signal(deliverable)).flags & SA_RESTART) != 0)) {
    repeat_wait(thread);
    return;
  }
  const bool reported = thread.time_left == 0 ||
                        write_user(thread.time_left, to_timespec(time_until(thread.deadline)));
  end_wait(thread, reported ? -EINTR : -EFAULT);
}

siginfo_t take_signal(Thread& thread, SignalSet signals) {
  siginfo_t info = {};
  info.si_signo = lowest_signal(signals);
  info.si_pid = ProcessId;
  const bool is_own = (thread.pending & signal_bit(info.si_signo)) != 0;
  info.si_code = is_own ? SI_TKILL : SI_USER;
  (is_own ? thread.pending : process_pending) &= ~signal_bit(info.si_signo);
  return info;
}

// One handler at a time: its return comes through here again.
[[gnu::noinline]] void deliver_signals() {
  Thread& thread = this_thread();
  const Holding holding(scheduler_lock);
  while (const SignalSet signals = deliverable_signals(thread)) {
    const siginfo_t info = take_signal(thread, signals);
    if (is_ignored(info.si_signo)) continue;
    enter_handler(thread, info, 0);
    break;
  }
  if (thread.restores_blocked) thread.blocked = thread.saved_blocked;
  thread.restores_blocked = false;
  pass_on_process_signals();
}

[[gnu::noinline]] void force_signal(int signal, int code, Address address) {
  Thread& thread = this_thread();
  const Holding holding(scheduler_lock);
  if (is_ignored(signal) || (thread.blocked & signal_bit(signal)) != 0) {
    signal_action(signal).handler = SignalAction::Default;
  }
  siginfo_t info = {};
  info.si_signo = signal;
  info.si_code = code;
  info.si_addr = reinterpret_cast<void*>(address);
  enter_handler(thread, info, address);
}

Result sys_rt_sigreturn() {
  Thread& thread = this_thread();
  ucontext_t context;
  if (!read_user(thread.registers[Sp] + offsetof(SignalFrame, context), context)) {
    fatal_signal(SIGSEGV, thread.registers[Pc], thread.registers[Sp]);
  }
  __builtin_memcpy(&thread.registers, &context.uc_mcontext.__gregs, sizeof thread.registers);
  __builtin_memcpy(&thread.fp, &context.uc_mcontext.__fpregs, sizeof thread.fp);
  load_fp(thread);
  const Holding holding(scheduler_lock);
  thread.blocked = context.uc_sigmask.__val[0] & Blockable;
  return KeepRegisters;
}

stack_t describe_alternate_stack(const Thread& thread) {
  stack_t stack = thread.alternate_stack;
  const bool is_in_use =
      thread.registers[Sp] - reinterpret_cast<Address>(stack.ss_sp) < stack.ss_size;
  stack.ss_flags = is_in_use ? SS_ONSTACK : 0;
  if (stack.ss_size == 0) stack.ss_flags = SS_DISABLE;
  return stack;
}

}  // namespace kernel
