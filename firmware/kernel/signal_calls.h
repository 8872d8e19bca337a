// System calls about signals. All under the scheduler lock.
#pragma once

#include "firmware/kernel/base.h"

namespace kernel {

Result sys_rt_sigaction(int signal, Address next, Address previous);
Result sys_rt_sigprocmask(int how, Address next, Address previous);
Result sys_rt_sigpending(Address signals);
Result sys_rt_sigsuspend(Address blocked);
Result sys_rt_sigtimedwait(Address signals, Address info, Address timeout);
Result sys_sigaltstack(Address next, Address previous);
Result sys_kill(int process, int signal);
Result sys_tkill(int thread, int signal);
Result sys_tgkill(int process, int thread, int signal);

}  // namespace kernel
