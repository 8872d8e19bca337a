// Judges what a faulty run left behind against the golden run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/guest/result.h"

namespace harness {

struct OutputRules {
  std::vector<std::string> ignored;      // Lines in which one of these patterns is found.
  bool unordered = false;                // Lines may come in any order.
  double tolerance = 0;                  // The relative error in a number that is acceptable.
  std::vector<std::string> check_lines;  // Patterns of lines that the program's own checks print.
  std::vector<int> check_exit_statuses;  // Statuses with which they exit.
};

enum class OutputMatch : std::uint8_t { Same, OwnCheckFired, WithinTolerance, Different };

// Throws std::invalid_argument for a bad pattern or tolerance.
void validate(const OutputRules& rules);

// Covers the exit status, standard output, standard error and every written file.
[[nodiscard]] OutputMatch compare_output(const sim::GuestResult& golden,
                                         const sim::GuestResult& faulty, const OutputRules& rules);

// For the user: where the two first differ, if they do.
[[nodiscard]] std::optional<std::string> first_difference(const sim::GuestResult& golden,
                                                          const sim::GuestResult& faulty,
                                                          const OutputRules& rules);

}  // namespace harness
