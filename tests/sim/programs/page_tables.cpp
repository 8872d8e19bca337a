#include <cstring>

#include "sim/isa/translation.h"
#include "tests/sim/programs/layout.h"
#include "tests/sim/programs/runtime.h"

namespace sim::test {
namespace {

namespace pte = isa::pte;
using layout::Megapage;
using layout::Page;

constexpr Word Gigapage = 512 * Megapage;
constexpr Word Everything =
    pte::Valid | pte::Read | pte::Write | pte::Execute | pte::Accessed | pte::Dirty;
constexpr Word Shared = Everything | pte::User;

constexpr Word entry_for(Word address, Word flags) {
  return address >> isa::PageBits << pte::PageShift | flags;
}
constexpr Word place_for(Word table, Word address, Word page_bytes) {
  return table + address / page_bytes % 512 * 8;
}

// Now and then with one bit wrong: a right missing, a reserved bit set, or a page outside memory.
Word spoil(Dice& dice, Word entry, unsigned one_in) {
  if (!dice.one_in(one_in)) return entry;
  return entry ^ isa::bit(dice.one_in(6) ? dice.range(31, 63) : dice.range(0, 9));
}

Word data_leaf(Dice& dice, Word page, unsigned spoil_one_in) {
  const Word target = page < layout::HotPages ? dice.below(layout::HotPages) : dice.below(512);
  return spoil(dice, entry_for(layout::Data + target * Page, Shared), spoil_one_in);
}

Word data_directory(Dice& dice) {
  if (dice.one_in(4)) return entry_for(layout::Data + (dice.one_in(4) ? Page : 0), Shared);
  return entry_for(layout::DataLeaves + dice.below(2) * Page, pte::Valid);
}

}  // namespace

std::vector<MemoryImage::Segment> random_page_tables(Dice& dice) {
  std::vector<MemoryImage::Segment> tables{
      {layout::Tables, std::vector<std::uint8_t>(layout::StraddleCode + 2 * Page - layout::Tables)},
      {layout::DataLeaves, std::vector<std::uint8_t>(2 * Page)}};
  const auto put = [&tables](Word address, auto value) {
    auto& segment = tables[address < layout::DataLeaves ? 0 : 1];
    std::memcpy(&segment.bytes[address - segment.address], &value, sizeof value);
  };
  const auto map_gigapage = [&](Word address, Word entry) {
    put(place_for(layout::RootTable, address, Gigapage), entry);
  };

  map_gigapage(0, entry_for(0, Shared));  // The devices.
  map_gigapage(soc::DramBase | isa::bit(layout::UserAliasBit), entry_for(soc::DramBase, Shared));
  map_gigapage(soc::DramBase, entry_for(layout::DramTable, pte::Valid));
  for (Word address = soc::DramBase; address < layout::Data + layout::DataBytes;
       address += Megapage) {
    put(place_for(layout::DramTable, address, Megapage),
        entry_for(address, address < layout::Tables ? Everything : Shared));
  }
  put(place_for(layout::DramTable, layout::Data, Megapage),
      entry_for(layout::DataLeaves, pte::Valid));
  for (Word page = 0; page < 2 * Megapage / Page; ++page)
    put(layout::DataLeaves + 8 * page, data_leaf(dice, page % 512, 16));

  map_gigapage(layout::Straddles, entry_for(layout::StraddleTable, pte::Valid));
  put(layout::StraddleTable, entry_for(layout::StraddleLeaves, pte::Valid));
  for (Word pair = 0; pair < layout::StraddlePairs; ++pair) {
    const Word rights = dice.pick({Everything, Shared});
    put(layout::StraddleLeaves + 16 * pair,
        spoil(dice, entry_for(layout::StraddleCode + Page, rights), 8));
    put(layout::StraddleLeaves + 16 * pair + 8,
        spoil(dice, entry_for(layout::StraddleCode, rights), 2));
  }
  const std::uint32_t straddling = encode(Op::Jalr, Ra, Ra, Zero, 0);
  put(layout::StraddleCode + 2 * Page - 2, static_cast<std::uint16_t>(straddling));
  put(layout::StraddleCode, static_cast<std::uint16_t>(straddling >> 16));
  return tables;
}

PageTableEdit random_page_table_edit(Dice& dice) {
  if (dice.one_in(6))
    return {place_for(layout::DramTable, layout::Data, Megapage),
            spoil(dice, data_directory(dice), 8)};
  const Word page = dice.range(1, dice.pick({2, 6}));
  return {layout::DataLeaves + dice.below(2) * Page + 8 * page, data_leaf(dice, page, 4)};
}

}  // namespace sim::test
