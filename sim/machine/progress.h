// How far the program has come on each core, and whether it is still moving.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "generated/soc.h"

namespace sim {

// Traps, replays and the diagnosis firmware do not count.
struct CoreProgress {
  std::uint64_t instructions = 0;
  std::uint64_t last_cycle = 0;
  std::uint64_t last_pc = 0;
  bool operator==(const CoreProgress&) const = default;
};
using Progress = std::array<CoreProgress, soc::Cores>;

// Ends a simulation that would otherwise never end. It is far slower than mSWAT's own detectors,
// so it speaks only where they are off or have failed.
class StallWatch {
 public:
  static constexpr std::uint64_t Period = 4096;
  static constexpr std::uint64_t CoreLimit = 64 * Period;
  static constexpr std::uint64_t DiagnosisLimit = 4096 * Period;

  struct Sample {
    std::uint64_t cycle;
    std::array<bool, soc::Cores> asleep;
    bool timer_armed;
    std::optional<std::uint64_t> diagnosing_since;
  };

  // Once in each period. Returns whether the machine has stalled.
  bool stalled(const Progress& progress, const Sample& sample);
  [[nodiscard]] const std::string& cause() const { return cause_; }

  bool operator==(const StallWatch&) const = default;

 private:
  std::array<std::uint64_t, soc::Cores> last_excused_{};  // Seen asleep, or in a diagnosis.
  std::uint64_t last_wakeable_ = 0;
  std::string cause_;
};

}  // namespace sim
