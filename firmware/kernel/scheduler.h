// Gives threads to cores. A thread keeps its core until it waits; only while some thread has no
// core do timers run and threads take turns.
#pragma once

#include "firmware/kernel/locks.h"
#include "firmware/kernel/thread.h"

namespace kernel {

// These need the scheduler lock.
void make_ready(Thread& thread);
// Takes the current thread off this core.
void leave_core(Thread::State state);
void yield_core();
void set_affinity(Thread& thread, CoreMask allowed);
// Yields if the slice is over or the thread may no longer run here. Starts a slice if one is due.
void consider_preemption();

// Without the lock, on a core with no thread: sleeps until it has one.
Thread& take_next_thread();

}  // namespace kernel
