// What a machine's DRAM holds when it leaves reset. Every byte that no segment covers is zero.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace sim {

struct MemoryImage {
  struct Segment {
    std::uint64_t address;  // Physical.
    std::vector<std::uint8_t> bytes;
  };
  std::vector<Segment> segments;

  // Only for a bare program, which ends by storing an odd value at this physical address.
  std::optional<std::uint64_t> tohost;
  // Only under the kernel: the first PCs of its panic and fatal-signal routines.
  std::optional<std::uint64_t> panic_pc;
  std::optional<std::uint64_t> fatal_signal_pc;

  // Only after a fast-forward: the function that the run resumes in, and where it returns to.
  struct Region {
    std::uint64_t begin;
    std::uint64_t end;
    std::uint64_t return_pc;
  };
  std::optional<Region> region{};
  // The region of interest lasts until such an instruction retires for the last time.
  [[nodiscard]] bool in_region(std::uint64_t pc) const {
    return !region || (pc >= region->begin && pc < region->end) || pc == region->return_pc;
  }
};

}  // namespace sim
