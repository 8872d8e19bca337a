// Which addresses the program may use, and for what. All under the memory lock.
#pragma once

#include <algorithm>
#include <span>

#include "firmware/kernel/base.h"

namespace kernel {

struct Range {
  Address begin;
  Address end;

  [[nodiscard]] bool empty() const { return begin >= end; }
  [[nodiscard]] std::uint64_t size() const { return end - begin; }
  [[nodiscard]] Range clipped_to(Range other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  void extend_over(Range other) {
    if (other.empty()) return;
    *this = empty() ? other : Range{std::min(begin, other.begin), std::max(end, other.end)};
  }
};

struct alignas(soc::LineBytes) Region {
  enum class Kind : std::uint8_t { Anonymous, Stack, PrivateFile, SharedFile, ReadOnlySharedFile };

  Range range;
  // No page is mapped outside it, which spares walks over reserved but untouched address space.
  Range populated = {};
  std::uint8_t access = 0;  // As in a page-table entry.
  Kind kind = Kind::Anonymous;
  abi::File* file = nullptr;
  Address file_origin = 0;  // Where the file's first byte would be.
};

// Adding, carving or removing regions moves the others, so pointers to them end there.
Region* find_region(Address address);
// From the highest to the lowest.
std::span<Region> regions_overlapping(Range range);
bool is_wholly_mapped(Range range);

// Whether the table has the few free slots that any one system call may need.
bool regions_have_room();
// Splits regions at the ends of `range`, and returns those inside it.
std::span<Region> carve_regions(Range range);
// Joins equal neighbours in and next to `range`.
void merge_regions(Range range);
void add_region(const Region& region);
void remove_regions(Range range);

// The start of `size` free bytes, or zero.
Address find_free_range(std::uint64_t size);

}  // namespace kernel
