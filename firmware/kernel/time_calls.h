// Clocks and sleeping. Every clock shows simulated time since reset, so runs repeat exactly.
#pragma once

#include <ctime>

#include "firmware/kernel/base.h"

namespace kernel {

timespec to_timespec(Ticks ticks);
Ticks time_until(Ticks deadline);

enum class Timeout : std::uint8_t { Relative, Monotonic, Realtime };
// Leaves `deadline` alone for a null address. Zero or a negated errno.
Result read_deadline(Address timeout, Timeout kind, Ticks& deadline);

Result sys_clock_gettime(int clock, Address time);
Result sys_clock_getres(int clock, Address resolution);
Result sys_gettimeofday(Address time);
Result sys_times(Address times);
Result sys_getrusage(int who, Address usage);

// These need the scheduler lock.
Result sys_clock_nanosleep(int clock, int flags, Address time, Address time_left);
Result sys_nanosleep(Address time, Address time_left);
Result sys_ppoll(Address descriptors, unsigned count, Address timeout, Address blocked);
Result sys_setitimer(int which, Address next, Address previous);

}  // namespace kernel
