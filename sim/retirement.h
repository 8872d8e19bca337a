// The C++ view of core_port_pkg::retired_t, bit for bit.
#pragma once

#include <cstdint>
#include <cstring>

#include "generated/soc.h"

namespace sim {

struct Retirement {
  std::uint64_t kind : 3;   // A soc::Retired* value.
  std::uint64_t mode : 2;   // Before the instruction.
  std::uint64_t cause : 5;  // A soc::Cause* value, for a trap.
  std::uint64_t rd : 6;     // 32 and up are the f registers.
  std::uint64_t writes_rd : 1;
  std::uint64_t stored : 1;
  std::uint64_t has_input : 1;
  std::uint64_t replayed : 1;
  std::uint64_t fetch_page : 20;
  std::uint64_t fetch_page_end : 20;
  std::uint64_t : 4;
  std::uint64_t pc;
  // The rest is filled in only under `observe`, and only where it applies.
  std::uint64_t next_pc;
  std::uint64_t value;
  std::uint64_t address;  // Virtual. For a trap, the trap value.
  std::uint64_t store_data;
  std::uint64_t loaded;
  std::uint64_t data_page : 20;
  std::uint64_t : 12;
  std::uint64_t data_page_end : 20;
  std::uint64_t : 12;

  // From Verilator's words, least significant first: Retirement::from_words(retired_o[i].data()).
  [[nodiscard]] static Retirement from_words(const std::uint32_t* words) {
    Retirement record;
    std::memcpy(&record, words, sizeof record);
    return record;
  }
  [[nodiscard]] bool is_trap() const { return kind == soc::RetiredTrap; }
};
static_assert(sizeof(Retirement) == 64);

// The view of core_port_pkg::state_access_t.
struct StateAccess {
  unsigned bits;

  [[nodiscard]] bool valid() const { return (bits >> 8 & 1) != 0; }
  [[nodiscard]] bool writes() const { return (bits >> 7 & 1) != 0; }
  [[nodiscard]] unsigned index() const { return bits % 128; }
};

}  // namespace sim
