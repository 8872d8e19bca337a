#include "harness/experiment/output_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <ranges>
#include <regex>
#include <stdexcept>
#include <string_view>

#include "harness/experiment/compare_command.h"
#include "harness/experiment/pictures.h"
#include "sim/isa/guest_abi.h"

namespace harness {
namespace {

constexpr std::size_t ShownCharacters = 100;
constexpr std::size_t SearchedCharacters = 2048;  // std::regex recurses once for each.

class Patterns {
 public:
  explicit Patterns(const std::vector<std::string>& patterns) {
    for (const std::string& pattern : patterns) {
      try {
        patterns_.emplace_back(pattern);
      } catch (const std::regex_error&) {
        throw std::invalid_argument(
            fmt::format("'{}' is not a regular expression: use ECMAScript's syntax, with a "
                        "backslash before any of "
                        "()[]{{}}*+?| that stands for itself",
                        pattern));
      }
    }
  }

  [[nodiscard]] bool found_in(std::string_view line) const {
    if (line.ends_with('\n')) line.remove_suffix(1);
    line = line.substr(0, SearchedCharacters);
    return std::ranges::any_of(patterns_, [&](const std::regex& pattern) {
      return std::regex_search(line.begin(), line.end(), pattern);
    });
  }

 private:
  std::vector<std::regex> patterns_;
};

using Lines = std::vector<std::string_view>;  // Each with its newline.
using Streams = std::map<std::string, Lines>;

bool is_compared(const std::string& path, const OutputRules& rules) {
  return rules.compared_files.empty() ||
         std::ranges::count(rules.compared_files, guest_path(path), guest_path) > 0;
}

sim::GuestResult with_compared_files(sim::GuestResult result, const OutputRules& rules) {
  std::erase_if(result.written_files,
                [&](const auto& file) { return !is_compared(file.first, rules); });
  return result;
}

Streams streams_of(const sim::GuestResult& result, const OutputRules& rules) {
  const Patterns ignored(rules.ignored);
  const auto lines_of = [&](std::string_view text) {
    Lines lines;
    while (!text.empty()) {
      const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
      if (!ignored.found_in(line)) lines.push_back(line);
      text.remove_prefix(line.size());
    }
    if (rules.unordered) std::ranges::sort(lines);
    return lines;
  };
  Streams streams{{"standard output", lines_of(result.standard_output)},
                  {"standard error", lines_of(result.standard_error)}};
  for (const auto& [path, text] : result.written_files) {
    if (is_compared(path, rules)) streams[fmt::format("the file {:?}", path)] = lines_of(text);
  }
  return streams;
}

bool same_ending(const sim::GuestResult& golden, const sim::GuestResult& faulty) {
  return golden.ending == faulty.ending && golden.exit_status == faulty.exit_status &&
         golden.damaged == faulty.damaged;
}

bool own_check_fired(const sim::GuestResult& result, const OutputRules& rules) {
  const Patterns checks(rules.check_lines);
  return result.ending == sim::GuestResult::Ending::CheckFired ||
         std::ranges::count(rules.check_exit_statuses, result.exit_status) > 0 ||
         std::ranges::any_of(streams_of(result, {}), [&](const auto& stream) {
           return std::ranges::any_of(stream.second,
                                      [&](std::string_view line) { return checks.found_in(line); });
         });
}

// Removes the finite number that `text` starts with, if it does.
std::optional<double> take_number(std::string_view& text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || !std::isfinite(number)) return std::nullopt;
  text.remove_prefix(end - text.data());
  return number;
}

bool within_tolerance(std::string_view golden, std::string_view faulty, double tolerance) {
  while (!golden.empty() && !faulty.empty()) {
    if (const auto expected = take_number(golden)) {
      const auto actual = take_number(faulty);
      if (!actual || std::abs(*actual - *expected) > tolerance * std::abs(*expected)) return false;
    } else if (golden.front() == faulty.front()) {
      golden.remove_prefix(1);
      faulty.remove_prefix(1);
    } else {
      return false;
    }
  }
  return golden.empty() && faulty.empty();
}

bool passes_measures(const sim::GuestResult& golden, const sim::GuestResult& faulty,
                     const OutputRules& rules) {
  if (rules.psnr == 0 && rules.compare_command.empty()) return false;
  const sim::GuestResult expected = with_compared_files(golden, rules);
  const sim::GuestResult actual = with_compared_files(faulty, rules);
  return (rules.psnr > 0 &&
          lowest_psnr(expected, actual, rules.decoder, rules.folder) >= rules.psnr) ||
         (!rules.compare_command.empty() &&
          command_accepts(rules.compare_command, rules.folder, expected, actual));
}

std::string shown(const Lines& lines, Lines::const_iterator line) {
  return line == lines.end() ? "nothing" : fmt::format("{:?}", line->substr(0, ShownCharacters));
}

}  // namespace

void validate(const OutputRules& rules) {
  [[maybe_unused]] const Patterns ignored(rules.ignored);
  [[maybe_unused]] const Patterns checks(rules.check_lines);
  if (!std::isfinite(rules.tolerance) || rules.tolerance < 0) {
    throw std::invalid_argument("the tolerance is a relative error: give 0 or more, such as 1e-6");
  }
  if (!std::isfinite(rules.psnr) || rules.psnr < 0) {
    throw std::invalid_argument("the PSNR is in dB: give a positive number, such as 50");
  }
  if (!rules.decoder.empty() && rules.psnr == 0) {
    throw std::invalid_argument("a decoder only makes pictures for the PSNR: add --psnr DB");
  }
}

OutputMatch compare_output(const sim::GuestResult& golden, const sim::GuestResult& faulty,
                           const OutputRules& rules) {
  if (own_check_fired(faulty, rules) && !own_check_fired(golden, rules)) {
    return OutputMatch::OwnCheckFired;
  }
  if (!same_ending(golden, faulty)) return OutputMatch::Different;
  const Streams expected = streams_of(golden, rules);
  const Streams actual = streams_of(faulty, rules);
  if (expected == actual) return OutputMatch::Same;

  const auto close_lines = [&](std::string_view left, std::string_view right) {
    return within_tolerance(left, right, rules.tolerance);
  };
  const auto close_streams = [&](const auto& left, const auto& right) {
    return left.first == right.first && std::ranges::equal(left.second, right.second, close_lines);
  };
  const bool acceptable =
      (rules.tolerance > 0 && std::ranges::equal(expected, actual, close_streams)) ||
      passes_measures(golden, faulty, rules);
  return acceptable ? OutputMatch::WithinTolerance : OutputMatch::Different;
}

void check_rules_fit(const sim::GuestResult& golden, const OutputRules& rules) {
  const auto written = std::views::keys(golden.written_files);
  for (const std::string& path : rules.compared_files) {
    if (std::ranges::count(written, guest_path(path), guest_path) > 0) continue;
    throw std::invalid_argument(fmt::format(
        "the program does not write {}: give --compare-file one of the files that it writes, {}",
        path, written.empty() ? "if any" : fmt::to_string(fmt::join(written, ", "))));
  }
  if (own_check_fired(golden, rules)) {
    throw std::invalid_argument(
        "the program's own check fires with no fault planted: mend the program, or give the "
        "--self-check options only what a failing run shows");
  }
  if ((rules.psnr > 0 || !rules.compare_command.empty()) &&
      !passes_measures(golden, golden, rules)) {
    throw std::invalid_argument(fmt::format(
        "'{}' rejects the golden output itself: make it exit with 0 for output that is acceptable",
        rules.compare_command));
  }
}

std::string guest_path(std::string path) {
  return std::string(sim::guest_abi::path_key(sim::guest_abi::normalize_path(path)));
}

std::optional<std::string> first_difference(const sim::GuestResult& golden,
                                            const sim::GuestResult& faulty,
                                            const OutputRules& rules) {
  if (faulty.ending == sim::GuestResult::Ending::CheckFired) return faulty.message;
  if (golden.exit_status != faulty.exit_status) {
    return fmt::format("the exit status is {}, not {}", faulty.exit_status, golden.exit_status);
  }
  if (!same_ending(golden, faulty)) return "the kernel's record of the program's end is damaged";
  const Streams expected = streams_of(golden, rules);
  const Streams actual = streams_of(faulty, rules);
  for (const auto& [name, lines] : expected) {
    const auto found = actual.find(name);
    if (found == actual.end()) return fmt::format("{} was not written", name);
    if (lines == found->second) continue;
    const auto [right, wrong] = std::ranges::mismatch(lines, found->second);
    return fmt::format("{} has {} in place of {}", name, shown(found->second, wrong),
                       shown(lines, right));
  }
  if (expected.size() != actual.size()) return "it wrote a file that the golden run did not";
  return std::nullopt;
}

std::optional<std::string> first_missing_line(const sim::GuestResult& golden,
                                              const sim::GuestResult& other,
                                              const OutputRules& rules) {
  Streams others = streams_of(other, rules);
  for (const auto& [name, lines] : streams_of(golden, rules)) {
    std::ranges::sort(others[name]);
    for (const std::string_view line : lines) {
      if (!std::ranges::binary_search(others[name], line)) return std::string(line);
    }
  }
  return std::nullopt;
}

}  // namespace harness
