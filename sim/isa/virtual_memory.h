// Fetches, loads and stores at any alignment, made of a platform's translations and physical
// accesses.
#pragma once

#include "sim/isa/instruction.h"
#include "sim/isa/platform.h"
#include "sim/isa/translation.h"

namespace sim::isa {

template <Platform P>
class VirtualMemory {
 public:
  constexpr explicit VirtualMemory(P& platform) : platform_(platform) {}

  constexpr Outcome fetch(Word pc) {
    const Outcome first = platform_.translate(pc, Access::Fetch);
    if (first.faulted()) return first;
    const Word low = platform_.read(first.value, 2);
    if (length_of(low) == 2) return {low};
    const Outcome second = bytes_left_in_page(pc) > 2 ? Outcome{first.value + 2}
                                                      : platform_.translate(pc + 2, Access::Fetch);
    if (second.faulted()) return second;
    return {low | platform_.read(second.value, 2) << 16};
  }

  constexpr Outcome load(Word address, unsigned size) {
    const auto [first, second, first_size] = locate(address, size, Access::Load);
    if (first.faulted()) return first;
    if (first_size == size) return {platform_.read(first.value, size)};
    if (second.faulted()) return second;
    return {platform_.read(first.value, first_size) |
            platform_.read(second.value, size - first_size) << 8 * first_size};
  }

  constexpr Outcome store(Word address, unsigned size, Word data) {
    const auto [first, second, first_size] = locate(address, size, Access::Store);
    if (first.faulted()) return first;
    if (second.faulted()) return second;
    platform_.write(first.value, first_size, data & low_bits(8 * first_size));
    if (first_size < size) platform_.write(second.value, size - first_size, data >> 8 * first_size);
    return {};
  }

  // Devices take neither atomics nor accesses that cross a doubleword.
  constexpr Outcome translate_to_dram(Word address, Access access) {
    const Outcome physical = platform_.translate(address, access);
    return physical.faulted() || is_dram(physical.value) ? physical : access_fault(address, access);
  }

 private:
  struct Parts {
    Outcome first;
    Outcome second;  // In the next page.
    unsigned first_size;
  };

  static constexpr unsigned bytes_left_in_page(Word address) {
    return static_cast<unsigned>(PageBytes - (address & PageOffsetMask));
  }

  constexpr Parts locate(Word address, unsigned size, Access access) {
    if (address % 8 + size <= 8) return {platform_.translate(address, access), {}, size};
    const Outcome first = translate_to_dram(address, access);
    const unsigned room = bytes_left_in_page(address);
    if (first.faulted() || size <= room) return {first, {}, size};
    return {first, translate_to_dram(address + room, access), room};
  }

  P& platform_;
};

}  // namespace sim::isa
