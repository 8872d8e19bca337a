// What keeps a random stream running: trap handlers, page tables, and a way to start and to end.
#pragma once

#include "tests/sim/programs/assembler.h"
#include "tests/sim/programs/dice.h"
#include "tests/sim/programs/stream.h"

namespace sim::test {

inline constexpr Word ClintSoftware = soc::ClintBase;
inline constexpr Word ClintCompare = soc::ClintBase + 0x4000;
inline constexpr Word ClintTime = soc::ClintBase + 0xbff8;
inline constexpr Word OpenPmpConfigs = Word{0x1f} << 56;  // The last entry allows everything.

// Sends each of the first `harts` harts to layout::code_of(), and puts the others to sleep.
[[nodiscard]] MemoryImage::Segment reset_code(unsigned harts);
// In M-mode. The last of `harts` to get here writes tohost.
void write_ending(Assembler& code, unsigned harts);

// Writes the handlers, and then code that installs them, opens PMP and starts the timer.
void write_trap_setup(Assembler& code, Dice& dice, const Features& features,
                      const Reserved& reserved, unsigned hart);
// Some data pages, or a leaf table of theirs.
[[nodiscard]] Word random_pmp_address(Dice& dice);

[[nodiscard]] std::vector<MemoryImage::Segment> random_page_tables(Dice& dice);
// It changes what data addresses mean, but never lets them reach anything but data.
struct PageTableEdit {
  Word place;
  Word entry;
};
[[nodiscard]] PageTableEdit random_page_table_edit(Dice& dice);

}  // namespace sim::test
