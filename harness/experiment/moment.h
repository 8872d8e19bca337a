// Points in a run, in cycles and in each core's instructions.
#pragma once

#include <array>
#include <cstdint>

#include "sim/machine/progress.h"

namespace harness {

struct Moment {
  std::uint64_t cycle = 0;
  std::array<std::uint64_t, soc::Cores> instructions{};

  [[nodiscard]] static Moment of(const sim::Progress& progress, std::uint64_t cycle) {
    Moment now{.cycle = cycle};
    for (unsigned core = 0; core < soc::Cores; ++core) {
      now.instructions[core] = progress[core].instructions;
    }
    return now;
  }
  bool operator==(const Moment&) const = default;
};

// When each core last retired. Only later does it show that a core stopped there.
struct LastRetirements {
  std::array<Moment, soc::Cores> of_core{};

  // After every cycle.
  void update(const sim::Progress& progress, std::uint64_t cycle) {
    const Moment now = Moment::of(progress, cycle);
    for (unsigned core = 0; core < soc::Cores; ++core) {
      if (progress[core].last_cycle == cycle) of_core[core] = now;
    }
  }
  bool operator==(const LastRetirements&) const = default;
};

}  // namespace harness
