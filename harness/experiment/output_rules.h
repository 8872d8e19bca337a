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
  // Of the files that the program writes, only these are compared. Empty means all.
  std::vector<std::string> compared_files{};
  // Pictures at least this close, in dB, are acceptable whatever else differs. Zero is off.
  double psnr = 0;
  std::string decoder{};          // A program that turns the written files into the pictures.
  std::string compare_command{};  // Decides what is acceptable, given a folder of each output.
  std::string folder = ".";       // Where that command runs, and where the decoder's path starts.
};

enum class OutputMatch : std::uint8_t { Same, OwnCheckFired, WithinTolerance, Different };

// Throws std::invalid_argument for a bad pattern or tolerance.
void validate(const OutputRules& rules);

// Throws std::invalid_argument for a rule that this output shows to be mistaken.
void check_rules_fit(const sim::GuestResult& golden, const OutputRules& rules);

// The one spelling of a path that the guest can spell in several ways.
[[nodiscard]] std::string guest_path(std::string path);

// Covers the exit status, standard output, standard error and the compared files. Output that
// differs is acceptable if the tolerance, the PSNR or the command says so.
[[nodiscard]] OutputMatch compare_output(const sim::GuestResult& golden,
                                         const sim::GuestResult& faulty, const OutputRules& rules);

// For the user: where the two first differ, if they do.
[[nodiscard]] std::optional<std::string> first_difference(const sim::GuestResult& golden,
                                                          const sim::GuestResult& faulty,
                                                          const OutputRules& rules);

// The first compared line of `golden` that is nowhere in the same stream of `other`.
[[nodiscard]] std::optional<std::string> first_missing_line(const sim::GuestResult& golden,
                                                            const sim::GuestResult& other,
                                                            const OutputRules& rules);

}  // namespace harness
