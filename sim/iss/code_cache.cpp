#include "sim/iss/code_cache.h"

#include <algorithm>

namespace sim::iss {
namespace {

constexpr std::size_t MaxPages = 2048;  // 64 MiB of slots.
// A page that takes this many stores has probably become data, which is faster without slots.
constexpr unsigned MaxStores = 256;

}  // namespace

Slot* CodeCache::page(isa::Word address) {
  if (pages_.size() == MaxPages && !holds(address)) clear();
  auto& page = pages_[address >> isa::PageBits];
  if (!page) {
    page = std::make_unique<Page>();
    page->slots.fill(empty_slot());
    page->slots.back() = end_of_page_slot();
    page->slots.back().instruction.immediate = static_cast<std::int32_t>(address >> isa::PageBits);
    ++generation_;
  }
  return page->slots.data();
}

// The slot past the last halfword holds no instruction, and so has room for the page's number.
isa::Word CodeCache::address_of(const Slot* page) {
  return page[isa::PageBytes / 2].instruction.constant() << isa::PageBits;
}

void CodeCache::written(isa::Word address, unsigned size) {
  const auto found = pages_.find(address >> isa::PageBits);
  if (found == pages_.end()) return;
  Page& page = *found->second;
  if (++page.stores == MaxStores) {
    pages_.erase(found);
    ++generation_;
    return;
  }
  // The instruction that starts a halfword earlier may reach into these bytes.
  const isa::Word offset = address & isa::PageOffsetMask;
  const isa::Word first = std::max<isa::Word>(offset / 2, 1) - 1;
  std::fill(&page.slots[first], &page.slots[(offset + size + 1) / 2], empty_slot());
}

void CodeCache::clear() {
  pages_.clear();
  ++generation_;
}

}  // namespace sim::iss
