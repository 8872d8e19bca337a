// Which translations a TLB may legally give. Until a hart fences, it may use any value that a
// page-table entry has had since its last fence, so those values are kept.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/dram.h"
#include "sim/isa/hart.h"
#include "sim/isa/protection.h"

namespace sim::lockstep {

using isa::Word;

class PageTableHistory {
 public:
  // Counts changes to page tables. A hart notes it at each fence.
  using Time = std::uint64_t;
  [[nodiscard]] Time now() const { return now_; }

  // Watches every table that the hart can reach, and any that a later store links to them.
  void watch_tables(const Dram& memory, const isa::Hart& hart);
  void forget_tables() { is_table_.clear(); }
  [[nodiscard]] bool is_table(Word address) const {
    const Word page = (address - Dram::Base) >> isa::PageBits;
    return page < is_table_.size() && is_table_[page];
  }
  // After a store to the aligned doubleword `place` of a table.
  void changed(const Dram& memory, Word place, Word old_entry);

  // Every legal answer; the first is that of the tables as they are now.
  [[nodiscard]] std::vector<isa::Outcome> translations(const Dram& memory, const isa::Hart& hart,
                                                       Time fenced, Word address,
                                                       isa::Access access) const;
  // False if so much has changed since the fence that `answer` could be legal and not be listed.
  [[nodiscard]] bool can_rule_out(Time fenced, const isa::Outcome& answer) const {
    return fenced >= (answer.faulted() ? forgotten_ : forgotten_valid_);
  }

 private:
  struct Change {
    Time time;
    Word place;
    Word old_entry;
  };

  void watch_table(const Dram& memory, Word table);
  [[nodiscard]] std::vector<Word> values_since(const Dram& memory, Time fenced, Word place) const;

  std::vector<bool> is_table_;
  std::vector<Change> changes_;
  Time now_ = 0;
  Time forgotten_ = 0;        // The newest change that was dropped.
  Time forgotten_valid_ = 0;  // The newest of those that replaced a valid entry.
};

}  // namespace sim::lockstep
