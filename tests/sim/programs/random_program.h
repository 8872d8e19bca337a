// Seeded random programs that always end.
#pragma once

#include <cstdint>

#include "sim/memory_image.h"

namespace sim::test {

// A bare program for one or more harts that share their data and page tables. It uses all of
// RV64GC and all three modes, checks nothing itself, and exits with status 0.
[[nodiscard]] MemoryImage random_program(std::uint64_t seed,
                                         unsigned instructions_per_hart = 10'000);

// One hart's unprivileged instructions, which log every result behind their data. From `entry`, it
// ends with Linux's calls to write data and log to standard output and to exit. From the reset
// vector it stops at the first of them, with the address in a1 and the size in a2.
struct PortableProgram {
  MemoryImage image;
  std::uint64_t entry;
};
[[nodiscard]] PortableProgram portable_program(std::uint64_t seed, unsigned instructions);

}  // namespace sim::test
