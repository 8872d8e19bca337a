// Checks every retirement of the RTL against the instruction semantics, on its own copy of memory.
//
// Feed it each tile's records in cycle order; within a cycle, tiles may come in any order. Stores
// perform at retirement, so that order must be sequentially consistent, and every load is checked.
// Tiles must run under `observe`. Records from diagnosis mode and from replays are skipped.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "sim/dram.h"
#include "sim/memory_image.h"
#include "sim/retirement.h"

namespace sim {

struct Mismatch {
  unsigned hart = 0;
  std::uint64_t pc = 0;
  std::uint32_t instruction = 0;  // Zero if none was fetched.
  std::string what;               // Such as "value of x5" or "next pc".
  std::uint64_t expected = 0;
  std::uint64_t actual = 0;

  // core2 at pc 0x10434 (0x00b50533): value of x10 is 0x7, expected 0x5
  [[nodiscard]] std::string describe() const;
};

class Lockstep {
 public:
  // Immutable, cheap to copy, and valid for any Lockstep.
  struct Saved;
  using Snapshot = std::shared_ptr<const Saved>;

  // `rom` matters only to a program that jumps into the ROM, and must outlive the checker.
  explicit Lockstep(const MemoryImage& image, std::span<const std::uint8_t> rom = {});
  ~Lockstep();

  // These two return false from the first mismatch on, and then check nothing more.
  bool retire(unsigned hart, const Retirement& record);
  // A halted core showed a soc::State* word, as for a checkpoint.
  bool state_read(unsigned hart, unsigned index, std::uint64_t value);

  // A halted core took a soc::State* word, as after a rollback.
  void state_written(unsigned hart, unsigned index, std::uint64_t value);
  void core_reset(unsigned hart);

  // Rolling the checker's memory back by itself means that later loads check the undo log too.
  // Cores run on until their reset arrives, so it takes effect at the next state_written().
  void checkpoint_memory(unsigned slot);
  void roll_back_memory(unsigned slot);
  // Or take the machine's word for it: `memory` is what the cores would now read.
  void resynchronise(const Dram::Snapshot& memory);
  [[nodiscard]] const Dram& memory() const;

  [[nodiscard]] const std::optional<Mismatch>& mismatch() const;
  // Forgets the mismatch, and goes on from what the core should have done.
  void forgive();
  [[nodiscard]] std::uint64_t next_pc(unsigned hart) const;
  [[nodiscard]] std::uint64_t checked() const;  // Records, skipped ones excluded.

  void spill_to(const std::shared_ptr<SpillFile>& file);  // As in Dram.
  [[nodiscard]] Snapshot snapshot();
  void restore(const Snapshot& snapshot);

 private:
  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace sim
