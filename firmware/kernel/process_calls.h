// System calls about the one process as a whole.
#pragma once

#include "firmware/kernel/base.h"

namespace kernel {

Result sys_exit_group(int status);
Result sys_getpid();
Result sys_getppid();
// The user and the group, real and effective.
Result sys_getuid();
Result sys_uname(Address names);
Result sys_sysinfo(Address information);
Result sys_prlimit64(int process, unsigned resource, Address next, Address previous);

}  // namespace kernel
