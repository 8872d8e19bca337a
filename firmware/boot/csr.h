// Control and status registers, and the few privileged instructions that C++ code needs.
#pragma once

#include <cstdint>

#include "generated/soc.h"

namespace csr {

template <unsigned Number>
std::uint64_t read() {
  std::uint64_t value;
  asm volatile("csrr %0, %1" : "=r"(value) : "i"(Number));
  return value;
}

template <unsigned Number>
void write(std::uint64_t value) {
  asm volatile("csrw %0, %z1" : : "i"(Number), "rJ"(value) : "memory");
}

template <unsigned Number>
void set(std::uint64_t bits) {
  asm volatile("csrs %0, %1" : : "i"(Number), "r"(bits) : "memory");
}

template <unsigned Number>
void clear(std::uint64_t bits) {
  asm volatile("csrc %0, %1" : : "i"(Number), "r"(bits) : "memory");
}

// Clears `bits`, and returns the old value.
template <unsigned Number>
std::uint64_t take(std::uint64_t bits) {
  asm volatile("csrrc %0, %1, %0" : "+r"(bits) : "i"(Number) : "memory");
  return bits;
}

// An interrupt's bit in mip and mie, and its value in mcause, from its soc::Cause* name.
constexpr std::uint64_t interrupt_bit(unsigned cause) { return std::uint64_t{1} << (cause % 16); }
constexpr std::uint64_t interrupt_cause(unsigned cause) {
  return std::uint64_t{1} << 63 | (cause % 16);
}

inline void wait_for_interrupt() { asm volatile("wfi" : : : "memory"); }
inline void flush_tlb() { asm volatile("sfence.vma" : : : "memory"); }
inline void flush_instruction_cache() { asm volatile("fence.i" : : : "memory"); }

}  // namespace csr
