// Linux's system calls, by their numbers.
#pragma once

#include "firmware/kernel/thread.h"

namespace kernel {

// Serves the ecall at the thread's pc. Afterwards the core may have no thread.
void serve_system_call(Thread& thread);

}  // namespace kernel
