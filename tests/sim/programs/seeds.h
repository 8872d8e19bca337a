// The seeds of a randomised test. SEEDS=1000-1999 in the environment replaces them, for a longer
// hunt.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <ranges>
#include <sstream>
#include <stdexcept>

namespace sim::test {

inline auto seeds(std::uint64_t usual_count) {
  std::uint64_t first = 1;
  std::uint64_t last = usual_count;
  if (const char* range = std::getenv("SEEDS")) {
    char dash = 0;
    if (!(std::istringstream(range) >> first >> dash >> last) || dash != '-' || last < first) {
      throw std::invalid_argument("SEEDS is not a range; write it as FIRST-LAST");
    }
  }
  return std::views::iota(first, last + 1);
}

}  // namespace sim::test
