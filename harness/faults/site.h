// The places where a fault can be planted: the seven structures of the mSWAT paper's Table 3.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/machine/state_table.h"

namespace harness {

enum class Structure : std::uint8_t { Decoder, Alu, Regbus, Regfile, Rob, Rat, Agen };
constexpr std::array<std::string_view, 7> names_of(Structure /*unused*/) {
  return {"decoder", "alu", "regbus", "regfile", "rob", "rat", "agen"};
}

// A register, a RAM, or a net that passes through a fault_tap, in one core.
struct Site {
  // The masks of a tap, as indices into the tile's state table.
  struct Tap {
    unsigned clear;
    unsigned set;
    unsigned flip;
    bool operator==(const Tap&) const = default;
  };

  std::string name;  // Such as "core2.regfile.int".
  Structure structure = Structure::Decoder;
  unsigned core = 0;
  unsigned width = 0;
  unsigned depth = 1;
  unsigned variable = 0;   // Of state: its index in the tile's state table.
  std::optional<Tap> tap;  // Of a net.

  [[nodiscard]] std::uint64_t bits() const { return std::uint64_t{width} * depth; }
  bool operator==(const Site&) const = default;
};

// The sites of `cores` tiles that each have the state in `tile`, by core and then by structure.
[[nodiscard]] std::vector<Site> list_sites(const sim::StateTable& tile, unsigned cores);

// The sites of the machine that this program was built with.
[[nodiscard]] const std::vector<Site>& machine_sites();

}  // namespace harness
