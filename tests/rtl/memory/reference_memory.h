// A sequentially consistent memory that remembers when each value was there.
#pragma once

#include <cstdint>
#include <ranges>
#include <unordered_map>
#include <vector>

#include "tests/rtl/memory/bench.h"

namespace memory_test {

constexpr Word merge_bytes(Word old_word, Word new_word, unsigned bytes) {
  for (unsigned byte = 0; byte < 8; ++byte) {
    if ((bytes >> byte & 1) != 0) old_word ^= (old_word ^ new_word) & Word{0xff} << 8 * byte;
  }
  return old_word;
}

class ReferenceMemory {
 public:
  using Contents = std::unordered_map<Address, Word>;

  [[nodiscard]] Word now(Address address) const { return history_.at(address).back().value; }
  void write(Address address, Word value, std::uint64_t cycle) {
    history_[address].push_back({cycle, value});
  }

  [[nodiscard]] bool held_since(Address address, Word value, std::uint64_t cycle) const {
    for (const Version& version : history_.at(address) | std::views::reverse) {
      if (version.value == value) return true;
      if (version.cycle < cycle) break;
    }
    return false;
  }

  [[nodiscard]] Contents contents() const {
    Contents contents;
    for (const auto& [address, versions] : history_) contents[address] = versions.back().value;
    return contents;
  }
  void restore(const Contents& contents) {
    for (const auto& [address, value] : contents) history_[address] = {{0, value}};
  }

 private:
  struct Version {
    std::uint64_t cycle;
    Word value;
  };
  std::unordered_map<Address, std::vector<Version>> history_;
};

}  // namespace memory_test
