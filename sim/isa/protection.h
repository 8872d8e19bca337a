// What a hart may do at a physical address: the memory map, and PMP with its registers.
#pragma once

#include "sim/isa/hart.h"

namespace sim::isa {

// In the order of the permission bits of PMP entries and of page-table entries.
enum class Access : std::uint8_t { Load, Store, Fetch };

constexpr bool within(Word address, Word base, Word bytes) { return address - base < bytes; }
constexpr bool is_dram(Word address) { return within(address, soc::DramBase, soc::DramBytes); }
constexpr bool is_rom(Word address) { return within(address, soc::RomBase, soc::RomBytes); }

constexpr bool map_allows(Word address, Access access) {
  if (is_dram(address)) return true;
  if (is_rom(address)) return access != Access::Store;
  return access != Access::Fetch && (within(address, soc::FinisherBase, soc::FinisherBytes) ||
                                     within(address, soc::ClintBase, soc::ClintBytes) ||
                                     within(address, soc::PlicBase, soc::PlicBytes) ||
                                     within(address, soc::UartBase, soc::UartBytes));
}

namespace pmp {

inline constexpr unsigned Entries = soc::PmpEntries;
inline constexpr Word Read = 1;
inline constexpr Word Write = 2;
inline constexpr Word Execute = 4;
inline constexpr Word Matching = 0x18;
inline constexpr Word TopOfRange = 0x08;
inline constexpr Word FourBytes = 0x10;
inline constexpr Word PowerOfTwo = 0x18;
inline constexpr Word Locked = 0x80;
inline constexpr Word Grain = PageBytes / 4;  // pmpaddr counts words of four bytes.

constexpr Word config(const Hart& hart, unsigned entry) {
  return field(hart[soc::StatePmpcfg0], 8 * entry + 7, 8 * entry);
}

constexpr Word page_aligned_address(const Hart& hart, unsigned entry) {
  return hart[soc::StatePmpaddr0 + entry] & ~(Grain - 1);
}

constexpr Word read_address(const Hart& hart, unsigned entry) {
  if ((config(hart, entry) & Matching) != PowerOfTwo) return page_aligned_address(hart, entry);
  return hart[soc::StatePmpaddr0 + entry] | (Grain / 2 - 1);
}

constexpr void write_address(Hart& hart, unsigned entry, Word value) {
  const Word above = entry + 1 < Entries ? config(hart, entry + 1) : 0;
  if ((config(hart, entry) & Locked) != 0) return;
  if ((above & (Locked | Matching)) == (Locked | TopOfRange)) return;
  hart[soc::StatePmpaddr0 + entry] = value & soc::PmpaddrWritable;
}

constexpr void write_configs(Hart& hart, Word value) {
  for (unsigned entry = 0; entry < Entries; ++entry) {
    if ((config(hart, entry) & Locked) != 0) continue;
    const unsigned shift = 8 * entry;
    Word wanted = field(value & soc::PmpcfgWritable, shift + 7, shift);
    if ((wanted & Matching) == FourBytes) wanted |= PowerOfTwo;
    if ((wanted & Read) == 0) wanted &= ~Write;
    hart[soc::StatePmpcfg0] = merge(hart[soc::StatePmpcfg0], wanted << shift, Word{0xff} << shift);
  }
}

constexpr bool matches(const Hart& hart, unsigned entry, Word address) {
  const Word word = address / 4;
  const Word bound = read_address(hart, entry);
  switch (config(hart, entry) & Matching) {
    case TopOfRange:
      return word < bound && (entry == 0 || word >= page_aligned_address(hart, entry - 1));
    case PowerOfTwo:
      return ((word ^ bound) & ~(bound ^ (bound + 1))) == 0;
    default:
      return false;
  }
}

constexpr bool allows(const Hart& hart, Word address, Access access, Word mode) {
  for (unsigned entry = 0; entry < Entries; ++entry) {
    if (!matches(hart, entry, address)) continue;
    const Word rights = config(hart, entry);
    if (mode == soc::ModeMachine && (rights & Locked) == 0) return true;
    return (rights & bit(static_cast<unsigned>(access))) != 0;
  }
  return mode == soc::ModeMachine;
}

}  // namespace pmp
}  // namespace sim::isa
