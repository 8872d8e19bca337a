// An S-mode payload in the kernel's place. It tries the SBI calls that the kernel has no use for,
// and ends with status zero or the line of the check that failed.
#include <atomic>
#include <cstdint>

#include "firmware/boot/csr.h"
#include "firmware/boot/sbi.h"

asm(R"(
  .pushsection .text.kernel_entry, "ax"
  .global payload
payload:
  lla sp, stacks + 1024
  slli t0, a0, 10
  add sp, sp, t0
  j run_payload
  .bss
  .balign 16
stacks:
  .skip 2048
  .global tohost
  .set tohost, 0x80100000
  .popsection
)");

extern "C" const char payload[];

namespace {

std::atomic<std::uint64_t> received;

void finish(unsigned status) {
  sbi::call(sbi::Reset, sbi::OnlyFunction, sbi::Shutdown, sbi::ExitStatus | status);
}

void check(bool condition, unsigned line = __builtin_LINE()) {
  if (!condition) finish(line);
}

sbi::Reply hart_call(sbi::HartFunction function, std::uint64_t hart, std::uint64_t opaque = 0) {
  return sbi::call(sbi::HartState, function, hart, reinterpret_cast<std::uint64_t>(payload),
                   opaque);
}

void check_base() {
  check(sbi::call(sbi::Base, sbi::SpecificationVersion, 0).value == 1 << 24);
  check(sbi::call(sbi::Base, sbi::ProbeExtension, sbi::RemoteFence).value == 1);
  check(sbi::call(sbi::Base, sbi::ProbeExtension, 0x1234).value == 0);
  check(sbi::call(static_cast<sbi::Extension>(0x1234), 0, 0).error == sbi::NotSupported);
  check(sbi::call(sbi::Ipi, sbi::OnlyFunction, 2, soc::Cores - 1).error == sbi::InvalidParameter);
  check(sbi::call(sbi::Reset, sbi::OnlyFunction, 7).error == sbi::InvalidParameter);
}

void check_hart_states() {
  constexpr std::uint64_t Stopped = 1;
  check(hart_call(sbi::HartStart, 0).error == sbi::AlreadyAvailable);
  check(hart_call(sbi::HartStart, soc::Cores).error == sbi::InvalidParameter);
  check(sbi::call(sbi::HartState, sbi::HartStart, 1, soc::DramBase).error == sbi::InvalidAddress);
  for (std::uint64_t opaque = 1; opaque < 4; ++opaque) {
    check(hart_call(sbi::HartStart, 1, opaque).error == sbi::Success);
    check(sbi::call(sbi::RemoteFence, sbi::FenceInstructions, 0, UINT64_MAX).error == sbi::Success);
    while (hart_call(sbi::HartStatus, 1).value != Stopped) continue;
    check(received == opaque);
  }
}

void check_suspend() {
  constexpr std::uint64_t Timer = csr::interrupt_bit(soc::CauseSupervisorTimer);
  const std::uint64_t deadline = csr::read<soc::CsrTime>() + 500;
  csr::write<soc::CsrSie>(Timer);
  sbi::call(sbi::Timer, sbi::OnlyFunction, deadline);
  while ((csr::read<soc::CsrSip>() & Timer) == 0) check(hart_call(sbi::HartSuspend, 0).error == 0);
  check(csr::read<soc::CsrTime>() >= deadline);
  sbi::call(sbi::Timer, sbi::OnlyFunction, UINT64_MAX);
  check((csr::read<soc::CsrSip>() & Timer) == 0);
}

}  // namespace

extern "C" void run_payload(std::uint64_t hart, std::uint64_t opaque) {
  if (hart != 0) {
    received = opaque;
    hart_call(sbi::HartStop, hart);
    check(false);
  }
  check_base();
  check_hart_states();
  check_suspend();
  finish(0);
}
