#include "firmware/kernel/scheduler.h"

#include "firmware/kernel/fp_state.h"
#include "firmware/kernel/waiting.h"

namespace kernel {
namespace {

constexpr Ticks SliceTicks = TicksPerSecond / 10'000;

constinit ThreadQueue ready_queue;
constinit std::atomic<CoreMask> slicing_cores;  // Those that know that a thread is queued.
constinit unsigned next_choice;

// Going round keeps a new thread off the core of one that only waits for a moment.
Core& choose_core(const Thread& thread, CoreMask idle) {
  if (thread.core != nullptr && (idle & thread.core->bit) != 0) return *thread.core;
  while (true) {
    const unsigned id = next_choice;
    next_choice = (id + 1) % soc::Cores;
    if ((idle >> id & 1) != 0) return core_at(id);
  }
}

void assign(Core& core, Thread& thread) {
  KERNEL_ASSERT(core.assigned == nullptr);
  thread.core = &core;
  thread.state = Thread::State::Running;
  core.assigned = &thread;  // Last, since the core may start on it at once.
}

Thread* first_ready_for(const Core& core) {
  Thread* thread = ready_queue.first();
  while (thread != nullptr && (thread->allowed_cores & core.bit) == 0) {
    thread = ThreadQueue::next(*thread);
  }
  return thread;
}

void begin_slice(Core& core) {
  if (ready_queue.first() == nullptr) {
    slicing_cores &= ~core.bit;
    core.slice_end = Never;
  } else {
    slicing_cores |= core.bit;
    core.slice_end = now() + SliceTicks;
    set_timer_by(core.slice_end);
  }
}

}  // namespace

void make_ready(Thread& thread) {
  KERNEL_ASSERT(scheduler_lock.is_mine() && thread.state != Thread::State::Running);
  Core& self = this_core();
  const CoreMask busy = busy_cores;
  if (const CoreMask idle = ~busy & thread.allowed_cores; idle != 0) {
    Core& core = choose_core(thread, idle);
    busy_cores |= core.bit;
    assign(core, thread);
    self.to_interrupt |= core.bit;
    return;
  }
  thread.state = Thread::State::Ready;
  ready_queue.append(thread);
  const CoreMask unaware = busy & ~slicing_cores;
  slicing_cores |= unaware;
  self.to_interrupt |= unaware;
  if ((unaware & self.bit) != 0) begin_slice(self);
}

void leave_core(Thread::State state) {
  Core& core = this_core();
  KERNEL_ASSERT(scheduler_lock.is_mine() && core.current->state == Thread::State::Running);
  if (state != Thread::State::Free) save_fp(*core.current);
  core.current->state = state;
  core.current = nullptr;
  core.slice_end = Never;
  if (Thread* const next = first_ready_for(core)) {
    ready_queue.remove(*next);
    assign(core, *next);
  } else {
    slicing_cores &= ~core.bit;
    busy_cores &= ~core.bit;
  }
}

void yield_core() {
  Core& core = this_core();
  Thread& thread = *core.current;
  if (first_ready_for(core) == nullptr && (thread.allowed_cores & core.bit) != 0) {
    begin_slice(core);
    return;
  }
  leave_core(Thread::State::Ready);
  make_ready(thread);
}

void set_affinity(Thread& thread, CoreMask allowed) {
  thread.allowed_cores = allowed;
  if (thread.state == Thread::State::Running) {
    this_core().to_interrupt |= thread.core->bit;
  } else if (thread.state == Thread::State::Ready) {
    ready_queue.remove(thread);
    make_ready(thread);
  }
}

void consider_preemption() {
  Core& core = this_core();
  if (core.slice_end <= now() || (core.current->allowed_cores & core.bit) == 0) {
    yield_core();
  } else if (core.slice_end == Never) {
    begin_slice(core);
  }
}

// Usually takes no lock, so that the cores that a barrier releases do not queue for it. Whoever
// changes what is read here interrupts this core afterwards.
[[gnu::noinline]] Thread& take_next_thread() {
  Core& core = this_core();
  while (core.current == nullptr) {
    if (acknowledge_interrupts()) {
      const Holding holding(scheduler_lock);
      expire_timers();
    }
    core.current = core.assigned;
    if (core.current == nullptr) {
      send_gathered_interrupts();
      csr::wait_for_interrupt();
      continue;
    }
    core.assigned = nullptr;
    catch_up_on_shootdowns();
    if (!core_holds_fp_of(*core.current)) load_fp(*core.current);
    if (((slicing_cores | ~core.current->allowed_cores) & core.bit) != 0) {
      const Holding holding(scheduler_lock);
      consider_preemption();
    }
  }
  return *core.current;
}

}  // namespace kernel
