// The futex system call. Under the scheduler lock, which orders a waiter's check and any wake.
#pragma once

#include "firmware/kernel/thread.h"

namespace kernel {

Result sys_futex(Address futex, int operation, std::uint32_t value, std::uint64_t timeout_or_count,
                 Address target, std::uint32_t third_value);
Result sys_set_robust_list(Address head);

// Tells the next takers of the robust mutexes that the thread holds that their owner has died.
void abandon_robust_futexes(const Thread& thread);

}  // namespace kernel
