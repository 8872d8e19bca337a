// What each tile got from the rest of the machine in one run, and digests of what it gave back.
// With it, a LoneTile can repeat one tile's part of that run with no other model evaluated.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "generated/soc.h"
#include "sim/spill_file.h"

namespace sim {

struct LinkTape {
  static constexpr std::uint64_t BlockCycles = 1024;

  std::shared_ptr<SpillFile> file;
  // By core, then by time from cycle 0. Their format is in tape_format.h.
  std::array<std::vector<std::span<const std::uint8_t>>, soc::Cores> blocks;
};

}  // namespace sim
