#include "firmware/kernel/waiting.h"

#include <algorithm>
#include <utility>

#include "firmware/kernel/signals.h"

namespace kernel {
namespace {

using TimerQueue = List<Thread, &Thread::timer_links>;

// Some core's timer is always set no later than the first of these deadlines.
constinit TimerQueue timer_queue;
constinit Alarm alarm;

ThreadQueue& futex_queue(Address futex) {
  constexpr unsigned HashBits = 6;
  static constinit std::array<ThreadQueue, 1 << HashBits> queues;
  return queues[static_cast<std::uint32_t>(futex * 0x9e37'79b1U) >> (32 - HashBits)];
}

void add_deadline(Thread& thread) {
  Thread* before = timer_queue.last();
  while (before != nullptr && before->deadline > thread.deadline) {
    before = TimerQueue::previous(*before);
  }
  timer_queue.insert_after(before, thread);
  if (before == nullptr) set_timer_by(thread.deadline);
}

}  // namespace

Result wait(const WaitFor& reason) {
  Thread& thread = this_thread();
  thread.deadline = reason.deadline;
  thread.result_at_deadline = reason.at_deadline;
  thread.futex = reason.futex;
  thread.futex_bits = reason.futex_bits;
  thread.awaited_signals = reason.signals;
  thread.time_left = reason.time_left;
  if (thread.futex != 0) futex_queue(thread.futex).append(thread);
  if (thread.deadline != Never) add_deadline(thread);
  leave_core(Thread::State::Waiting);
  if (deliverable_signals(thread) != 0) notify_of_signals(thread);
  return Descheduled;
}

void end_wait(Thread& thread, Result result) {
  KERNEL_ASSERT(thread.state == Thread::State::Waiting);
  if (thread.futex != 0) futex_queue(thread.futex).remove(thread);
  if (thread.deadline != Never) timer_queue.remove(thread);
  thread.awaited_signals = 0;
  thread.registers[A0] = result;
  make_ready(thread);
}

void repeat_wait(Thread& thread) {
  thread.registers[Pc] -= EcallBytes;
  end_wait(thread, static_cast<Result>(thread.registers[A0]));
}

Result wake_futex(Address futex, int wakes, std::uint32_t bits, int moves, Address target) {
  ThreadQueue& queue = futex_queue(futex);
  Result count = 0;
  for (Thread* next = queue.first(); next != nullptr && (wakes > 0 || moves > 0);) {
    Thread& thread = *std::exchange(next, ThreadQueue::next(*next));
    if (thread.futex != futex || (thread.futex_bits & bits) == 0) continue;
    ++count;
    if (wakes > 0) {
      --wakes;
      end_wait(thread, 0);
    } else {
      --moves;
      if (target == futex) continue;
      queue.remove(thread);
      thread.futex = target;
      futex_queue(target).append(thread);
    }
  }
  return count;
}

Alarm exchange_alarm(Alarm next) {
  set_timer_by(next.deadline);
  return std::exchange(alarm, next);
}

// A deadline that was not the first has no timer of its own, but inherits the one before it.
void expire_timers() {
  const Ticks time = now();
  while (timer_queue.first() != nullptr && timer_queue.first()->deadline <= time) {
    end_wait(*timer_queue.first(), timer_queue.first()->result_at_deadline);
  }
  if (alarm.deadline <= time) {
    alarm.deadline = alarm.period == 0 ? Never : time + alarm.period;
    signal_process(SIGALRM);
  }
  const Thread* const first = timer_queue.first();
  const Ticks slice_end = this_core().slice_end;
  set_timer(std::min({first != nullptr ? first->deadline : Never, alarm.deadline,
                      slice_end > time ? slice_end : Never}));
}

}  // namespace kernel
