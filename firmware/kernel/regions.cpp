#include "firmware/kernel/regions.h"

#include <array>

namespace kernel {
namespace {

constexpr std::size_t MaxRegions = 4096;
// A stack that overflows meets a gap.
constexpr Address MappingsEnd = abi::UserEnd - abi::StackBytes - (128 << 20);

// In falling order: new mappings lie ever lower, so few regions have to make way for one.
constinit std::array<Region, MaxRegions> table{};
constinit Region* table_end = table.data();
// The search for free space starts here. Nothing above has been freed since it last passed.
constinit Address search_start = MappingsEnd;

Region* first_beginning_below(Address limit) {
  return std::partition_point(table.data(), table_end,
                              [limit](const Region& other) { return other.range.begin >= limit; });
}

void insert(Region* at, const Region& region) {
  KERNEL_ASSERT(table_end < table.data() + MaxRegions);
  std::copy_backward(at, table_end, table_end + 1);
  ++table_end;
  *at = region;
}

void erase(Region* first, Region* last) { table_end = std::copy(last, table_end, first); }

void narrow(Region& region, Range range) {
  region.range = range;
  region.populated = region.populated.clipped_to(range);
}

void split_at(Address address) {
  Region* const lower = find_region(address);
  if (lower == nullptr || lower->range.begin == address) return;
  Region upper = *lower;
  narrow(upper, {address, upper.range.end});
  narrow(*lower, {lower->range.begin, address});
  insert(lower, upper);
}

bool absorb(Region& region, const Region& other) {
  const bool adjacent =
      region.range.begin == other.range.end || region.range.end == other.range.begin;
  if (!adjacent || region.access != other.access || region.kind != other.kind ||
      region.file != other.file ||
      (region.file != nullptr && region.file_origin != other.file_origin)) {
    return false;
  }
  region.range.extend_over(other.range);
  region.populated.extend_over(other.populated);
  return true;
}

Address highest_gap_below(Address top, std::uint64_t size) {
  for (const Region* next = first_beginning_below(top); next != table_end; ++next) {
    if (next->range.end + size <= top) break;
    top = next->range.begin;
  }
  return top >= abi::UserBegin + size ? top - size : 0;
}

}  // namespace

Region* find_region(Address address) {
  Region* const region = first_beginning_below(address + 1);
  return region != table_end && address < region->range.end ? region : nullptr;
}

std::span<Region> regions_overlapping(Range range) {
  Region* const first = first_beginning_below(range.end);
  Region* last = first;
  while (last != table_end && last->range.end > range.begin) ++last;
  return {first, last};
}

bool is_wholly_mapped(Range range) {
  std::uint64_t mapped = 0;
  for (const Region& region : regions_overlapping(range)) {
    mapped += region.range.clipped_to(range).size();
  }
  return mapped == range.size();
}

bool regions_have_room() {
  constexpr std::size_t Slack = 64;  // A call adds up to five, and several may be under way.
  return table_end + Slack <= table.data() + MaxRegions;
}

std::span<Region> carve_regions(Range range) {
  split_at(range.end);
  split_at(range.begin);
  return regions_overlapping(range);
}

void merge_regions(Range range) {
  const std::span<Region> nearby = regions_overlapping({range.begin - 1, range.end + 1});
  if (nearby.empty()) return;
  Region* kept = nearby.data();
  for (const Region& next : nearby.subspan(1)) {
    if (!absorb(*kept, next) && ++kept != &next) *kept = next;
  }
  if (kept != &nearby.back()) erase(kept + 1, &nearby.back() + 1);
}

void add_region(const Region& region) {
  Region* const below = first_beginning_below(region.range.end);
  KERNEL_ASSERT(below == table_end || below->range.end <= region.range.begin);
  if (below != table_end && absorb(*below, region)) return;
  if (below != table.data() && absorb(below[-1], region)) return;
  insert(below, region);
}

void remove_regions(Range range) {
  const std::span<Region> inside = carve_regions(range);
  if (inside.empty()) return;
  erase(inside.data(), inside.data() + inside.size());
  search_start = std::clamp(range.end, search_start, MappingsEnd);
}

Address find_free_range(std::uint64_t size) {
  Address begin = highest_gap_below(search_start, size);
  if (begin == 0) begin = highest_gap_below(MappingsEnd, size);
  if (begin != 0) search_start = begin;
  return begin;
}

}  // namespace kernel
