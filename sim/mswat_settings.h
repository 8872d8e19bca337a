// The run-time settings of the mSWAT hardware and firmware. None of them needs a rebuild.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "generated/soc.h"
#include "sim/memory_image.h"
#include "sim/mswat_status.h"

namespace sim {

struct MswatSettings {
  bool enabled = true;  // If not, there are no checkpoints and no diagnosis.

  // A detector that is off still measures its peak, for profiling.
  bool exact_detectors = true;      // Fatal trap, panic, stall, deadlock, and the spare inputs.
  bool heuristic_detectors = true;  // High-OS and loop.
  std::optional<std::uint64_t> fatal_signal_pc;
  std::optional<std::uint64_t> panic_pc;
  std::uint32_t high_os_instructions = 50'000;  // In one visit to the kernel.
  // A loop is one branch that stays above 1 in `loop_share` instructions for `loop_cycles`.
  std::uint32_t loop_cycles = 600'000;
  std::uint32_t loop_share = 100;
  std::uint32_t silence_cycles = 10'000;  // Without retiring, or without obeying the hub.

  std::uint32_t checkpoint_cycles = 100'000;

  std::uint32_t fifo_words = soc::TraceFifoWords;
  std::uint32_t log_bytes = 256 * 1024;  // One core's trace ends the iteration at this size.
  std::uint32_t first_iteration_cycles = 2'000;
  std::uint32_t longest_iteration_cycles = 100'000;
  std::uint32_t trace_cycles = 150'000;  // All iterations from one checkpoint together.
  bool rom_routine = true;

  // Start a diagnosis, with no symptom, once the program has run this many cycles. Time spent in
  // checkpoints and diagnoses does not count.
  std::optional<std::uint32_t> force_at;

  bool operator==(const MswatSettings&) const = default;

  // Once the program is that old, a kept checkpoint is always at least this far back.
  [[nodiscard]] std::uint64_t horizon_cycles() const;
  // The longest that a detector may need to see a hang or a stuck kernel.
  [[nodiscard]] std::uint64_t slowest_detector_cycles() const;
};

// `settings`, watching the PCs of the image's kernel. A bare program takes traps on purpose and has
// no kernel to measure, so its detectors are off.
[[nodiscard]] MswatSettings watching(const MemoryImage& image, MswatSettings settings = {});

// `settings`, with heuristic thresholds at twice the peaks of a finished fault-free run, and with
// checkpoints far enough apart to outlast them.
[[nodiscard]] MswatSettings profiled(const MswatStatus& fault_free, MswatSettings settings);

// The words of the SoC's `mswat_settings_i`, lowest first. Throws std::invalid_argument naming the
// setting that is out of range, and its range.
[[nodiscard]] std::array<std::uint32_t, soc::SettingWords> setting_words(
    const MswatSettings& settings);

}  // namespace sim
