// All that a user can say about a program for fault injection, beyond its inputs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/experiment/output_rules.h"
#include "sim/guest/program.h"

namespace harness {

struct ProgramRules : OutputRules {
  std::vector<std::string> check_functions{};  // The program calls one when its own check fails.
  std::string region{};                        // The function of interest; empty for the whole run.
  bool skips_prechecks = false;
  std::uint64_t max_cycles = 1'000'000'000;  // On the ISS. A longer program is taken to hang.
};

// The one list of the rules, under their names as options and in plans.
void for_each_rule(auto& rules, auto visit) {
  visit("ignore", rules.ignored);
  visit("unordered", rules.unordered);
  visit("compare-file", rules.compared_files);
  visit("tolerance", rules.tolerance);
  visit("psnr", rules.psnr);
  visit("decoder", rules.decoder);
  visit("compare-command", rules.compare_command);
  visit("self-check-line", rules.check_lines);
  visit("self-check-status", rules.check_exit_statuses);
  visit("self-check-function", rules.check_functions);
  visit("region", rules.region);
  visit("no-prechecks", rules.skips_prechecks);
  visit("max-cycles", rules.max_cycles);
}

// What applies to the program of this name unless the user says otherwise.
[[nodiscard]] ProgramRules bundled_rules(std::string_view name);

// What every run of the program starts from: its beginning, or that of its region of interest.
// Throws std::invalid_argument for a bad program, one that does not end, or a function that it
// lacks or never calls.
[[nodiscard]] sim::MemoryImage boot_image(const sim::Program& program, const ProgramRules& rules);

// Throws std::invalid_argument if the compared output depends on timing, which would give false
// SDCs, or holds no result, which would give none. `image` is from boot_image().
void precheck(const sim::Program& program, const sim::MemoryImage& image,
              const ProgramRules& rules);

}  // namespace harness
