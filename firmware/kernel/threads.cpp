#include "firmware/kernel/threads.h"

#include <sched.h>

#include <tuple>

#include "firmware/kernel/ending.h"
#include "firmware/kernel/fp_state.h"
#include "firmware/kernel/futex.h"
#include "firmware/kernel/paging.h"
#include "firmware/kernel/signals.h"
#include "firmware/kernel/waiting.h"

namespace kernel {
namespace {

constinit std::array<Thread, MaxThreads> slots{};
constinit unsigned slots_used;
constinit unsigned live_threads;
constinit ThreadQueue free_slots;
constinit int first_thread_status;

// A slot's ids differ by MaxThreads, so that an id names its slot and an old one names no thread.
Thread* allocate_thread() {
  constexpr int LastId = 1 << 22;
  Thread* thread = free_slots.last();
  if (thread != nullptr) {
    free_slots.remove(*thread);
    thread->id = (thread->id - ProcessId + static_cast<int>(MaxThreads)) % LastId + ProcessId;
  } else if (slots_used < MaxThreads) {
    thread = &slots[slots_used];
    thread->id = ProcessId + static_cast<int>(slots_used++);
  } else {
    return nullptr;
  }
  ++live_threads;
  return thread;
}

// The first slot is not used again, since its id is the process's.
void free_thread(Thread& thread) {
  thread.core = nullptr;
  thread.fp_core = nullptr;
  thread.pending = 0;
  thread.robust_list = 0;
  thread.alternate_stack = {};
  if (thread.id != ProcessId) free_slots.append(thread);
}

Thread* thread_or_self(int id) { return id == 0 ? &this_thread() : find_thread(id); }

}  // namespace

void start_first_thread(const abi::Process& process) {
  Thread& thread = *allocate_thread();
  thread.registers[Pc] = process.entry;
  thread.registers[Sp] = process.stack_pointer;
  thread.allowed_cores = AllCores;
  make_ready(thread);
}

std::span<Thread> thread_slots() { return {slots.data(), slots_used}; }

Thread* find_thread(int id) {
  Thread& thread = slots[static_cast<unsigned>(id - ProcessId) % MaxThreads];
  return thread.id == id && thread.state != Thread::State::Free ? &thread : nullptr;
}

Result sys_clone(std::uint64_t flags, Address stack, Address parent_id, Address thread_pointer,
                 Address child_id) {
  if ((flags & CLONE_THREAD) == 0) return -ENOSYS;  // There is one process.
  Thread* const child = allocate_thread();
  if (child == nullptr) return -EAGAIN;
  const Thread& parent = this_thread();
  child->registers = parent.registers;
  child->registers[A0] = 0;
  if (stack != 0) child->registers[Sp] = stack;
  if ((flags & CLONE_SETTLS) != 0) child->registers[Tp] = thread_pointer;
  save_fp_registers(child->fp);
  child->blocked = parent.blocked;
  child->allowed_cores = parent.allowed_cores.load();
  child->clear_on_exit = (flags & CLONE_CHILD_CLEARTID) != 0 ? child_id : 0;
  // Linux too goes on if these fail.
  if ((flags & CLONE_PARENT_SETTID) != 0) std::ignore = write_user(parent_id, child->id);
  if ((flags & CLONE_CHILD_SETTID) != 0) std::ignore = write_user(child_id, child->id);
  make_ready(*child);
  return child->id;
}

Result sys_exit(int status) {
  Thread& thread = this_thread();
  if (thread.id == ProcessId) first_thread_status = status;
  if (--live_threads == 0) exit_process(first_thread_status);
  abandon_robust_futexes(thread);
  leave_core(Thread::State::Free);
  if (thread.clear_on_exit != 0 && write_user(thread.clear_on_exit, 0)) {
    wake_futex(thread.clear_on_exit, 1);
  }
  free_thread(thread);
  pass_on_process_signals();
  return Descheduled;
}

Result sys_sched_yield() {
  this_thread().registers[A0] = 0;
  yield_core();
  return Descheduled;
}

Result sys_sched_getaffinity(int id, unsigned size, Address mask) {
  if (size < sizeof(CoreMask)) return -EINVAL;
  const Thread* const thread = thread_or_self(id);
  if (thread == nullptr) return -ESRCH;
  return write_user(mask, thread->allowed_cores.load()) ? Result{sizeof(CoreMask)} : -EFAULT;
}

Result sys_sched_setaffinity(int id, unsigned size, Address mask) {
  Thread* const thread = thread_or_self(id);
  if (thread == nullptr) return -ESRCH;
  CoreMask allowed = 0;
  if (size < sizeof allowed) return -EINVAL;
  if (!read_user(mask, allowed)) return -EFAULT;
  if ((allowed & AllCores) == 0) return -EINVAL;
  set_affinity(*thread, allowed & AllCores);
  return thread == &this_thread() ? sys_sched_yield() : 0;
}

Result sys_set_tid_address(Address address) {
  this_thread().clear_on_exit = address;
  return sys_gettid();
}

Result sys_gettid() { return this_thread().id; }

Result sys_getcpu(Address cpu, Address node) {
  unsigned id = 0;
  while (&core_at(id) != &this_core()) ++id;
  return report(cpu, id) == 0 ? report(node, 0U) : -EFAULT;
}

}  // namespace kernel
