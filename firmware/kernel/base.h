// The words that every part of the kernel uses.
#pragma once

#include <cstddef>
#include <cstdint>

#include "generated/soc.h"
#include "sim/isa/guest_abi.h"

namespace kernel {

namespace abi = sim::guest_abi;
namespace pte = abi::pte;
using abi::Address;
using abi::page_ceiling;
using abi::page_floor;
using abi::PageBytes;
using abi::PageNumber;

using Ticks = std::uint64_t;  // Of the `time` CSR.
inline constexpr Ticks Never = UINT64_MAX;
inline constexpr Ticks TicksPerSecond = soc::ClockHertz / soc::CyclesPerTimeTick;

// What a system call returns: a value, a negated errno, or one of the three below.
using Result = std::int64_t;
inline constexpr Result Descheduled = INT64_MIN;     // The thread may be on another core already.
inline constexpr Result Unfinished = INT64_MIN + 1;  // One slice is done; call again for the next.
inline constexpr Result KeepRegisters = INT64_MIN + 2;

// Where an Unfinished call goes on. All zero at a call's start.
struct Progress {
  std::uint64_t cursor;
  std::uint64_t stage;
  std::uint64_t result;
};

template <class T>
T* physical(std::uint64_t address) {
  return reinterpret_cast<T*>(address + abi::KernelOffset);
}
template <class T = std::byte>
T* page_contents(PageNumber page) {
  return physical<T>(page * PageBytes);
}
inline abi::Records& records() { return *physical<abi::Records>(abi::RecordsAddress); }

// The mSWAT hardware watches for its first instruction.
extern "C" [[noreturn]] void kernel_panic(const char* message, Address pc, Address address);
[[noreturn]] void fail_assertion(const char* condition);

}  // namespace kernel

#define KERNEL_ASSERT(condition)                                   \
  (__builtin_expect(static_cast<long>(condition), 1) != 0 ? void() \
                                                          : kernel::fail_assertion(#condition))
