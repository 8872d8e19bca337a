// Litmus tests: a few loads and stores on each hart, run many times with random timing.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "sim/memory_image.h"

namespace sim::test {

struct Litmus {
  struct Access {
    unsigned variable;
    std::uint64_t stored = 0;  // Zero makes it a load.
  };
  // What each load gave, hart after hart, and then the final value of each variable.
  using Outcome = std::vector<std::uint64_t>;
  static constexpr unsigned Variables = 2;

  std::string name;
  std::vector<std::vector<Access>> harts;
  Outcome forbidden;  // The one that the test is known for.
};

using ReadWord = std::function<std::uint64_t(std::uint64_t address)>;

[[nodiscard]] const std::vector<Litmus>& litmus_tests();
// From every interleaving.
[[nodiscard]] std::set<Litmus::Outcome> consistent_outcomes(const Litmus& test);
[[nodiscard]] MemoryImage litmus_program(const Litmus& test, std::uint64_t seed, unsigned rounds);
[[nodiscard]] std::set<Litmus::Outcome> seen_outcomes(const Litmus& test, unsigned rounds,
                                                      const ReadWord& read);

// Every hart adds one to each of three counters `rounds` times: with an AMO, with LR and SC, and
// with a load and a store under a lock.
[[nodiscard]] MemoryImage counter_program(unsigned harts, std::uint64_t seed, unsigned rounds);
[[nodiscard]] std::vector<std::uint64_t> seen_counters(const ReadWord& read);

}  // namespace sim::test
