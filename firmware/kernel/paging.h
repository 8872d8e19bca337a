// Demand paging, and the kernel's own access to the program's memory. The kernel walks the page
// table in software for that, so any trap inside the kernel is a panic.
#pragma once

#include <cerrno>
#include <span>

#include "firmware/kernel/locks.h"

namespace kernel {

enum class Fault : std::uint8_t { Resolved, Unmapped, Forbidden, BeyondFile };

// All but the templates need the memory lock. `access` is pte::Read, pte::Write or pte::Execute.
Fault resolve_fault(Address address, std::uint64_t access);

// The first of `size` bytes at `address`, up to the end of its page. Empty if the access is
// refused.
std::span<std::byte> user_bytes(Address address, std::uint64_t size, std::uint64_t access);
[[nodiscard]] bool copy_from_user(void* to, Address from, std::uint64_t size);
[[nodiscard]] bool copy_to_user(Address to, const void* from, std::uint64_t size);

template <class T>
[[nodiscard]] bool read_user(Address address, T& value) {
  const Holding holding(memory_lock);
  return copy_from_user(&value, address, sizeof value);
}

template <class T>
[[nodiscard]] bool write_user(Address address, const T& value) {
  const Holding holding(memory_lock);
  return copy_to_user(address, &value, sizeof value);
}

// For a system call's optional output: a null address asks for none. Zero or -EFAULT.
template <class T>
[[nodiscard]] Result report(Address address, const T& value) {
  return address == 0 || write_user(address, value) ? 0 : -EFAULT;
}

}  // namespace kernel
