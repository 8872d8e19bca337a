// Two tests of a program's output, on the ISS, since either flaw silently ruins an SDC rate.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <random>
#include <regex>
#include <stdexcept>

#include "harness/experiment/golden_run.h"
#include "harness/experiment/program_rules.h"
#include "sim/guest/elf_file.h"
#include "sim/isa/guest_abi.h"

namespace harness {
namespace {

using sim::Iss;
constexpr std::string_view WayOut = "--no-prechecks starts the campaign regardless";

// How the program runs when left alone.
struct Baseline {
  const sim::MemoryImage& image;
  const ProgramRules& rules;
  sim::GuestResult result;
  std::uint64_t cycles;
};

// Holds harts back at random, which reorders the threads and stretches every measured time.
// Nothing if the program does not end.
std::optional<sim::GuestResult> run_perturbed(const Baseline& baseline, unsigned round) {
  constexpr std::uint64_t TimeoutFactor = 50;
  const std::uint64_t period = std::max<std::uint64_t>(baseline.cycles >> (1 + round), 100);
  std::mt19937_64 random(round);
  Iss iss(baseline.image, {.turn_cycles = 150 + random() % 500});
  while (iss.cycles() < TimeoutFactor * baseline.cycles) {
    for (unsigned hart = 0; hart < soc::Cores; ++hart) iss.stall(hart, random() % period);
    const Iss::Stop stop = iss.run(iss.cycles() + period);
    if (stop == Iss::Stop::Exited) return guest_result(iss);
    if (stop == Iss::Stop::Asleep) break;
  }
  return std::nullopt;
}

// For --ignore: the words before the line's first number, or else the line's shape.
std::string pattern_for(std::string line) {
  constexpr std::size_t Telling = 4;
  constexpr std::size_t Longest = 60;
  const std::size_t number = line.find_first_of("0123456789");
  line.resize(
      std::min({line.find('\n'), line.size(), Longest, number >= Telling ? number : Longest}));
  line = std::regex_replace(line, std::regex(R"([\\^$.|?*+()[\]{}])"), R"(\$&)");
  line = std::regex_replace(line, std::regex("[^ -~]|'"), ".");
  line = std::regex_replace(line, std::regex(" +"), " +");
  return "^" + std::regex_replace(line, std::regex("[0-9]+"), "[0-9]+");
}

std::string cure_for(const Baseline& baseline, const sim::GuestResult& other) {
  OutputRules unordered = baseline.rules;
  unordered.unordered = true;
  if (!first_difference(baseline.result, other, unordered)) return "add --unordered";
  const std::optional<std::string> line =
      first_missing_line(baseline.result, other, baseline.rules);
  if (!line) return "look for a race in the program, or choose the files with --compare-file";
  return fmt::format("add --ignore '{}', or --tolerance if that is a result whose rounding varies",
                     pattern_for(*line));
}

void check_independence_of_timing(const Baseline& baseline) {
  constexpr unsigned Rounds = 8;
  for (unsigned round = 0; round < Rounds; ++round) {
    const std::optional<sim::GuestResult> result = run_perturbed(baseline, round);
    if (!result) {
      throw std::invalid_argument(fmt::format(
          "with no fault but other timing, the program does not end: look for a race in it; {}",
          WayOut));
    }
    const OutputMatch match = compare_output(baseline.result, *result, baseline.rules);
    if (match == OutputMatch::Same || match == OutputMatch::WithinTolerance) continue;
    throw std::invalid_argument(fmt::format(
        "the output depends on timing, so faults would be blamed for it. With no fault but other "
        "timing, {}: {}; {}",
        first_difference(baseline.result, *result, baseline.rules).value_or("its own check fires"),
        cure_for(baseline, *result), WayOut));
  }
}

// The C library's stores are spared: a corrupt output buffer changes even output with no result.
class LibraryCode {
 public:
  explicit LibraryCode(const sim::Program& program) {
    const std::regex in_library(
        "_[^Z].*|_ZN?K?(St|S[abiosd]).*(stream|_put|Ios|ios|basic_string).*|"
        "mem(cpy|move|pcpy|set)|(st[rp]n?cpy|strcat)|.*printf.*|f?put[sc]|new_do_write");
    const sim::ElfFile elf(program.name, program.executable);
    constexpr std::size_t Searched = 200;  // std::regex recurses once for each character.
    for (const sim::ElfFile::Symbol& symbol : elf.symbols()) {
      const std::string_view name = symbol.name.substr(0, Searched);
      if (symbol.is_function && std::regex_match(name.begin(), name.end(), in_library)) {
        begin_by_end_[symbol.address + symbol.size] = symbol.address;
      }
    }
  }

  [[nodiscard]] bool contains(std::uint64_t pc) const {
    const auto function = begin_by_end_.upper_bound(pc);
    return function != begin_by_end_.end() && function->second <= pc;
  }

 private:
  std::map<std::uint64_t, std::uint64_t> begin_by_end_;
};

// A change that a result should show, and that seldom crashes: the top of a float's fraction, or an
// integer's lowest bit. Zero for what may be a pointer.
std::uint64_t corruption_of(std::uint64_t data, unsigned size) {
  constexpr std::uint64_t LowestPointer = 0x10000;
  if (size == 8 && data >= LowestPointer && data < sim::guest_abi::UserEnd) return 0;
  if (size == 8 && data >> 60 != 0 && ~data >> 52 != 0) return std::uint64_t{1} << 51;
  if (size == 4 && static_cast<std::uint32_t>(data) >> 28 != 0 &&
      static_cast<std::uint32_t>(~data) >> 23 != 0)
    return 1 << 22;
  return 1;
}

// Corrupts `stores` values, spread over the run. A crash or a hang shows no result.
bool corruption_shows(const Baseline& baseline, const LibraryCode& library, unsigned stores,
                      std::mt19937_64& random) {
  constexpr std::uint64_t TimeoutFactor = 3;
  constexpr unsigned MostSkipped = 16;
  const std::uint64_t stretch = std::max<std::uint64_t>(baseline.cycles / stores, 1);
  Iss iss(baseline.image);
  for (unsigned store = 0; store < stores; ++store) {
    iss.run(store * stretch + random() % stretch);
    auto to_skip = static_cast<int>(random() % MostSkipped);
    iss.filter_stores([&](std::uint64_t pc, std::uint64_t data, unsigned size) {
      const std::uint64_t change = corruption_of(data, size);
      return change != 0 && to_skip >= 0 && !library.contains(pc) && to_skip-- == 0 ? data ^ change
                                                                                    : data;
    });
    while (to_skip >= 0 && iss.cycles() < (store + 1) * stretch &&
           iss.run(iss.cycles() + 1) == Iss::Stop::CycleLimit)
      continue;
    iss.filter_stores({});
  }
  if (iss.run(TimeoutFactor * baseline.cycles) != Iss::Stop::Exited) return false;
  const sim::GuestResult result = guest_result(iss);
  using Ending = sim::GuestResult::Ending;
  return (result.ending == Ending::Exited || result.ending == Ending::CheckFired) &&
         first_difference(baseline.result, result, baseline.rules);
}

void check_presence_of_results(const Baseline& baseline, const sim::Program& program) {
  constexpr unsigned Rounds = 40;
  constexpr std::array StoresInTurn = {1U, 4U, 16U, 64U};
  const LibraryCode library(program);
  std::mt19937_64 random(1);
  for (unsigned round = 0; round < Rounds; ++round) {
    if (corruption_shows(baseline, library, StoresInTurn[round % StoresInTurn.size()], random))
      return;
  }
  throw std::invalid_argument(
      fmt::format("the compared output holds no result, so no fault could be an SDC. None of {} "
                  "runs with corrupted "
                  "stores changed it, short of crashing: make the program print its result or a "
                  "checksum of it, and see that --ignore and --compare-file keep that; {}",
                  Rounds, WayOut));
}

}  // namespace

void precheck(const sim::Program& program, const sim::MemoryImage& image,
              const ProgramRules& rules) {
  Iss iss(image);
  const bool exited = iss.run() == Iss::Stop::Exited;
  const Baseline baseline{image, rules, guest_result(iss), iss.cycles()};
  if (!exited || baseline.result.ending == sim::GuestResult::Ending::Signalled) {
    throw std::invalid_argument(fmt::format(
        "the program fails with no fault planted, so mend it first (`mswat run` shows more): {}",
        exited ? baseline.result.message : "every thread waits for ever"));
  }
  check_rules_fit(baseline.result, rules);
  if (rules.skips_prechecks) return;
  check_independence_of_timing(baseline);
  check_presence_of_results(baseline, program);
}

}  // namespace harness
