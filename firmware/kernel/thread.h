// A thread is only its user registers and what it waits for: kernel stacks belong to cores, and a
// system call that has to wait leaves nothing on them. Whoever ends the wait supplies the result.
#pragma once

#include <array>
#include <atomic>
#include <csignal>

#include "firmware/kernel/core.h"
#include "firmware/kernel/list.h"

namespace kernel {

inline constexpr int ProcessId = 1000;  // Also the first thread's id.
inline constexpr unsigned MaxThreads = 1024;

using SignalSet = std::uint64_t;

enum Register : std::uint8_t {
  Pc = 0,
  Ra = 1,
  Sp = 2,
  Tp = 4,
  A0 = 10,
  A1,
  A2,
  A3,
  A4,
  A5,
  A6,
  A7
};
inline constexpr Address EcallBytes = 4;
// Entry points in entry.S's page of user code.
inline constexpr Address SignalReturnCode = abi::UserEnd;
inline constexpr Address NextSliceCode = abi::UserEnd + 8;

struct FpRegisters {
  std::array<std::uint64_t, 32> values;
  std::uint64_t control;
};

struct Thread;
using ThreadLinks = Links<Thread>;

struct alignas(soc::LineBytes) Thread {
  enum class State : std::uint8_t { Free, Ready, Running, Waiting };

  // Its own while it runs.
  std::array<std::uint64_t, 32> registers;
  Core* core;  // The one it runs on, or last ran on.
  Progress progress;
  Address return_pc;  // Not zero between the slices of a system call.

  // Changed under the scheduler lock.
  std::atomic<SignalSet> pending;
  SignalSet blocked;
  int id;
  State state;
  bool restores_blocked;  // To `saved_blocked`, once a handler ends sigsuspend.
  std::atomic<CoreMask> allowed_cores;
  ThreadLinks queue_links;  // In the ready queue, a futex's queue or the free list.
  ThreadLinks timer_links;

  // While it waits.
  Ticks deadline;
  Result result_at_deadline;
  Address futex;  // Or zero.
  std::uint32_t futex_bits;
  SignalSet awaited_signals;
  Address time_left;  // Where an interrupted sleep reports it, or zero.

  // Its own again.
  const Core* fp_core;  // Whose FP registers it last loaded.
  Address clear_on_exit;
  Address robust_list;
  SignalSet saved_blocked;
  stack_t alternate_stack;
  FpRegisters fp;
};
static_assert(offsetof(Thread, registers) == 0 && offsetof(Thread, core) == 256, "see entry.S");

using ThreadQueue = List<Thread, &Thread::queue_links>;

inline Thread& this_thread() { return *this_core().current; }

}  // namespace kernel
