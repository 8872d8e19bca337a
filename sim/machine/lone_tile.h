// One tile, simulated against the recorded link of a run under lockstep. For as long as it gives
// back what it gave then, the rest of the machine would do just what it did then, whatever the
// tile holds inside.
#pragma once

#include <cstdint>
#include <memory>

#include "sim/machine/link_tape.h"
#include "sim/machine/machine.h"

namespace sim {

class LoneTile {
 public:
  // How the outputs differed from the recorded ones, judged by 64-bit digests.
  enum class Drift : std::uint8_t {
    None,
    Values,  // Only in results, addresses or saved registers, which the checker alone would see.
    Link,
  };

  // The tape must outlive it.
  LoneTile(const LinkTape& tape, unsigned core);
  ~LoneTile();

  // `cycle` is the start of one of the tape's blocks.
  void restore(const Machine::TileState& state, std::uint64_t cycle);
  [[nodiscard]] Machine::TileState save();
  [[nodiscard]] bool equals(const Machine::TileState& state) const;

  // One clock cycle. Drift shows only at the end of a block, and covers that block.
  Drift step();

  // As in Machine.
  [[nodiscard]] std::uint64_t cycles() const;
  [[nodiscard]] bool peek(const StateBit& bit) const;
  bool poke(const StateBit& bit, bool value);

 private:
  struct Model;
  std::unique_ptr<Model> model_;
};

}  // namespace sim
