// Reads guest memory as a core would see it, through the caches, without disturbing the machine.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/dram.h"
#include "sim/machine/state_table.h"

namespace sim {

// It keeps pointers into the tables and the DRAM, and is right between any two clock edges, except
// while a rollback is under way.
class CoherentReader {
 public:
  CoherentReader(const StateTable& uncore, std::span<const StateTable> tiles, const Dram& dram);

  // The caller checks the physical range with Dram::contains().
  void read(std::uint64_t address, std::span<std::uint8_t> bytes) const;
  // Makes a copy of the DRAM hold what the cores would read. The L1Ds must be clean.
  void write_back(Dram& copy) const;

 private:
  struct L1d {
    const StateVariable *sweeping, *entries, *data;
    const StateVariable *writing_back, *writeback_line, *writeback_data;
  };
  struct L2 {
    const StateVariable *group_live, *live, *tags, *access, *data;
  };

  // Each gives a line's bytes, or null if that cache holds nothing newer than the next level.
  [[nodiscard]] static const std::uint8_t* find_in(const L1d& cache, std::uint64_t line);
  [[nodiscard]] static const std::uint8_t* find_in(const L2& cache, std::uint64_t line);
  [[nodiscard]] const std::uint8_t* newest(std::uint64_t line) const;

  std::vector<L1d> l1ds_;
  L2 l2_;
  const Dram* dram_;
};

}  // namespace sim
