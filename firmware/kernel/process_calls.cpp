#include "firmware/kernel/process_calls.h"

#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include "firmware/kernel/descriptors.h"
#include "firmware/kernel/ending.h"
#include "firmware/kernel/pages.h"
#include "firmware/kernel/paging.h"
#include "firmware/kernel/thread.h"

namespace kernel {
namespace {

rlim_t limit_of(unsigned resource) {
  switch (resource) {
    case RLIMIT_STACK:
      return abi::StackBytes;
    case RLIMIT_NOFILE:
      return MaxDescriptors;
    case RLIMIT_NPROC:
      return MaxThreads;
    case RLIMIT_CORE:
      return 0;
    default:
      return RLIM_INFINITY;
  }
}

}  // namespace

Result sys_exit_group(int status) { exit_process(status); }
Result sys_getpid() { return ProcessId; }
Result sys_getppid() { return 1; }
Result sys_getuid() { return 0; }

Result sys_uname(Address names) {
  static constexpr utsname Names = {"Linux", "mswat", "6.1.0", "mswat kernel", "riscv64", "(none)"};
  return write_user(names, Names) ? 0 : -EFAULT;
}

// qsort asks for it, to choose an algorithm.
Result sys_sysinfo(Address information) {
  struct sysinfo system = {};
  system.uptime = static_cast<long>(now() / TicksPerSecond);
  system.totalram = soc::DramBytes;
  system.procs = 1;
  system.mem_unit = 1;
  const Holding holding(memory_lock);
  system.freeram = available_pages() * PageBytes;
  return copy_to_user(information, &system, sizeof system) ? 0 : -EFAULT;
}

// The limits are fixed.
Result sys_prlimit64(int process, unsigned resource, Address next, Address previous) {
  if (process != 0 && process != ProcessId) return -ESRCH;
  if (resource >= RLIM_NLIMITS) return -EINVAL;
  if (next != 0) return -EPERM;
  return report(previous, rlimit{limit_of(resource), limit_of(resource)});
}

}  // namespace kernel
