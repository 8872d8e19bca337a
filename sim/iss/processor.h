// One hart of the ISS: it runs the fast path, and is the isa::Platform for all that this leaves.
#pragma once

#include <optional>

#include "sim/dram.h"
#include "sim/isa/protection.h"
#include "sim/iss/code_cache.h"
#include "sim/iss/devices.h"
#include "sim/iss/iss.h"
#include "sim/iss/threaded_code.h"

namespace sim::iss {

// What the harts share.
struct Board {
  Dram dram;
  Devices devices;
  CodeCache code;
  std::optional<Word> tohost;
  unsigned last_to_run = 0;
  Word watched_pc = Never;  // It gets no slot, so that the fast path stops there.
  Iss::Arrival arrived{};
  Iss::StoreFilter store_filter{};
};

class Processor {
 public:
  Processor(Board& board, unsigned id) : board_(board), id_(id) {}

  // Runs the cycles from `start` to about `end`, less what it ran ahead in its last turn.
  void run_turn(Word start, Word end);
  // The first cycle in which it has anything to do unless another hart wakes it, or Never.
  [[nodiscard]] Word next_active_cycle() const;

  void stall_until(Word cycle) { cycle_ = std::max(cycle_, cycle); }

  [[nodiscard]] isa::Hart& hart() { return state_.hart; }
  [[nodiscard]] Word instructions() const { return instructions_; }

  isa::Outcome translate(Word address, isa::Access access);
  void fence_translations();
  Word read(Word address, unsigned size);
  void write(Word address, unsigned size, Word data);
  [[nodiscard]] Word read_input(unsigned csr, Word own) const;
  static bool grants_store_conditional() { return true; }
  void wait_for_interrupt() { asleep_ = true; }

 private:
  [[nodiscard]] Word pending_interrupts() const;
  void prepare_tlbs();
  void run_until(Word end);
  [[nodiscard]] bool map_code(Word pc);
  void fetch_and_step(Slot* slot);
  void step(isa::Instruction instruction, unsigned length);
  void conclude(isa::Outcome outcome);
  void count(Word cycles, Word retired);

  FastState state_;
  Board& board_;
  unsigned id_;
  Word cycle_ = 0;
  Word instructions_ = 0;
  Word code_generation_ = 0;
  bool asleep_ = false;
};

}  // namespace sim::iss
