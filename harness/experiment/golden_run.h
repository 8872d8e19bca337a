// The fault-free run that faulty runs are judged against.
#pragma once

#include <cstdint>
#include <span>

#include "sim/guest/result.h"
#include "sim/machine/machine.h"

namespace harness {

struct GoldenRun {
  sim::MemoryImage image;
  // For every later run: lockstep is on, and the detectors' thresholds suit this program.
  sim::MachineOptions options;
  sim::GuestResult result;
  std::uint64_t cycles = 0;
  // When the program's first and last instructions retired, in user mode.
  std::uint64_t first_user_cycle = 0;
  std::uint64_t last_user_cycle = 0;
};

// Runs the program to profile it, and again if the profile moves the checkpoints, and with them
// the timing. Throws std::invalid_argument if it crashes or hangs with no fault.
[[nodiscard]] GoldenRun profile(sim::MemoryImage image, std::span<const std::uint8_t> rom,
                                const sim::MswatSettings& settings = {});

[[nodiscard]] sim::GuestResult guest_result(const sim::Machine& machine);

}  // namespace harness
