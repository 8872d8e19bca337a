// Creating and ending threads. All under the scheduler lock.
#pragma once

#include <span>

#include "firmware/kernel/thread.h"

namespace kernel {

void start_first_thread(const abi::Process& process);
// Every slot that was ever used, the first thread's first.
std::span<Thread> thread_slots();
Thread* find_thread(int id);

Result sys_clone(std::uint64_t flags, Address stack, Address parent_id, Address thread_pointer,
                 Address child_id);
Result sys_exit(int status);
Result sys_sched_yield();
Result sys_sched_getaffinity(int id, unsigned size, Address mask);
Result sys_sched_setaffinity(int id, unsigned size, Address mask);

// These need no lock.
Result sys_set_tid_address(Address address);
Result sys_gettid();
Result sys_getcpu(Address cpu, Address node);

}  // namespace kernel
