// The fault-free run that faulty runs are judged against.
#pragma once

#include <cstdint>
#include <span>

#include "sim/guest/result.h"
#include "sim/iss/iss.h"
#include "sim/machine/machine.h"

namespace harness {

// A symptom more instructions than the window after the first architectural corruption is too late
// to recover from. Both settings change rows, so they belong to a campaign's identity.
struct Window {
  std::uint64_t instructions = 10'000'000;
  bool finish_on_iss = false;  // Once the window has passed, and with the fault gone.
};

struct GoldenRun {
  sim::MemoryImage image;
  // For every later run: lockstep is on, and the detectors' thresholds suit this program.
  sim::MachineOptions options;
  Window window;  // For every later run too. Set it after profile().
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
[[nodiscard]] sim::GuestResult guest_result(const sim::Iss& iss);

}  // namespace harness
