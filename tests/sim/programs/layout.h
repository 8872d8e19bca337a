// Where a random program keeps things. Addresses are physical, and valid virtual ones too.
#pragma once

#include "sim/isa/hart.h"

namespace sim::test::layout {

using isa::Word;
inline constexpr Word Page = isa::PageBytes;
inline constexpr Word Megapage = 512 * Page;

inline constexpr Word CodeBytesPerHart = 32 * Page;
constexpr Word code_of(unsigned hart) { return soc::DramBase + (hart + 1) * CodeBytesPerHart; }
// U-mode cannot run S-mode's pages nor the reverse, so it sees DRAM again with this bit set.
inline constexpr unsigned UserAliasBit = 32;

// Page tables, and whatever else random stores must not reach.
inline constexpr Word Tables = soc::DramBase + 31 * Megapage;
inline constexpr Word Tohost = Tables;
inline constexpr Word HartsFinished = Tables + 64;
inline constexpr Word RootTable = Tables + Page;
inline constexpr Word DramTable = Tables + 2 * Page;
inline constexpr Word StraddleTable = Tables + 3 * Page;
inline constexpr Word StraddleLeaves = Tables + 4 * Page;
inline constexpr Word StraddleCode = Tables + 5 * Page;  // Two pages, in the wrong order.
// An access that crosses a doubleword is not atomic, so harts must not race with those. Each has
// bytes of its own around this address, in lines that it shares with its neighbours.
constexpr Word crossing_of(unsigned hart) {
  return Tables + 8 * Page + Word{hart} * soc::LineBytes;
}
// Two leaf tables for the first megapage of data. They are next to it so that PMP can cover them.
inline constexpr Word DataLeaves = Tables + Megapage - 2 * Page;

inline constexpr Word Data = Tables + Megapage;
inline constexpr Word DataBytes = 33 * Megapage;
inline constexpr Word DataWindow = Data + 2 * Page - 32;  // Even the smallest spans two pages.
inline constexpr Word HotPages = 8;                       // They start with random contents.

// Virtual only: pairs of pages with an instruction across each pair's boundary.
inline constexpr Word Straddles = 0x4000'0000;
inline constexpr unsigned StraddlePairs = 16;

}  // namespace sim::test::layout
