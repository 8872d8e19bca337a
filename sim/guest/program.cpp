#include "sim/guest/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <stdexcept>

#include "sim/guest/elf_file.h"
#include "sim/guest/guest_pages.h"
#include "sim/guest/process_image.h"
#include "sim/isa/guest_abi.h"

namespace sim {
namespace {

using namespace guest_abi;

static_assert(MaxInputBytes <= MaxStoredBytes / 2, "leave room for what the program writes");
constexpr std::uint64_t MaxInputFiles = 1000;

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  throw std::invalid_argument(fmt::format(format, std::forward<Arguments>(arguments)...));
}

MemoryImage load_physically(const ElfFile& elf, std::uint64_t end) {
  MemoryImage image;
  for (const Elf64_Phdr& segment : elf.segments()) {
    if (segment.p_paddr < soc::DramBase || segment.p_paddr > end ||
        segment.p_memsz > end - segment.p_paddr) {
      elf.refuse(fmt::format("its segment of {} bytes at {:#x} lies outside memory, {:#x} to {:#x}",
                             segment.p_memsz, segment.p_paddr, soc::DramBase, end),
                 fmt::format("link it at {:#x}, or leave out --bare if it is a Linux program",
                             soc::DramBase));
    }
    const std::string_view bytes = elf.contents(segment);
    if (!bytes.empty()) image.segments.push_back({segment.p_paddr, {bytes.begin(), bytes.end()}});
  }
  if (elf.header().e_entry != soc::DramBase) {
    elf.refuse(fmt::format("it starts at {:#x}, not at the reset vector", elf.header().e_entry),
               fmt::format("put its entry point at {:#x}", soc::DramBase));
  }
  return image;
}

std::uint64_t required_symbol(const ElfFile& elf, std::string_view name) {
  const std::optional<std::uint64_t> address = elf.find_symbol(name);
  if (!address)
    elf.refuse(fmt::format("it has no symbol {}", name), "define it, and do not strip it");
  return *address;
}

void check_input_sizes(const Program& program) {
  if (program.input_files.size() > MaxInputFiles) {
    refuse("{} input files are over the limit of {}; join some of them", program.input_files.size(),
           MaxInputFiles);
  }
  std::uint64_t total = program.standard_input.size();
  for (const auto& [name, bytes] : program.input_files) total += bytes.size();
  if (total > MaxInputBytes) {
    refuse("the inputs take {} bytes, over the limit of {} MiB; use smaller ones", total,
           MaxInputBytes >> 20);
  }
}

void store_inputs(const Program& program, GuestPages& pages, FileTable& table) {
  const auto store = [&](File& file, const std::string& bytes) {
    file.size = bytes.size();
    file.root = pages.store_file(bytes);
    table.stored_bytes += bytes.size();
  };
  check_input_sizes(program);
  store(table.files[StandardInput], program.standard_input);
  table.count = StandardFiles;

  std::map<std::string, std::string> name_by_key;
  for (const auto& [name, bytes] : program.input_files) {
    std::string buffer = name;
    const std::string_view path = normalize_path(buffer);
    if (path_key(path).empty() || name.size() > MaxPathBytes) {
      refuse("cannot name an input file '{}'; give it a path of 1 to {} bytes", name, MaxPathBytes);
    }
    if (const auto [other, is_new] = name_by_key.emplace(path_key(path), name); !is_new) {
      refuse("the inputs {} and {} are one path to the program, which runs in /; rename one",
             other->second, name);
    }
    File& file = table.files[table.count++];
    std::ranges::copy(path, file.name.begin());
    file.name_length = path.size();
    store(file, bytes);
  }
}

void plant_breakpoints(std::span<const Address> functions, GuestPages& pages, Process& process) {
  constexpr std::string_view CompressedBreakpoint = "\x02\x90";
  if (functions.size() > process.check_functions.size()) {
    refuse("{} check functions are over the limit of {}; name one that they all call",
           functions.size(), process.check_functions.size());
  }
  std::ranges::copy(functions, process.check_functions.begin());
  for (const Address function : functions) {
    const auto segment = std::ranges::find_if(process.segments, [&](const LoadedSegment& loaded) {
      return function >= loaded.begin && function < loaded.mapped_end;
    });
    if (segment == process.segments.end()) {
      refuse("the check function at {:#x} is not in the program's code; link it again", function);
    }
    pages.map_bytes(function, CompressedBreakpoint, segment->access);
  }
}

// Without the unused file slots, which are zero.
MemoryImage::Segment records_segment(const Records& records) {
  const auto* const begin = reinterpret_cast<const std::uint8_t*>(&records);
  const File* const end = records.file_table.files.data() + records.file_table.count;
  return {RecordsAddress, {begin, reinterpret_cast<const std::uint8_t*>(end)}};
}

}  // namespace

std::string read_host_file(const std::filesystem::path& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  std::string bytes;
  // In pieces, since a pipe or a device has no size.
  std::array<char, 1 << 16> piece;
  while (file != nullptr && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    const std::size_t size = std::fread(piece.data(), 1, piece.size(), file.get());
    if (bytes.size() + size > MaxHostFileBytes) {
      refuse("cannot read {}: it is over the limit of {} MiB; use a smaller file", path.string(),
             MaxHostFileBytes >> 20);
    }
    bytes.append(piece.data(), size);
  }
  if (file == nullptr || std::ferror(file.get()) != 0) {
    refuse("cannot read {}: {}; name a readable file", path.string(), std::strerror(errno));
  }
  return bytes;
}

MemoryImage load_program(const Program& program, std::span<const std::uint8_t> firmware,
                         std::span<const std::uint64_t> check_functions) {
  const ElfFile kernel("the firmware", {firmware.begin(), firmware.end()});
  MemoryImage image = load_physically(kernel, RecordsAddress);
  image.panic_pc = required_symbol(kernel, "kernel_panic");
  image.fatal_signal_pc = required_symbol(kernel, "fatal_signal");

  GuestPages pages(page_ceiling(RecordsAddress + sizeof(Records)) / PageBytes);
  const auto records = std::make_unique<Records>();
  records->process = build_process(program, pages);
  pages.map_page(UserEnd, (required_symbol(kernel, "user_code") - KernelOffset) / PageBytes,
                 pte::Execute);
  plant_breakpoints(check_functions, pages, records->process);
  store_inputs(program, pages, records->file_table);
  records->process.first_free_page = pages.first_free();

  image.segments.push_back(records_segment(*records));
  image.segments.push_back(std::move(pages).release());
  return image;
}

MemoryImage load_bare_program(const Program& program) {
  constexpr std::uint64_t DramEnd = std::uint64_t{soc::DramBase} + soc::DramBytes;
  const ElfFile elf(program.name, program.executable);
  MemoryImage image = load_physically(elf, DramEnd);
  const std::uint64_t tohost = required_symbol(elf, "tohost");
  if (tohost < soc::DramBase || tohost >= DramEnd || tohost % sizeof tohost != 0) {
    elf.refuse(fmt::format("its tohost is at {:#x}", tohost),
               "make it an aligned doubleword in DRAM");
  }
  image.tohost = tohost;
  return image;
}

}  // namespace sim
