#include "firmware/kernel/futex.h"

#include <linux/futex.h>

#include "firmware/kernel/paging.h"
#include "firmware/kernel/time_calls.h"
#include "firmware/kernel/waiting.h"

namespace kernel {
namespace {

using FutexWord = std::uint32_t;

// Zero if the futex holds `expected`. One load, since other threads change the word meanwhile.
Result compare(Address futex, FutexWord expected) {
  const Holding holding(memory_lock);
  const std::span<std::byte> word = user_bytes(futex, sizeof(FutexWord), pte::Read);
  if (word.empty()) return -EFAULT;
  return std::atomic_ref(*reinterpret_cast<FutexWord*>(word.data())) == expected ? 0 : -EAGAIN;
}

Result wait_on(Address futex, FutexWord expected, Address timeout, Timeout kind, FutexWord bits) {
  Ticks deadline = Never;
  if (const Result error = read_deadline(timeout, kind, deadline)) return error;
  if (const Result error = compare(futex, expected)) return error;
  return wait(
      {.deadline = deadline, .at_deadline = -ETIMEDOUT, .futex = futex, .futex_bits = bits});
}

bool mark_owner_dead(Address futex, int owner) {
  if (futex % sizeof(FutexWord) != 0) return false;
  const Holding holding(memory_lock);
  const std::span<std::byte> bytes = user_bytes(futex, sizeof(FutexWord), pte::Write);
  if (bytes.empty()) return false;
  const std::atomic_ref word(*reinterpret_cast<FutexWord*>(bytes.data()));
  if (static_cast<int>(word & FUTEX_TID_MASK) != owner) return false;
  word ^= FUTEX_OWNER_DIED | owner;
  return true;
}

}  // namespace

Result sys_futex(Address futex, int operation, std::uint32_t value, std::uint64_t timeout_or_count,
                 Address target, std::uint32_t third_value) {
  if (futex % sizeof(FutexWord) != 0) return -EINVAL;
  const auto wakes = static_cast<int>(value);
  const Timeout clock =
      (operation & FUTEX_CLOCK_REALTIME) != 0 ? Timeout::Realtime : Timeout::Monotonic;
  switch (operation & FUTEX_CMD_MASK) {
    case FUTEX_WAIT:
      return wait_on(futex, value, timeout_or_count, Timeout::Relative, FUTEX_BITSET_MATCH_ANY);
    case FUTEX_WAIT_BITSET:
      return third_value == 0 ? -EINVAL
                              : wait_on(futex, value, timeout_or_count, clock, third_value);
    case FUTEX_WAKE:
      return wake_futex(futex, wakes);
    case FUTEX_WAKE_BITSET:
      return third_value == 0 ? -EINVAL : wake_futex(futex, wakes, third_value);
    case FUTEX_CMP_REQUEUE:
      if (const Result error = compare(futex, third_value)) return error;
      [[fallthrough]];
    case FUTEX_REQUEUE:
      if (target == 0 || target % sizeof(FutexWord) != 0) return -EINVAL;
      return wake_futex(futex, wakes, FUTEX_BITSET_MATCH_ANY, static_cast<int>(timeout_or_count),
                        target);
    default:
      return -ENOSYS;
  }
}

Result sys_set_robust_list(Address head) {
  this_thread().robust_list = head;
  return 0;
}

void abandon_robust_futexes(const Thread& thread) {
  robust_list_head head;
  if (thread.robust_list == 0 || !read_user(thread.robust_list, head)) return;
  auto entry = reinterpret_cast<Address>(head.list.next);
  for (int count = 0; entry != thread.robust_list && count < ROBUST_LIST_LIMIT; ++count) {
    const Address futex = entry + head.futex_offset;
    if (!read_user(entry, entry)) return;
    if (mark_owner_dead(futex, thread.id)) wake_futex(futex, 1);
  }
}

}  // namespace kernel
