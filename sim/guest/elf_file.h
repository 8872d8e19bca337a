// A RISC-V executable, read through libelf and checked for what every loader needs.
#pragma once

#include <elf.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct Elf;

namespace sim {

class ElfFile {
 public:
  struct Symbol {
    std::string_view name;  // Mangled. It lives as long as the file.
    std::uint64_t address;
    std::uint64_t size;
    bool is_function;
  };

  // Throws std::invalid_argument unless `bytes` are a whole, static, 64-bit RISC-V executable.
  ElfFile(std::string name, std::string bytes);
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;

  [[nodiscard]] Elf* handle() const { return elf_.get(); }
  [[nodiscard]] const Elf64_Ehdr& header() const { return header_; }
  // The loadable ones that are not empty.
  [[nodiscard]] const std::vector<Elf64_Phdr>& segments() const { return segments_; }
  [[nodiscard]] std::string_view contents(const Elf64_Phdr& segment) const;
  [[nodiscard]] bool wants_executable_stack() const { return wants_executable_stack_; }
  [[nodiscard]] std::vector<Symbol> symbols() const;  // The defined ones.
  [[nodiscard]] std::optional<std::uint64_t> find_symbol(std::string_view name) const;

  // Throws std::invalid_argument: "cannot load NAME: CAUSE; CURE".
  [[noreturn]] void refuse(std::string_view cause, std::string_view cure) const;

 private:
  void check_identity();
  void read_segments();
  void require_bytes(std::uint64_t offset, std::uint64_t size) const;

  std::string name_;
  std::string bytes_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  Elf64_Ehdr header_{};
  std::vector<Elf64_Phdr> segments_;
  bool wants_executable_stack_ = false;
};

}  // namespace sim
