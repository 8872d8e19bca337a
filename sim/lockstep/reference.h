// The machine as the checker knows it.
#pragma once

#include <array>
#include <bitset>
#include <span>

#include "sim/dram.h"
#include "sim/isa/hart.h"
#include "sim/isa/instruction.h"
#include "sim/lockstep/page_table_history.h"

namespace sim::lockstep {

struct ReferenceHart {
  isa::Hart hart;
  PageTableHistory::Time fenced = 0;
  // Words that a replay or the diagnosis firmware may have changed, and that nobody has restored.
  std::bitset<soc::StateMcycle> unknown;
};

// Translations already found legal. They stay so until the hart fences.
class CheckedTranslations {
 public:
  struct Entry {
    Word tag = ~Word{0};
    Word page = 0;
  };
  [[nodiscard]] Entry& entry(Word address, isa::Access access) {
    return entries_[(address >> isa::PageBits) % Sets][static_cast<unsigned>(access)];
  }
  void clear() { entries_.fill({}); }

 private:
  static constexpr unsigned Sets = 128;
  std::array<std::array<Entry, 3>, Sets> entries_;
};

struct Reference {
  // What a snapshot copies.
  struct State {
    std::array<ReferenceHart, soc::Cores> harts;
    PageTableHistory history;
  };
  struct Decoded {
    Word bits = 0;  // An illegal encoding, as a new Instruction says.
    isa::Instruction instruction;
  };

  Reference(const MemoryImage& image, std::span<const std::uint8_t> rom_bytes)
      : memory(image), rom(rom_bytes) {}

  void fence_translations(unsigned id) {
    state.harts[id].fenced = state.history.now();
    state.history.watch_tables(memory, state.harts[id].hart);
    translations[id].clear();
  }

  Dram memory;
  std::span<const std::uint8_t> rom;
  State state;
  std::array<CheckedTranslations, soc::Cores> translations;
  std::array<Decoded, 4096> decoded;  // By pc.
};

}  // namespace sim::lockstep
