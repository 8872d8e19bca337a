// Saves, restores and compares all that a state table lists. The state is cut into chunks, and a
// chunk that did not change is shared with the previous copy, so a copy holds only what changed.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/machine/state_table.h"

namespace sim {

class StateSaver {
 public:
  using Chunk = std::vector<std::uint8_t>;
  // Valid for every instance of the same model.
  using Saved = std::vector<std::shared_ptr<const Chunk>>;

  explicit StateSaver(const StateTable& table);

  [[nodiscard]] Saved save();
  // The model must settle afterwards.
  void restore(const Saved& saved);
  [[nodiscard]] bool equals(const Saved& saved) const;

 private:
  using Pieces = std::vector<std::span<std::uint8_t>>;  // Where one chunk's bytes live.

  std::vector<Pieces> layout_;
  Saved previous_;
};

}  // namespace sim
