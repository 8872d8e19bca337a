// What a program under the kernel has left in guest memory.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace sim {

// Fills `bytes` from guest DRAM as the cores see it, dirty cache lines included. It is only asked
// for ranges inside the DRAM that cores can reach.
using ReadPhysical = std::function<void(std::uint64_t address, std::span<std::uint8_t> bytes)>;

struct GuestResult {
  enum class Ending : std::uint8_t { Running, Exited, Signalled, Panicked, CheckFired };

  Ending ending = Ending::Running;
  // As a shell shows it: the program's own status, or 128 plus the signal. A panic is 255.
  // The kernel gives the finisher the same number.
  int exit_status = 0;
  // For the user, empty after a normal exit: "killed by SIGSEGV at pc 0x10632, address 0x0",
  // or "kernel panic: ...".
  std::string message;
  std::string standard_output;
  std::string standard_error;
  std::map<std::string, std::string> written_files;  // By guest path, which is not to be trusted.
  std::vector<std::string> unsupported_calls;        // System calls that were answered with ENOSYS.
  bool damaged = false;  // The kernel's records were inconsistent, so parts above may be missing.

  bool operator==(const GuestResult&) const = default;
};

// Works at any moment of a run and whatever the memory holds. It reads some kilobytes plus the
// output, and never more in all than the guest's DRAM.
[[nodiscard]] GuestResult read_guest_result(const ReadPhysical& read);

}  // namespace sim
