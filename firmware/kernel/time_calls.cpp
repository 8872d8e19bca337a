#include "firmware/kernel/time_calls.h"

#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>

#include "firmware/kernel/paging.h"
#include "firmware/kernel/waiting.h"

namespace kernel {
namespace {

constexpr std::int64_t NanosecondsPerSecond = 1'000'000'000;
constexpr std::int64_t NanosecondsPerMicrosecond = 1000;
constexpr Ticks RealtimeAtReset = 946'684'800 * TicksPerSecond;      // The start of the year 2000.
constexpr std::int64_t LongestTimeout = INT64_MAX / TicksPerSecond;  // In seconds.

bool is_realtime(int clock) { return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE; }
// The negative ones are the CPU clocks of threads.
bool is_clock(int clock) { return clock <= CLOCK_BOOTTIME; }

bool is_valid(const timespec& time) {
  return time.tv_sec >= 0 && time.tv_nsec >= 0 && time.tv_nsec < NanosecondsPerSecond;
}

Ticks to_ticks(const timespec& time) {
  return std::min(time.tv_sec, LongestTimeout) * TicksPerSecond +
         (time.tv_nsec * TicksPerSecond + NanosecondsPerSecond - 1) / NanosecondsPerSecond;
}

timespec to_timespec(const timeval& time) {
  return {time.tv_sec, time.tv_usec * NanosecondsPerMicrosecond};
}

timeval to_timeval(Ticks ticks) {
  const timespec time = kernel::to_timespec(ticks);
  return {time.tv_sec, time.tv_nsec / NanosecondsPerMicrosecond};
}

}  // namespace

timespec to_timespec(Ticks ticks) {
  return {static_cast<time_t>(ticks / TicksPerSecond),
          static_cast<long>(ticks % TicksPerSecond * NanosecondsPerSecond / TicksPerSecond)};
}

Ticks time_until(Ticks deadline) { return deadline - std::min(deadline, now()); }

Result read_deadline(Address timeout, Timeout kind, Ticks& deadline) {
  if (timeout == 0) return 0;
  timespec time;
  if (!read_user(timeout, time)) return -EFAULT;
  if (!is_valid(time)) return -EINVAL;
  deadline = to_ticks(time);
  if (kind == Timeout::Relative) deadline += now();
  if (kind == Timeout::Realtime) deadline -= std::min(deadline, RealtimeAtReset);
  return 0;
}

Result sys_clock_gettime(int clock, Address time) {
  if (!is_clock(clock)) return -EINVAL;
  const Ticks ticks = now() + (is_realtime(clock) ? RealtimeAtReset : 0);
  return write_user(time, to_timespec(ticks)) ? 0 : -EFAULT;
}

Result sys_clock_getres(int clock, Address resolution) {
  return is_clock(clock) ? report(resolution, to_timespec(1)) : -EINVAL;
}

Result sys_gettimeofday(Address time) { return report(time, to_timeval(now() + RealtimeAtReset)); }

Result sys_times(Address times) {
  constexpr Ticks ClockTicksPerSecond = 100;
  tms used = {};
  used.tms_utime = static_cast<clock_t>(now() / (TicksPerSecond / ClockTicksPerSecond));
  return report(times, used) == 0 ? used.tms_utime : -EFAULT;
}

Result sys_getrusage(int who, Address usage) {
  rusage used = {};
  if (who != RUSAGE_CHILDREN) used.ru_utime = to_timeval(now());
  return write_user(usage, used) ? 0 : -EFAULT;
}

Result sys_clock_nanosleep(int clock, int flags, Address time, Address time_left) {
  if (!is_clock(clock)) return -EINVAL;
  if (time == 0) return -EFAULT;
  Timeout kind = Timeout::Relative;
  if ((flags & TIMER_ABSTIME) != 0) {
    kind = is_realtime(clock) ? Timeout::Realtime : Timeout::Monotonic;
    time_left = 0;
  }
  Ticks deadline = Never;
  if (const Result error = read_deadline(time, kind, deadline)) return error;
  return wait({.deadline = deadline, .time_left = time_left});
}

Result sys_nanosleep(Address time, Address time_left) {
  return sys_clock_nanosleep(CLOCK_MONOTONIC, 0, time, time_left);
}

// Only as pause() and as a sleep.
Result sys_ppoll(Address /*descriptors*/, unsigned count, Address timeout, Address blocked) {
  if (count != 0 || blocked != 0) return -ENOSYS;
  return timeout == 0 ? wait({}) : sys_nanosleep(timeout, timeout);
}

Result sys_setitimer(int which, Address next, Address previous) {
  if (which != ITIMER_REAL) return -ENOSYS;
  itimerval setting = {};
  if (next != 0 && !read_user(next, setting)) return -EFAULT;
  const timespec delay = to_timespec(setting.it_value);
  const timespec period = to_timespec(setting.it_interval);
  if (!is_valid(delay) || !is_valid(period)) return -EINVAL;
  const Alarm old = exchange_alarm(
      to_ticks(delay) == 0 ? Alarm{} : Alarm{now() + to_ticks(delay), to_ticks(period)});
  const Ticks left = old.deadline == Never ? 0 : time_until(old.deadline);
  return report(previous, itimerval{to_timeval(old.period), to_timeval(left)});
}

}  // namespace kernel
