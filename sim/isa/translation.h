// From a virtual address to a physical one that the hart may use: Sv39, then the memory map and
// PMP.
#pragma once

#include "sim/isa/hart.h"
#include "sim/isa/protection.h"

namespace sim::isa {

namespace pte {
inline constexpr Word Valid = 0x01;
inline constexpr Word Read = 0x02;
inline constexpr Word Write = 0x04;
inline constexpr Word Execute = 0x08;
inline constexpr Word User = 0x10;
inline constexpr Word Global = 0x20;
inline constexpr Word Accessed = 0x40;
inline constexpr Word Dirty = 0x80;
inline constexpr unsigned PageShift = 10;

constexpr bool is_leaf(Word entry) { return (entry & (Read | Execute)) != 0; }
constexpr Word target(Word entry) { return entry >> PageShift << PageBits; }
constexpr bool is_well_formed(Word entry) {
  if ((entry & Valid) == 0 || field(entry, 63, 54) != 0) return false;
  if ((entry & (Read | Write)) == Write) return false;
  return is_leaf(entry) || (entry & (User | Accessed | Dirty)) == 0;
}
constexpr bool is_link(Word entry) { return is_well_formed(entry) && !is_leaf(entry); }
}  // namespace pte

inline constexpr unsigned PageTableLevels = 3;
inline constexpr unsigned PageTableBits = 9;
inline constexpr Word SatpSv39 = bit(63);

constexpr Word root_table(const Hart& hart) {
  return (hart[soc::StateSatp] & ~SatpSv39) << PageBits;
}
constexpr bool has_paging(const Hart& hart) { return (hart[soc::StateSatp] & SatpSv39) != 0; }
constexpr Word mode_for(const Hart& hart, Access access) {
  return access == Access::Fetch ? hart.mode() : hart.data_mode();
}

// All that a translation depends on beside satp, PMP and the page tables, in four bits.
constexpr Word rights_for(const Hart& hart, Access access) {
  if (access == Access::Fetch) return hart.mode();
  return hart.data_mode() | (hart.has_status(status::Sum) ? 4 : 0) |
         (hart.has_status(status::Mxr) ? 8 : 0);
}

constexpr Outcome access_fault(Word address, Access access) {
  constexpr std::array Causes{soc::CauseLoadAccess, soc::CauseStoreAccess, soc::CauseFetchAccess};
  return {address, Causes[static_cast<unsigned>(access)]};
}

constexpr Outcome page_fault(Word address, Access access) {
  constexpr std::array Causes{soc::CauseLoadPage, soc::CauseStorePage, soc::CauseFetchPage};
  return {address, Causes[static_cast<unsigned>(access)]};
}

constexpr bool leaf_allows(const Hart& hart, Word entry, Access access) {
  const bool user_page = (entry & pte::User) != 0;
  if (mode_for(hart, access) == soc::ModeUser) {
    if (!user_page) return false;
  } else if (user_page && (access == Access::Fetch || !hart.has_status(status::Sum))) {
    return false;
  }
  if (hart.has_status(status::Mxr) && (entry & pte::Execute) != 0) entry |= pte::Read;
  const Word needed = pte::Accessed | pte::Read << static_cast<unsigned>(access) |
                      (access == Access::Store ? pte::Dirty : 0);
  return (entry & needed) == needed;
}

template <class ReadEntry>
constexpr Outcome walk(const Hart& hart, Word address, Access access, ReadEntry& read_entry) {
  unsigned shift = PageBits + PageTableLevels * PageTableBits;
  if (sign_extend(address, shift) != address) return page_fault(address, access);
  for (Word table = root_table(hart); shift > PageBits;) {
    shift -= PageTableBits;
    const Word place = table + 8 * field(address, shift + PageTableBits - 1, shift);
    if (!is_dram(place) || !pmp::allows(hart, place, Access::Load, soc::ModeSupervisor)) {
      return access_fault(address, access);
    }
    const Word entry = read_entry(place);
    if (!pte::is_well_formed(entry)) break;
    table = pte::target(entry);
    if (!pte::is_leaf(entry)) continue;
    if (!leaf_allows(hart, entry, access) || (table & low_bits(shift)) != 0) break;
    return {table | (address & low_bits(shift))};
  }
  return page_fault(address, access);
}

// `read_entry(physical_address)` gives a doubleword of DRAM. The answer holds for the whole page.
template <class ReadEntry>
constexpr Outcome translate(const Hart& hart, Word address, Access access, ReadEntry read_entry) {
  const Word mode = mode_for(hart, access);
  const Outcome physical = mode != soc::ModeMachine && has_paging(hart)
                               ? walk(hart, address, access, read_entry)
                               : Outcome{address};
  if (physical.faulted()) return physical;
  const bool allowed =
      map_allows(physical.value, access) && pmp::allows(hart, physical.value, access, mode);
  return allowed ? physical : access_fault(address, access);
}

}  // namespace sim::isa
