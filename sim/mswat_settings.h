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

  // Zero leaves these three to profiled() or, with no profile, to their defaults.
  std::uint32_t high_os_instructions = 0;
  std::uint32_t loop_cycles = 0;
  std::uint32_t checkpoint_cycles = 0;

  std::uint32_t loop_share = 100;
  std::uint32_t silence_cycles = 10'000;
  std::uint32_t fifo_words = soc::TraceFifoWords;
  std::uint32_t log_bytes = 256 * 1024;
  std::uint32_t first_iteration_cycles = 2'000;
  std::uint32_t longest_iteration_cycles = 100'000;
  std::uint32_t trace_cycles = 150'000;
  bool rom_routine = true;

  // Start a diagnosis, with no symptom, once the program has run this many cycles. Time spent in
  // checkpoints and diagnoses does not count.
  std::optional<std::uint32_t> force_at;

  bool operator==(const MswatSettings&) const = default;

  // The values in force.
  [[nodiscard]] std::uint32_t high_os_limit() const;
  [[nodiscard]] std::uint32_t loop_limit() const;
  [[nodiscard]] std::uint32_t checkpoint_interval() const;
  // Once the program is that old, a kept checkpoint is always at least this far back.
  [[nodiscard]] std::uint64_t horizon_cycles() const;
  // The longest that a detector may need to see a hang or a stuck kernel.
  [[nodiscard]] std::uint64_t slowest_detector_cycles() const;
};

// The settings that users choose, under the names that options and plans give them.
void for_each_setting(auto& settings, auto visit) {
  visit("high-os-instructions", settings.high_os_instructions,
        "High-OS fires after this many in one visit to the kernel.");
  visit("loop-cycles", settings.loop_cycles, "A branch that keeps its share this long is a hang.");
  visit("loop-share", settings.loop_share, "That share is one in this many instructions.");
  visit("silence-cycles", settings.silence_cycles, "A core that stalls this long is silent.");
  visit("checkpoint-cycles", settings.checkpoint_cycles, "From one checkpoint to the next.");
  visit("first-iteration-cycles", settings.first_iteration_cycles, "How long the first trace is.");
  visit("longest-iteration-cycles", settings.longest_iteration_cycles, "How long traces grow.");
  visit("trace-cycles", settings.trace_cycles, "How long to trace from one checkpoint in all.");
  visit("log-bytes", settings.log_bytes, "One core's trace ends the iteration at this size.");
  visit("fifo-words", settings.fifo_words, "The depth of each core's trace buffer.");
  visit("rom-routine", settings.rom_routine, "Diagnose by the paper's algorithm alone.");
}

// `settings`, watching the PCs of the image's kernel. A bare program takes traps on purpose and has
// no kernel to measure, so its detectors are off.
[[nodiscard]] MswatSettings watching(const MemoryImage& image, MswatSettings settings = {});

// `settings`, with what was left open filled in: thresholds at twice the peaks of a finished
// fault-free run, and checkpoints far enough apart to outlast them. Throws std::invalid_argument
// if that run would have crossed a threshold that was given.
[[nodiscard]] MswatSettings profiled(const MswatStatus& fault_free, MswatSettings settings);

// The words of the SoC's `mswat_settings_i`, lowest first. Throws std::invalid_argument naming the
// setting that is out of range, and its range.
[[nodiscard]] std::array<std::uint32_t, soc::SettingWords> setting_words(
    const MswatSettings& settings);

}  // namespace sim
