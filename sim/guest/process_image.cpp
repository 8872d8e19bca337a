#include "sim/guest/process_image.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/guest/elf_file.h"

namespace sim {
namespace {

using namespace guest_abi;

constexpr Address StackBegin = UserEnd - StackBytes;
constexpr std::uint64_t MaxArgumentBytes = StackBytes / 4;
constexpr std::string_view DefaultLayout = "link it with the toolchain's default linker script";

std::uint64_t access_of(const Elf64_Phdr& segment) {
  return ((segment.p_flags & PF_R) != 0 ? pte::Read : 0) |
         ((segment.p_flags & PF_W) != 0 ? pte::Write : 0) |
         ((segment.p_flags & PF_X) != 0 ? pte::Execute : 0);
}

void check_segments(const ElfFile& elf) {
  if (elf.header().e_entry == soc::DramBase && elf.find_symbol("tohost")) {
    elf.refuse("it is a bare-metal program", "run it with --bare");
  }
  constexpr std::size_t MaxSegments = std::tuple_size_v<decltype(Process::segments)> - 1;
  if (elf.segments().size() > MaxSegments) {
    elf.refuse(fmt::format("it has over {} loadable segments", MaxSegments), DefaultLayout);
  }
  Address previous_end = 0;
  std::uint64_t file_bytes = 0;
  for (const Elf64_Phdr& segment : elf.segments()) {
    if (segment.p_vaddr < UserBegin || segment.p_vaddr > StackBegin ||
        segment.p_memsz > StackBegin - segment.p_vaddr) {
      elf.refuse(fmt::format("its segment of {} bytes at {:#x} lies outside a program's memory, "
                             "{:#x} to {:#x}",
                             segment.p_memsz, segment.p_vaddr, UserBegin, StackBegin),
                 DefaultLayout);
    }
    if (segment.p_vaddr < previous_end) {
      elf.refuse("its segments overlap or are out of order", DefaultLayout);
    }
    previous_end = segment.p_vaddr + segment.p_memsz;
    file_bytes += segment.p_filesz;
  }
  if (file_bytes > MaxHostFileBytes) {
    elf.refuse(fmt::format("it loads over {} MiB", MaxHostFileBytes >> 20), "make it smaller");
  }
}

// As on Linux, a page that two segments share gets the later one's rights.
void map_segments(const ElfFile& elf, GuestPages& pages, Process& process) {
  for (const Elf64_Phdr& segment : elf.segments()) {
    const Address begin = page_floor(segment.p_vaddr);
    if (process.segment_count > 0) {
      LoadedSegment& previous = process.segments[process.segment_count - 1];
      previous.end = std::min(previous.end, begin);
      previous.mapped_end = std::min(previous.mapped_end, begin);
      if (previous.end == previous.begin) --process.segment_count;
    }
    pages.map_bytes(segment.p_vaddr, elf.contents(segment), access_of(segment));
    process.heap_begin = page_ceiling(segment.p_vaddr + segment.p_memsz);
    process.segments[process.segment_count++] = {begin,
                                                 page_ceiling(segment.p_vaddr + segment.p_filesz),
                                                 process.heap_begin, access_of(segment)};
  }
}

// The C library finds its thread-local data through them.
Address program_headers_address(const ElfFile& elf) {
  for (const Elf64_Phdr& segment : elf.segments()) {
    const std::uint64_t offset = elf.header().e_phoff - segment.p_offset;
    if (offset < segment.p_filesz) return segment.p_vaddr + offset;
  }
  return 0;
}

void check_arguments(const Program& program, const ElfFile& elf) {
  std::uint64_t bytes = program.name.size();
  for (const auto* strings : {&program.arguments, &program.environment}) {
    for (const std::string& text : *strings) bytes += text.size() + 1 + sizeof(Address);
  }
  if (bytes > MaxArgumentBytes) {
    elf.refuse(fmt::format("its arguments and environment take {} bytes, and the limit is {}",
                           bytes, MaxArgumentBytes),
               "pass the data in an input file");
  }
  for (const std::string& variable : program.environment) {
    if (variable.starts_with('=') || variable.find('=') == std::string::npos) {
      elf.refuse(fmt::format("'{}' sets no environment variable", variable),
                 "write it as NAME=VALUE");
    }
  }
}

// From the stack pointer up: argc, argv, envp, the auxiliary vector, and their strings.
std::string first_stack(const Program& program, const ElfFile& elf) {
  std::string strings = "mswat fixed seed";  // The 16 bytes of AT_RANDOM.
  const auto add = [&strings](const std::string& text) {
    strings.append(text).push_back('\0');
    return strings.size() - text.size() - 1;
  };
  std::vector<std::uint64_t> arguments = {add(program.name)};
  std::vector<std::uint64_t> environment;
  for (const std::string& text : program.arguments) arguments.push_back(add(text));
  for (const std::string& text : program.environment) environment.push_back(add(text));
  strings.resize((strings.size() + 15) / 16 * 16);
  const Address base = UserEnd - strings.size();

  std::vector<std::uint64_t> words = {arguments.size()};
  for (const auto* offsets : {&arguments, &environment}) {
    for (const std::uint64_t offset : *offsets) words.push_back(base + offset);
    words.push_back(0);
  }
  constexpr std::uint64_t ExtensionsImafdc = 0x112d;
  const std::pair<std::uint64_t, std::uint64_t> auxiliary[] = {
      {AT_PHDR, program_headers_address(elf)},
      {AT_PHENT, sizeof(Elf64_Phdr)},
      {AT_PHNUM, elf.header().e_phnum},
      {AT_PAGESZ, PageBytes},
      {AT_ENTRY, elf.header().e_entry},
      {AT_HWCAP, ExtensionsImafdc},
      {AT_RANDOM, base},
      {AT_EXECFN, base + arguments.front()},
      {AT_NULL, 0}};
  for (const auto& [key, value] : auxiliary) words.insert(words.end(), {key, value});
  words.resize((words.size() + 1) / 2 * 2);
  return std::string(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Address)) +
         strings;
}

}  // namespace

Process build_process(const Program& program, GuestPages& pages) {
  const ElfFile elf(program.name, program.executable);
  check_segments(elf);
  check_arguments(program, elf);

  Process process = {};
  process.entry = elf.header().e_entry;
  process.root_table = pages.root_table();
  map_segments(elf, pages, process);

  const std::string stack = first_stack(program, elf);
  const std::uint64_t access =
      pte::Read | pte::Write | (elf.wants_executable_stack() ? pte::Execute : 0);
  process.stack_pointer = UserEnd - stack.size();
  pages.map_bytes(process.stack_pointer, stack, access);
  process.segments[process.segment_count++] = {StackBegin, UserEnd, UserEnd, access};
  return process;
}

}  // namespace sim
