// A software TLB: from a virtual page, and the rights that were checked, to something in the host.
#pragma once

#include <array>

#include "sim/isa/hart.h"

namespace sim::iss {

template <class Target>
class Tlb {
 public:
  struct Entry {
    isa::Word tag = ~isa::Word{0};
    Target* target = nullptr;
  };

  // What isa::rights_for() gives. Entries made under other rights stay, but do not match.
  void set_rights(isa::Word rights) { rights_ = rights << AlignmentBits; }

  // A misaligned address misses, so one comparison also shows that the access stays in its page.
  [[nodiscard]] bool hits(isa::Word address, unsigned size = 1) const {
    return entries_[index(address)].tag == tag(address, size);
  }
  [[nodiscard]] Target* at(isa::Word address) const {
    return entries_[index(address)].target + (address & isa::PageOffsetMask) / Granule;
  }
  void insert(isa::Word address, Target* page) {
    entries_[index(address)] = {tag(address, 1), page};
  }
  void clear() { entries_.fill({}); }

 private:
  static constexpr unsigned AlignmentBits = 3;
  static constexpr unsigned Entries = 512;
  // Data has a target for each byte, and code has one for each halfword.
  static constexpr unsigned Granule = sizeof(Target) == 1 ? 1 : 2;

  static isa::Word index(isa::Word address) { return (address >> isa::PageBits) % Entries; }
  [[nodiscard]] isa::Word tag(isa::Word address, unsigned size) const {
    return (address & (~isa::PageOffsetMask | (size - 1))) | rights_;
  }

  isa::Word rights_ = 0;
  std::array<Entry, Entries> entries_;
};

}  // namespace sim::iss
