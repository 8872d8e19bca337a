// The two devices that M-mode drives: the CLINT, and a finisher that speaks as QEMU's sifive_test.
#pragma once

#include <cstdint>

#include "firmware/boot/csr.h"
#include "generated/soc.h"
#include "sim/isa/guest_abi.h"

namespace boot {

// The fences order the store after and before ordinary memory accesses.
template <class T>
void write_device(std::uint64_t address, T value) {
  asm volatile("fence w, o" : : : "memory");
  *reinterpret_cast<volatile T*>(address) = value;
  asm volatile("fence o, rw" : : : "memory");
}

inline void set_software_interrupt(std::uint64_t hart, bool pending) {
  write_device<std::uint32_t>(sim::guest_abi::software_interrupt_address(hart), pending ? 1 : 0);
}

inline void set_timer_compare(std::uint64_t hart, std::uint64_t time) {
  write_device(sim::guest_abi::timer_compare_address(hart), time);
}

[[noreturn]] inline void power_off(std::uint16_t status) {
  constexpr std::uint32_t Pass = 0x5555;
  constexpr std::uint32_t Fail = 0x3333;
  csr::write<soc::CsrMie>(0);
  write_device(soc::FinisherBase, status == 0 ? Pass : std::uint32_t{status} << 16 | Fail);
  while (true) csr::wait_for_interrupt();
}

}  // namespace boot
