// The program's Sv39 page table. Tables are never freed. All under the memory lock.
#pragma once

#include "firmware/kernel/core.h"
#include "firmware/kernel/pages.h"
#include "firmware/kernel/regions.h"

namespace kernel {

using PageEntry = std::uint64_t;
// A software bit: the page goes with the mapping, unlike one of the executable or of a shared file.
inline constexpr PageEntry OwnedPage = 1 << 8;
inline constexpr Address LeafTableSpan = pte::PerTable * PageBytes;

constexpr PageEntry with_access(PageEntry entry, std::uint64_t access) {
  return pte::make(pte::page(entry), pte::user_flags(access) | (entry & OwnedPage));
}

enum class MissingTable : std::uint8_t { GiveUp, Create };

template <MissingTable OnMissing>
PageEntry* page_entry(Address address) {
  auto* table = page_contents<PageEntry>(records().process.root_table);
  for (unsigned level = 2; level > 0; --level) {
    PageEntry& entry = table[pte::index(address, level)];
    if (entry == 0) {
      if (OnMissing == MissingTable::GiveUp) return nullptr;
      const PageNumber page = allocate_page();
      std::atomic_thread_fence(std::memory_order_release);
      entry = pte::make(page, pte::Valid);
    }
    table = page_contents<PageEntry>(pte::page(entry));
  }
  return &table[pte::index(address, 0)];
}

// Replaces each used entry in `range` by change(address, entry), from the top down, and shoots down
// the TLBs if one changed. It does a bounded slice of the work: call it with the same `cursor`,
// zero at first, until it returns true.
template <class Change>
[[nodiscard]] bool change_entries(Range range, Address& cursor, Change change) {
  constexpr int StepsPerSlice = 128;
  if (cursor != 0) range.end = cursor;
  int steps = 0;
  bool changed = false;
  for (const Region& region : regions_overlapping(range)) {
    Range left = region.populated.clipped_to(range);
    for (; !left.empty() && steps < StepsPerSlice; ++steps) {
      left.end -= PageBytes;
      PageEntry* const entry = page_entry<MissingTable::GiveUp>(left.end);
      if (entry == nullptr) {
        left.end -= left.end % LeafTableSpan;
      } else if (const PageEntry old = *entry; old != 0) {
        *entry = change(left.end, old);
        changed = changed || *entry != old;
      }
      cursor = left.end;
    }
    if (steps == StepsPerSlice) break;
  }
  if (changed) shoot_down_tlbs();
  return steps < StepsPerSlice;
}

}  // namespace kernel
