#include "firmware/kernel/system_calls.h"

#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "firmware/kernel/descriptors.h"
#include "firmware/kernel/futex.h"
#include "firmware/kernel/locks.h"
#include "firmware/kernel/mapping_calls.h"
#include "firmware/kernel/path_calls.h"
#include "firmware/kernel/process_calls.h"
#include "firmware/kernel/signal_calls.h"
#include "firmware/kernel/signals.h"
#include "firmware/kernel/threads.h"
#include "firmware/kernel/time_calls.h"
#include "firmware/kernel/transfer_calls.h"

namespace kernel {
namespace {

// Calls `function` with the registers from a0 on, each cast to its parameter's type.
template <class... Parameters>
Result call(Result (*function)(Parameters...), Thread& thread, auto&... leading) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return function(leading..., thread.registers[A0 + Index]...);
  }(std::make_index_sequence<sizeof...(Parameters) - sizeof...(leading)>());
}

template <class Function>
constexpr bool TakesProgress = false;
template <class... Others>
constexpr bool TakesProgress<Result (*)(Progress&, Others...)> = true;

template <auto Function>
Result serve(Thread& thread) {
  if constexpr (TakesProgress<decltype(Function)>) {
    return call(Function, thread, thread.progress);
  } else {
    return call(Function, thread);
  }
}

template <auto Function, TicketLock* Lock>
Result serve(Thread& thread) {
  const Holding holding(*Lock);
  return serve<Function>(thread);
}

constexpr auto Handlers = [] {
  std::array<Result (*)(Thread&), SYS_getrandom + 1> table{};
  table[SYS_clock_gettime] = serve<sys_clock_gettime>;
  table[SYS_clock_getres] = serve<sys_clock_getres>;
  table[SYS_gettimeofday] = serve<sys_gettimeofday>;
  table[SYS_times] = serve<sys_times>;
  table[SYS_getrusage] = serve<sys_getrusage>;
  table[SYS_exit_group] = serve<sys_exit_group>;
  table[SYS_getpid] = serve<sys_getpid>;
  table[SYS_getppid] = serve<sys_getppid>;
  table[SYS_getuid] = serve<sys_getuid>;
  table[SYS_geteuid] = serve<sys_getuid>;
  table[SYS_getgid] = serve<sys_getuid>;
  table[SYS_getegid] = serve<sys_getuid>;
  table[SYS_uname] = serve<sys_uname>;
  table[SYS_sysinfo] = serve<sys_sysinfo>;
  table[SYS_prlimit64] = serve<sys_prlimit64>;
  table[SYS_set_tid_address] = serve<sys_set_tid_address>;
  table[SYS_set_robust_list] = serve<sys_set_robust_list>;
  table[SYS_gettid] = serve<sys_gettid>;
  table[SYS_getcpu] = serve<sys_getcpu>;
  table[SYS_rt_sigreturn] = serve<sys_rt_sigreturn>;
  table[SYS_riscv_flush_icache] = serve<sys_riscv_flush_icache>;

  table[SYS_brk] = serve<sys_brk, &memory_lock>;
  table[SYS_mmap] = serve<sys_mmap, &memory_lock>;
  table[SYS_munmap] = serve<sys_munmap, &memory_lock>;
  table[SYS_mremap] = serve<sys_mremap, &memory_lock>;
  table[SYS_mprotect] = serve<sys_mprotect, &memory_lock>;
  table[SYS_madvise] = serve<sys_madvise, &memory_lock>;
  table[SYS_msync] = serve<sys_msync, &memory_lock>;
  table[SYS_openat] = serve<sys_openat, &memory_lock>;
  table[SYS_newfstatat] = serve<sys_newfstatat, &memory_lock>;
  table[SYS_fstat] = serve<sys_fstat, &memory_lock>;
  table[SYS_faccessat] = serve<sys_faccessat, &memory_lock>;
  table[SYS_readlinkat] = serve<sys_readlinkat, &memory_lock>;
  table[SYS_unlinkat] = serve<sys_unlinkat, &memory_lock>;
  table[SYS_renameat2] = serve<sys_renameat2, &memory_lock>;
  table[SYS_getcwd] = serve<sys_getcwd, &memory_lock>;
  table[SYS_close] = serve<sys_close, &memory_lock>;
  table[SYS_dup] = serve<sys_dup, &memory_lock>;
  table[SYS_dup3] = serve<sys_dup3, &memory_lock>;
  table[SYS_fcntl] = serve<sys_fcntl, &memory_lock>;
  table[SYS_ioctl] = serve<sys_ioctl, &memory_lock>;
  table[SYS_fsync] = serve<sys_fsync, &memory_lock>;
  table[SYS_fdatasync] = serve<sys_fsync, &memory_lock>;
  table[SYS_lseek] = serve<sys_lseek, &memory_lock>;
  table[SYS_ftruncate] = serve<sys_ftruncate, &memory_lock>;
  table[SYS_read] = serve<sys_read, &memory_lock>;
  table[SYS_write] = serve<sys_write, &memory_lock>;
  table[SYS_readv] = serve<sys_readv, &memory_lock>;
  table[SYS_writev] = serve<sys_writev, &memory_lock>;
  table[SYS_pread64] = serve<sys_pread64, &memory_lock>;
  table[SYS_pwrite64] = serve<sys_pwrite64, &memory_lock>;
  table[SYS_getrandom] = serve<sys_getrandom, &memory_lock>;

  table[SYS_clone] = serve<sys_clone, &scheduler_lock>;
  table[SYS_exit] = serve<sys_exit, &scheduler_lock>;
  table[SYS_futex] = serve<sys_futex, &scheduler_lock>;
  table[SYS_sched_yield] = serve<sys_sched_yield, &scheduler_lock>;
  table[SYS_sched_getaffinity] = serve<sys_sched_getaffinity, &scheduler_lock>;
  table[SYS_sched_setaffinity] = serve<sys_sched_setaffinity, &scheduler_lock>;
  table[SYS_clock_nanosleep] = serve<sys_clock_nanosleep, &scheduler_lock>;
  table[SYS_nanosleep] = serve<sys_nanosleep, &scheduler_lock>;
  table[SYS_ppoll] = serve<sys_ppoll, &scheduler_lock>;
  table[SYS_setitimer] = serve<sys_setitimer, &scheduler_lock>;
  table[SYS_rt_sigaction] = serve<sys_rt_sigaction, &scheduler_lock>;
  table[SYS_rt_sigprocmask] = serve<sys_rt_sigprocmask, &scheduler_lock>;
  table[SYS_rt_sigpending] = serve<sys_rt_sigpending, &scheduler_lock>;
  table[SYS_rt_sigsuspend] = serve<sys_rt_sigsuspend, &scheduler_lock>;
  table[SYS_rt_sigtimedwait] = serve<sys_rt_sigtimedwait, &scheduler_lock>;
  table[SYS_sigaltstack] = serve<sys_sigaltstack, &scheduler_lock>;
  table[SYS_kill] = serve<sys_kill, &scheduler_lock>;
  table[SYS_tkill] = serve<sys_tkill, &scheduler_lock>;
  table[SYS_tgkill] = serve<sys_tgkill, &scheduler_lock>;
  return table;
}();

[[gnu::noinline]] void tell_user_of_unsupported(std::uint32_t number) {
  const Holding holding(memory_lock);
  abi::Outcome& outcome = records().outcome;
  const std::span known(outcome.unsupported_calls.data(), outcome.unsupported_count);
  if (known.size() < outcome.unsupported_calls.size() &&
      std::ranges::find(known, number) == known.end()) {
    outcome.unsupported_calls[outcome.unsupported_count++] = number;
  }
}

}  // namespace

void serve_system_call(Thread& thread) {
  auto& registers = thread.registers;
  if (thread.return_pc == 0) {
    registers[Pc] += EcallBytes;
    thread.progress = {};
  } else {
    registers[Pc] = std::exchange(thread.return_pc, 0);
  }
  const std::uint64_t number = registers[A7];
  const auto handler = number < Handlers.size() ? Handlers[number] : nullptr;
  const Result result = handler != nullptr ? handler(thread) : -ENOSYS;

  if (result == Descheduled || result == KeepRegisters) return;
  if (result == Unfinished) {
    thread.return_pc = std::exchange(registers[Pc], NextSliceCode);
    return;
  }
  if (result == -ENOSYS) tell_user_of_unsupported(number);
  registers[A0] = result;
}

}  // namespace kernel
