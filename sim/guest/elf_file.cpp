#include "sim/guest/elf_file.h"

#include <fmt/core.h>
#include <gelf.h>

#include <stdexcept>
#include <utility>

namespace sim {
namespace {

constexpr std::string_view Rebuild = "build it with riscv64-linux-gnu-gcc -static";
constexpr std::string_view CopyAgain = "copy or build it again";

std::string machine_name(unsigned machine) {
  if (machine == EM_X86_64 || machine == EM_386) return "x86";
  if (machine == EM_AARCH64 || machine == EM_ARM) return "Arm";
  return fmt::format("ELF machine {}", machine);
}

Elf* open_elf(std::string& bytes) {
  [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
  return elf_memory(bytes.data(), bytes.size());
}

}  // namespace

ElfFile::ElfFile(std::string name, std::string bytes)
    : name_(std::move(name)), bytes_(std::move(bytes)), elf_(open_elf(bytes_), elf_end) {
  check_identity();
  read_segments();
}

void ElfFile::check_identity() {
  if (!bytes_.starts_with(ELFMAG)) {
    refuse(bytes_.empty() ? "it is empty" : "it is not an ELF executable", Rebuild);
  }
  require_bytes(0, sizeof(Elf64_Ehdr));
  if (gelf_getehdr(elf_.get(), &header_) == nullptr) refuse("its ELF header is damaged", CopyAgain);
  if (header_.e_machine != EM_RISCV) {
    refuse(fmt::format("it is built for {}, not RISC-V", machine_name(header_.e_machine)), Rebuild);
  }
  if (header_.e_ident[EI_CLASS] != ELFCLASS64) {
    refuse("it is a 32-bit executable, and the cores are RV64GC", Rebuild);
  }
  if (header_.e_ident[EI_DATA] != ELFDATA2LSB) refuse("it is big-endian", Rebuild);
  if (header_.e_type == ET_DYN) {
    refuse("it is dynamically linked or position-independent", "link it with -static");
  }
  if (header_.e_type != ET_EXEC) {
    refuse("it is an object or core file, not an executable", "link it with -static");
  }
}

void ElfFile::read_segments() {
  require_bytes(header_.e_phoff, std::uint64_t{header_.e_phnum} * sizeof(Elf64_Phdr));
  require_bytes(header_.e_shoff, std::uint64_t{header_.e_shnum} * sizeof(Elf64_Shdr));
  for (int index = 0; index < header_.e_phnum; ++index) {
    Elf64_Phdr segment;
    if (gelf_getphdr(elf_.get(), index, &segment) == nullptr) {
      refuse("its program headers are damaged", CopyAgain);
    }
    if (segment.p_type == PT_INTERP) refuse("it is dynamically linked", "link it with -static");
    if (segment.p_type == PT_GNU_STACK) wants_executable_stack_ = (segment.p_flags & PF_X) != 0;
    if (segment.p_type != PT_LOAD || segment.p_memsz == 0) continue;
    if (segment.p_filesz > segment.p_memsz) {
      refuse("a segment is larger in the file than in memory", CopyAgain);
    }
    require_bytes(segment.p_offset, segment.p_filesz);
    segments_.push_back(segment);
  }
  if (segments_.empty()) refuse("it has nothing to load", Rebuild);
}

void ElfFile::require_bytes(std::uint64_t offset, std::uint64_t size) const {
  if (size != 0 && (offset > bytes_.size() || size > bytes_.size() - offset)) {
    refuse(fmt::format("it is truncated after {} bytes", bytes_.size()), CopyAgain);
  }
}

std::string_view ElfFile::contents(const Elf64_Phdr& segment) const {
  if (segment.p_filesz == 0) return {};
  return std::string_view(bytes_).substr(segment.p_offset, segment.p_filesz);
}

std::vector<ElfFile::Symbol> ElfFile::symbols() const {
  std::vector<Symbol> found;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
    Elf64_Shdr table;
    if (gelf_getshdr(section, &table) == nullptr || table.sh_type != SHT_SYMTAB) continue;
    Elf_Data* const data = elf_getdata(section, nullptr);
    Elf64_Sym symbol;
    for (int index = 0; gelf_getsym(data, index, &symbol) != nullptr; ++index) {
      const char* const text = elf_strptr(elf_.get(), table.sh_link, symbol.st_name);
      if (text == nullptr || symbol.st_shndx == SHN_UNDEF) continue;
      found.push_back(
          {text, symbol.st_value, symbol.st_size, ELF64_ST_TYPE(symbol.st_info) == STT_FUNC});
    }
  }
  return found;
}

std::optional<std::uint64_t> ElfFile::find_symbol(std::string_view name) const {
  for (const Symbol& symbol : symbols()) {
    if (symbol.name == name) return symbol.address;
  }
  return std::nullopt;
}

void ElfFile::refuse(std::string_view cause, std::string_view cure) const {
  throw std::invalid_argument(fmt::format("cannot load {}: {}; {}", name_, cause, cure));
}

}  // namespace sim
