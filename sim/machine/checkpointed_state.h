// All that software can see of the machine at a checkpoint, bar the UART and the PLIC.
#pragma once

#include <array>
#include <cstdint>

#include "generated/soc.h"
#include "sim/dram.h"

namespace sim {

using StateWords = std::array<std::uint64_t, soc::StateWords>;

struct CheckpointedState {
  struct Hart {
    StateWords words{};
    std::uint64_t timer_compare = 0;
    bool software_interrupt = false;
  };

  std::array<Hart, soc::Cores> harts;
  std::uint64_t time = 0;
  Dram::Snapshot memory;
};

}  // namespace sim
