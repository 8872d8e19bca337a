// From an address in an executable to its symbol and its line of source.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/guest/elf_file.h"

struct Dwarf;

namespace harness {

// What is unknown is empty: all of it if the executable is stripped, the line if it lacks -g.
struct SourceLine {
  std::string function;  // Demangled, without parameters. For inlined code, the caller.
  std::string file;
  unsigned line = 0;

  // "factor_block (firmware/workloads/lu/main.cpp:41)", or as much of it as is known.
  [[nodiscard]] std::string text() const;
  auto operator<=>(const SourceLine&) const = default;
};

class SourceLines {
 public:
  // Throws std::invalid_argument unless `executable` holds a static RISC-V executable.
  explicit SourceLines(std::string executable);

  [[nodiscard]] SourceLine at(std::uint64_t pc) const;
  // "totals+8" for an address in a global variable; otherwise empty.
  [[nodiscard]] std::string variable_at(std::uint64_t address) const;

 private:
  [[nodiscard]] const sim::ElfFile::Symbol* symbol_at(std::uint64_t address, bool code) const;

  sim::ElfFile elf_;
  std::vector<sim::ElfFile::Symbol> symbols_;
  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_;
};

}  // namespace harness
