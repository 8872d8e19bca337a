// Saves, restores and compares all that a state table lists. The state is cut into pages, and a
// page that did not change is shared with the previous copy, so a copy holds only what changed.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/machine/state_table.h"
#include "sim/spill_file.h"

namespace sim {

class StateSaver {
 public:
  // Valid for every instance of the same model.
  using Saved = std::vector<std::shared_ptr<const Page>>;

  explicit StateSaver(const StateTable& table);

  // New pages go to `file`, if there is one.
  [[nodiscard]] Saved save(const std::shared_ptr<SpillFile>& file = nullptr);
  // The model must settle afterwards.
  void restore(const Saved& saved);
  [[nodiscard]] bool equals(const Saved& saved) const;

 private:
  using Pieces = std::vector<std::span<std::uint8_t>>;  // Where one page's bytes live.

  std::vector<Pieces> layout_;
  Saved previous_;
};

}  // namespace sim
