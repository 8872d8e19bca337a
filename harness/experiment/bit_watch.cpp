#include "harness/experiment/bit_watch.h"

namespace harness {

BitWatch::BitWatch(const sim::Machine& machine, std::span<const sim::StateBit> bits) {
  for (const sim::StateBit& bit : bits) {
    if (!index_.emplace(key_of(bit), bytes_.size()).second) continue;
    const sim::StateVariable& variable = machine.tile_state(bit.core).variables()[bit.variable];
    bytes_.push_back(variable.entry(bit.entry) + bit.bit / 8);
  }
}

void BitWatch::start_interval() { intervals_.emplace_back(bytes_.size()); }

bool BitWatch::took_value(const sim::StateBit& bit, bool value, std::size_t interval) const {
  const Seen seen = intervals_.at(interval)[index_.at(key_of(bit))];
  return ((value ? seen.ones : seen.zeros) >> bit.bit % 8 & 1) != 0;
}

}  // namespace harness
