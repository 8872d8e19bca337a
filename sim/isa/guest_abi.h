// What the kernel and the host agree on: how a program is handed over in DRAM, and where the kernel
// leaves its output. Freestanding.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "generated/soc.h"
#include "sim/isa/translation.h"

namespace sim::guest_abi {

using Address = std::uint64_t;     // Virtual.
using PageNumber = std::uint32_t;  // A physical address over PageBytes. Zero is no page.

inline constexpr std::uint64_t PageBytes = soc::PageBytes;
constexpr Address page_floor(Address address) { return address & ~(PageBytes - 1); }
constexpr Address page_ceiling(Address address) { return page_floor(address + PageBytes - 1); }

// The kernel sees all DRAM through one gigapage, at its physical address plus this.
inline constexpr Address KernelOffset = 0xffff'ffc0'0000'0000;
// A program owns [UserBegin, UserEnd). The one page above holds the kernel's user-mode code.
inline constexpr Address UserBegin = PageBytes;
inline constexpr Address UserEnd = 0x3f'ffff'f000;
inline constexpr Address StackBytes = 8 << 20;

// Sv39. The access bits are also mmap's PROT_* bits, shifted left by one.
namespace pte {
using namespace isa::pte;
inline constexpr std::uint64_t AccessedAndDirty = Accessed | Dirty;
inline constexpr std::uint64_t PerTable = 1 << isa::PageTableBits;
constexpr std::uint64_t make(PageNumber page, std::uint64_t flags) {
  return std::uint64_t{page} << PageShift | flags;
}
constexpr PageNumber page(std::uint64_t entry) {
  return static_cast<PageNumber>(entry >> PageShift);
}
constexpr std::uint64_t index(Address address, unsigned level) {
  return (address >> (isa::PageBits + isa::PageTableBits * level)) % PerTable;
}
// An inaccessible page keeps its number in an invalid entry.
constexpr std::uint64_t user_flags(std::uint64_t access) {
  return access == 0 ? 0 : access | Valid | Read | User | AccessedAndDirty;
}
}  // namespace pte

// The host has mapped these, and the top of the stack.
struct LoadedSegment {
  Address begin;
  Address mapped_end;  // Zeros follow, which the kernel maps on demand.
  Address end;
  std::uint64_t access;  // As in a page-table entry.
};

struct Process {
  Address entry;
  Address stack_pointer;
  Address heap_begin;
  PageNumber root_table;
  PageNumber first_free_page;  // The kernel keeps it up to date: all above is still zero.
  std::uint64_t segment_count;
  std::array<LoadedSegment, 32> segments;  // In rising order, the stack last.
  // The host has put a breakpoint at each. The program calls them when a check of its own fails.
  std::array<Address, 64> check_functions;
};

// A file's root page lists index pages, which list its data pages. An absent page reads as zeros.
inline constexpr std::uint64_t PagesPerIndex = PageBytes / sizeof(PageNumber);
inline constexpr std::uint64_t MaxPathBytes = 296;
inline constexpr std::uint64_t MaxFiles = 1024;
inline constexpr std::uint64_t MaxStoredBytes = 256 << 20;  // Of all files and streams together.

struct File {
  std::uint64_t size;
  PageNumber root;
  std::uint32_t opens;        // The kernel's own.
  std::uint32_t name_length;  // Zero for a standard stream, a deleted file and a free slot.
  std::uint16_t written;
  std::uint16_t mapped;  // The kernel's own.
  std::array<char, MaxPathBytes> name;
};
enum StandardFile : std::uint8_t { StandardInput, StandardOutput, StandardError, StandardFiles };

enum class Ending : std::uint8_t { Running, Exited, Signalled, OutOfMemory, Panicked, CheckFired };
inline constexpr int CheckFiredStatus = 254;
inline constexpr int PanicStatus = 255;
constexpr int signal_status(int signal) { return 128 + signal; }

struct Outcome {
  Ending ending;
  std::uint8_t code;  // The exit status or the signal.
  std::uint32_t unsupported_count;
  Address pc;
  Address address;
  std::array<char, 104> panic_message;
  std::array<std::uint32_t, 64> unsupported_calls;
};

struct FileTable {
  std::uint64_t count;         // Of slots ever used.
  std::uint64_t stored_bytes;  // Never less than the sum of the sizes.
  alignas(soc::LineBytes) std::array<File, MaxFiles> files;
};

// A hart as it stood in a run on another machine, from which the boot firmware goes on.
struct SavedHart {
  std::array<std::uint64_t, soc::StateWords> words;  // The pc is zero if it is to boot as usual.
  std::uint64_t time;
  std::uint64_t timer_compare;
  std::uint64_t software_interrupt;
};

struct Records {
  Process process;
  alignas(soc::LineBytes) Outcome outcome;
  std::array<SavedHart, soc::Cores> saved_harts;
  FileTable file_table;
};
// Physical. The firmware lies below, and the pages that the host has filled lie above.
inline constexpr std::uint64_t RecordsAddress = soc::DramBase + (std::uint64_t{6} << 20);

// The CLINT's registers.
constexpr std::uint64_t software_interrupt_address(std::uint64_t hart) {
  return soc::ClintBase + 4 * hart;
}
constexpr std::uint64_t timer_compare_address(std::uint64_t hart) {
  return soc::ClintBase + 0x4000 + 8 * hart;
}
inline constexpr std::uint64_t TimeAddress = soc::ClintBase + 0xbff8;

// Drops ".", "name/.." and repeated slashes, in place.
constexpr std::string_view normalize_path(std::span<char> path) {
  const std::size_t root = !path.empty() && path[0] == '/' ? 1 : 0;
  std::size_t length = root;
  std::size_t names = 0;  // Components that a ".." can take back.
  for (std::size_t begin = 0, end = 0; begin < path.size(); begin = end + 1) {
    for (end = begin; end < path.size() && path[end] != '/';) ++end;
    const std::string_view component(&path[begin], end - begin);
    if (component.empty() || component == ".") continue;
    if (component != "..") {
      ++names;
    } else if (names > 0) {
      --names;
      while (length > root && path[--length] != '/') continue;
      continue;
    }
    if (length > root) path[length++] = '/';
    for (const char letter : component) path[length++] = letter;
  }
  return {path.data(), length};
}

// Of normalized paths. The working directory is the root, so a leading slash makes no difference.
constexpr std::string_view path_key(std::string_view path) {
  if (path.starts_with('/')) path.remove_prefix(1);
  return path;
}

}  // namespace sim::guest_abi
