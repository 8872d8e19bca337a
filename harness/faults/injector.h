// Makes faults act on a machine. It touches nothing but the faults' own bits.
#pragma once

#include <span>
#include <vector>

#include "harness/faults/fault.h"
#include "sim/machine/machine.h"

namespace harness {

// The state bit that `fault` changes: the site's own, or that of the tap's mask for a net.
[[nodiscard]] sim::StateBit target_of(const Fault& fault);

class Injector {
 public:
  explicit Injector(std::span<const Fault> faults);

  // Call it before every cycle of a Machine or a LoneTile. Returns whether any fault changed a bit.
  bool apply(auto& model) const {
    const std::uint64_t now = model.cycles();
    bool changed = false;
    for (const auto& [target, cycle, permanent, value] : pokes_) {
      if (permanent ? now >= cycle : now == cycle) {
        changed |= model.poke(target, permanent ? value : !model.peek(target));
      }
    }
    return changed;
  }

 private:
  struct Poke {
    sim::StateBit target;
    std::uint64_t cycle;
    bool permanent;
    bool value;  // That a permanent fault holds.
  };
  std::vector<Poke> pokes_;
};

}  // namespace harness
