// The ISS's fast path. Each halfword of code has a slot with a function made for its operation, and
// each function ends by jumping to the next slot's.
#pragma once

#include <cstdint>

#include "sim/isa/instruction.h"
#include "sim/iss/tlb.h"

namespace sim::iss {

struct Slot;

// All that the fast path touches.
struct FastState {
  isa::Hart hart;
  // Cycles to run. The fast path counts every instruction but looks only at jumps, so it may end
  // below zero.
  std::int64_t budget = 0;
  Tlb<const std::uint8_t> loads;
  Tlb<std::uint8_t> stores;
  Tlb<Slot> fetches;
};

// Why the fast path stopped at hart.pc.
struct Exit {
  enum class Reason : std::uint8_t {
    Jumped,     // The budget is spent, or the page is not in `fetches`.
    Undecoded,  // `slot` is empty.
    Slow,       // `slot` needs the whole platform: it traps, misses in a TLB, or is not ordinary.
  };
  Reason reason;
  unsigned length = 0;
  Slot* slot = nullptr;
};

struct Slot {
  Exit (*run)(FastState& state, Slot* slot, isa::Word pc, std::int64_t budget);
  isa::Instruction instruction;
};

[[nodiscard]] Slot empty_slot();
[[nodiscard]] Slot end_of_page_slot();
[[nodiscard]] Slot decoded_slot(isa::Word bits);

}  // namespace sim::iss
