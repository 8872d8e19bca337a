// The RISC-V Supervisor Binary Interface, version 1.0: its numbers, and how S-mode calls it.
#pragma once

#include <cstdint>

namespace sbi {

enum Extension : std::uint32_t {
  Base = 0x10,
  Timer = 0x54494d45,
  Ipi = 0x735049,
  RemoteFence = 0x52464e43,
  HartState = 0x48534d,
  Reset = 0x53525354,
};

enum BaseFunction : std::uint8_t {
  SpecificationVersion,
  ImplementationId,
  ImplementationVersion,
  ProbeExtension,
  VendorId,
  ArchitectureId,
  MachineImplementationId,
};
enum FenceFunction : std::uint8_t { FenceInstructions, FenceTranslations, FenceAddressSpace };
enum HartFunction : std::uint8_t { HartStart, HartStop, HartStatus, HartSuspend };
inline constexpr unsigned OnlyFunction = 0;  // Of Timer, Ipi and Reset.

enum ResetType : std::uint8_t { Shutdown, ColdReboot, WarmReboot };
enum ResetReason : std::uint32_t {
  NoReason = 0,
  SystemFailure = 1,
  ExitStatus = 0xe000'0000,  // This implementation's own: the low 16 bits go to the finisher.
};

enum Error : std::int8_t {
  Success = 0,
  NotSupported = -2,
  InvalidParameter = -3,
  InvalidAddress = -5,
  AlreadyAvailable = -6,
};

struct Reply {
  std::int64_t error = Success;
  std::uint64_t value = 0;
};

inline Reply call(Extension extension, unsigned function, std::uint64_t first,
                  std::uint64_t second = 0, std::uint64_t third = 0, std::uint64_t fourth = 0) {
  register std::uint64_t a0 asm("a0") = first;
  register std::uint64_t a1 asm("a1") = second;
  register std::uint64_t a2 asm("a2") = third;
  register std::uint64_t a3 asm("a3") = fourth;
  register std::uint64_t a6 asm("a6") = function;
  register std::uint64_t a7 asm("a7") = extension;
  asm volatile("ecall" : "+r"(a0), "+r"(a1) : "r"(a2), "r"(a3), "r"(a6), "r"(a7) : "memory");
  return {static_cast<std::int64_t>(a0), a1};
}

}  // namespace sbi
