#include "sim/lockstep/page_table_history.h"

#include <algorithm>
#include <ranges>

#include "sim/isa/translation.h"

namespace sim::lockstep {
namespace {

constexpr std::size_t MaxChanges = 1024;  // Every snapshot copies them.

}  // namespace

void PageTableHistory::watch_tables(const Dram& memory, const isa::Hart& hart) {
  if (isa::has_paging(hart)) watch_table(memory, isa::root_table(hart));
}

// A page can be a table at several levels, so this follows links to any depth.
void PageTableHistory::watch_table(const Dram& memory, Word table) {
  std::vector<Word> found{table};
  while (!found.empty()) {
    table = found.back();
    found.pop_back();
    if (!isa::is_dram(table) || is_table(table)) continue;
    const Word page = (table - Dram::Base) >> isa::PageBits;
    if (page >= is_table_.size()) is_table_.resize(page + 1);
    is_table_[page] = true;
    for (Word place = table; place < table + isa::PageBytes; place += 8) {
      const auto entry = memory.read<Word>(place);
      if (isa::pte::is_link(entry)) found.push_back(isa::pte::target(entry));
    }
  }
}

void PageTableHistory::changed(const Dram& memory, Word place, Word old_entry) {
  const auto entry = memory.read<Word>(place);
  if (entry == old_entry) return;
  if (isa::pte::is_link(entry)) watch_table(memory, isa::pte::target(entry));
  if (changes_.size() == MaxChanges) {
    const auto kept = changes_.begin() + MaxChanges / 2;
    for (const Change& change : std::ranges::subrange(changes_.begin(), kept)) {
      forgotten_ = change.time;
      if (isa::pte::is_well_formed(change.old_entry)) forgotten_valid_ = change.time;
    }
    changes_.erase(changes_.begin(), kept);
  }
  changes_.push_back({++now_, place, old_entry});
}

std::vector<Word> PageTableHistory::values_since(const Dram& memory, Time fenced,
                                                 Word place) const {
  std::vector<Word> values{memory.read<Word>(place)};
  for (const Change& change : changes_ | std::views::reverse) {
    if (change.time <= fenced) break;
    if (change.place == place && std::ranges::count(values, change.old_entry) == 0) {
      values.push_back(change.old_entry);
    }
  }
  return values;
}

// A depth-first search: `untried` holds, for each level of the last walk, the values still to try.
std::vector<isa::Outcome> PageTableHistory::translations(const Dram& memory, const isa::Hart& hart,
                                                         Time fenced, Word address,
                                                         isa::Access access) const {
  std::vector<isa::Outcome> answers;
  std::vector<std::vector<Word>> untried;
  do {
    std::size_t level = 0;
    answers.push_back(isa::translate(hart, address, access, [&](Word place) {
      if (level == untried.size()) untried.push_back(values_since(memory, fenced, place));
      return untried[level++].front();
    }));
    while (!untried.empty() && untried.back().size() == 1) untried.pop_back();
    if (!untried.empty()) untried.back().erase(untried.back().begin());
  } while (!untried.empty());
  return answers;
}

}  // namespace sim::lockstep
