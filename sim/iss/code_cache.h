// Decoded instructions by physical page, shared by all harts. Stores keep it up to date, so FENCE.I
// costs nothing.
#pragma once

#include <array>
#include <memory>
#include <unordered_map>

#include "sim/iss/threaded_code.h"

namespace sim::iss {

class CodeCache {
 public:
  // The first slot of the page of `address`.
  [[nodiscard]] Slot* page(isa::Word address);
  [[nodiscard]] static isa::Word address_of(const Slot* page);
  // Stores to such a page must not go around written().
  [[nodiscard]] bool holds(isa::Word address) const {
    return pages_.contains(address >> isa::PageBits);
  }
  void written(isa::Word address, unsigned size);
  void clear();

  // Changes whenever a page comes or goes, and with it what a TLB may hold.
  [[nodiscard]] isa::Word generation() const { return generation_; }

 private:
  struct Page {
    std::array<Slot, isa::PageBytes / 2 + 1> slots;
    unsigned stores = 0;
  };

  std::unordered_map<isa::Word, std::unique_ptr<Page>> pages_;
  isa::Word generation_ = 0;
};

}  // namespace sim::iss
