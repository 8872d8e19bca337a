#include "harness/experiment/program_rules.h"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <stdexcept>

#include "harness/bundled.h"
#include "harness/experiment/fast_forward.h"
#include "harness/names.h"
#include "sim/guest/elf_file.h"
#include "sim/iss/iss.h"

namespace harness {
namespace {

// As in the source, such as "solver::Grid::relax(int)". A copy that the compiler has specialised
// has its original's name, and the cold part of a function has none.
std::string source_name(std::string_view symbol) {
  if (symbol.find(".cold") != std::string_view::npos) return "";
  const std::string mangled(symbol.substr(0, symbol.find('.')));
  if (!mangled.starts_with("_Z")) return mangled;
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  std::string name = text ? text.get() : mangled;
  constexpr std::string_view Anonymous = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = name.find(Anonymous)) != std::string::npos;) {
    name.erase(at, Anonymous.size());
  }
  return name;
}

// The parameters, template arguments and outer scopes may be left out.
bool answers_to(std::string_view name, std::string_view wanted) {
  const std::string_view plain = name.substr(0, name.find_first_of("(<"));
  return std::ranges::any_of(std::array{name, plain}, [wanted](std::string_view form) {
    if (!form.ends_with(wanted)) return false;
    form.remove_suffix(wanted.size());
    return form.empty() || form.ends_with("::") || form.ends_with(' ');
  });
}

struct Function {
  std::string name;
  std::uint64_t size;
};

// By address, and never none.
std::map<std::uint64_t, Function> functions_named(const sim::Program& program,
                                                  const std::string& wanted) {
  const sim::ElfFile elf(program.name, program.executable);
  std::map<std::uint64_t, Function> found;
  std::vector<std::string> others;
  for (const sim::ElfFile::Symbol& symbol : elf.symbols()) {
    const std::string name = symbol.is_function ? source_name(symbol.name) : "";
    if (name.empty()) continue;
    if (symbol.name == wanted || answers_to(name, wanted))
      found[symbol.address] = {name, symbol.size};
    others.push_back(name.substr(0, name.find('(')));
  }
  if (others.empty()) {
    throw std::invalid_argument(fmt::format(
        "cannot find {} in {}, which has no symbols: do not strip it", wanted, program.name));
  }
  if (found.empty()) {
    throw std::invalid_argument(fmt::format(
        "{} has no function {}: the nearest is {}. If the compiler has inlined it, mark it "
        "__attribute__((noinline))",
        program.name, wanted,
        nearest_name(wanted, std::vector<std::string_view>(others.begin(), others.end()))));
  }
  return found;
}

sim::MemoryImage start_of_region(const sim::Program& program, const sim::MemoryImage& image,
                                 const std::string& name) {
  const auto functions = functions_named(program, name);
  if (functions.size() > 1) {
    std::string choices;
    for (const auto& [address, function] : functions) choices += "\n  " + function.name;
    throw std::invalid_argument(fmt::format(
        "{} has several functions {}: give one in full, or mark it __attribute__((noipa)) if the "
        "compiler has copied it{}",
        program.name, name, choices));
  }
  const auto& [address, function] = *functions.begin();
  std::optional<sim::MemoryImage> resumed = fast_forward(image, address, address + function.size);
  if (!resumed) {
    throw std::invalid_argument(fmt::format(
        "{} ends without calling {}: name another region, or mark it __attribute__((noinline)) if "
        "the compiler has inlined the calls",
        program.name, name));
  }
  return *std::move(resumed);
}

// The ISS finds out in seconds what the RTL would need most of an hour for.
void check_that_it_ends(const sim::Program& program, const sim::MemoryImage& image,
                        std::uint64_t max_cycles) {
  constexpr std::uint64_t QuietCycles = 250'000'000;
  sim::Iss iss(image);
  while (iss.run(std::min(iss.cycles() + QuietCycles, max_cycles)) == sim::Iss::Stop::CycleLimit) {
    if (iss.cycles() >= max_cycles) {
      throw std::invalid_argument(fmt::format(
          "{} has not ended after {} cycles on the ISS with no fault planted: mend it, or raise "
          "--max-cycles if it is that long",
          program.name, max_cycles));
    }
    fmt::print(stderr, "{} is still running on the ISS after {} million cycles\n", program.name,
               iss.cycles() / 1'000'000);
  }
}

}  // namespace

ProgramRules bundled_rules(std::string_view name) {
  constexpr double AcceptablePsnr = 50;  // As in the mSWAT paper.
  ProgramRules rules;
  if (name == "mpegenc" || name == "mpegdec") rules.psnr = AcceptablePsnr;
  if (name == "mpegenc") rules.decoder = "mpegdec";
  return rules;
}

sim::MemoryImage boot_image(const sim::Program& program, const ProgramRules& rules) {
  std::vector<std::uint64_t> checks;
  for (const std::string& name : rules.check_functions) {
    for (const auto& [address, function] : functions_named(program, name))
      checks.push_back(address);
  }
  sim::MemoryImage image = sim::load_program(program, bundled_kernel(), checks);
  check_that_it_ends(program, image, rules.max_cycles);
  if (rules.region.empty()) return image;
  return start_of_region(program, image, rules.region);
}

}  // namespace harness
