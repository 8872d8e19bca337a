#include "harness/experiment/bit_watch.h"

namespace harness {

BitWatch::BitWatch(const sim::Machine& machine, std::span<const sim::StateBit> bits) {
  std::map<const std::uint8_t*, std::size_t> indices;
  for (const sim::StateBit& bit : bits) {
    const sim::StateVariable& variable = machine.tile_state(bit.core).variables()[bit.variable];
    // An aligned word that has one byte inside the model lies wholly inside it.
    const std::uint8_t* byte = variable.entry(bit.entry) + bit.bit / 8;
    const unsigned offset = reinterpret_cast<std::uintptr_t>(byte) % sizeof(std::uint64_t);
    const auto [word, is_new] = indices.emplace(byte - offset, words_.size());
    if (is_new) words_.push_back(word->first);
    places_[bit] = {word->second, offset * 8 + bit.bit % 8};
  }
}

bool BitWatch::took_value(const sim::StateBit& bit, bool value, std::size_t interval) const {
  const Place place = places_.at(bit);
  const Seen seen = intervals_.at(interval)[place.word];
  return ((value ? seen.ones : seen.zeros) >> place.bit & 1) != 0;
}

}  // namespace harness
