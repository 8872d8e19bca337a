#include "harness/source_lines.h"

#include <cxxabi.h>
#include <elfutils/libdw.h>

#include <cstdlib>
#include <filesystem>
#include <utility>

namespace harness {
namespace {

std::string without_parameters(const std::string& name) {
  int depth = 0;
  for (std::size_t at = name.rfind(')'); at != std::string::npos; --at) {
    if (name[at] == ')') ++depth;
    if (name[at] == '(' && --depth == 0) return name.substr(0, at);
  }
  return name;
}

std::string demangled(std::string_view symbol) {
  std::string name(symbol);
  if (!name.starts_with("_Z")) return name;  // Or a C variable `i` would come out as "int".
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  if (text) name = text.get();
  constexpr std::string_view Noise = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = name.find(Noise, at)) != std::string::npos;)
    name.erase(at, Noise.size());
  return name;
}

Dwarf_Line* line_at(Dwarf* dwarf, std::uint64_t pc) {
  // Not every compiler writes the index that dwarf_addrdie() needs.
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(dwarf, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    if (dwarf_haspc(&unit, pc) > 0) return dwarf_getsrc_die(&unit, pc);
  }
  return nullptr;
}

}  // namespace

std::string SourceLine::text() const {
  if (file.empty()) return function;
  const std::string place = file + ':' + std::to_string(line);
  return function.empty() ? place : function + " (" + place + ')';
}

SourceLines::SourceLines(std::string executable)
    : elf_("the executable", std::move(executable)),
      symbols_(elf_.symbols()),
      dwarf_(dwarf_begin_elf(elf_.handle(), DWARF_C_READ, nullptr), dwarf_end) {}

SourceLine SourceLines::at(std::uint64_t pc) const {
  SourceLine source;
  if (const auto* symbol = symbol_at(pc, true))
    source.function = without_parameters(demangled(symbol->name));
  Dwarf_Line* const line = line_at(dwarf_.get(), pc);
  const char* const file = dwarf_linesrc(line, nullptr, nullptr);
  if (int number = 0; file != nullptr && dwarf_lineno(line, &number) == 0) {
    source.file = std::filesystem::path(file).lexically_normal();
    source.line = static_cast<unsigned>(number);
  }
  return source;
}

std::string SourceLines::variable_at(std::uint64_t address) const {
  const auto* symbol = symbol_at(address, false);
  if (symbol == nullptr) return {};
  const std::uint64_t offset = address - symbol->address;
  return demangled(symbol->name) + (offset == 0 ? "" : '+' + std::to_string(offset));
}

// Of aliases such as __libc_malloc and malloc, the shortest is the one that users know.
const sim::ElfFile::Symbol* SourceLines::symbol_at(std::uint64_t address, bool code) const {
  const sim::ElfFile::Symbol* best = nullptr;
  for (const auto& symbol : symbols_) {
    if (symbol.is_function != code || address - symbol.address >= symbol.size) continue;
    if (best == nullptr || symbol.name.size() < best->name.size()) best = &symbol;
  }
  return best;
}

}  // namespace harness
