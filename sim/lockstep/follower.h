// Runs one instruction or trap on the reference, and takes from the core's record what the
// architecture leaves open, as long as it is a legal choice.
#pragma once

#include <optional>

#include "sim/lockstep/reference.h"
#include "sim/retirement.h"

namespace sim::lockstep {

class Follower {
 public:
  Follower(Reference& reference, unsigned id, const Retirement& shown)
      : reference_(reference), self_(reference.state.harts[id]), id_(id), shown_(shown) {}

  // The record that the core should have shown. Fields that do not apply are copied from its own.
  [[nodiscard]] Retirement follow();
  [[nodiscard]] Word instruction_bits() const { return bits_; }

  // The isa::Platform.
  isa::Outcome translate(Word address, isa::Access access);
  void fence_translations() { reference_.fence_translations(id_); }
  Word read(Word address, unsigned size);
  void write(Word address, unsigned size, Word data);
  [[nodiscard]] Word read_input(unsigned csr, Word own) const;
  [[nodiscard]] bool grants_store_conditional() const { return shown_.stored != 0; }
  static void wait_for_interrupt() {}

 private:
  [[nodiscard]] isa::Outcome outcome();
  [[nodiscard]] bool may_take_shown_interrupt() const;
  [[nodiscard]] std::optional<isa::Outcome> shown_translation(Word address, isa::Access access,
                                                              bool first) const;
  [[nodiscard]] isa::Outcome legal_translation(Word address, isa::Access access,
                                               const std::optional<isa::Outcome>& shown);
  void write_doubleword(Word address, unsigned size, Word data);

  Reference& reference_;
  ReferenceHart& self_;
  unsigned id_;
  const Retirement& shown_;
  Retirement expected_ = shown_;
  Word bits_ = 0;
  bool fetched_ = false;
  bool translated_data_ = false;
  bool unsure_of_fetch_ = false;
  unsigned stored_bytes_ = 0;
};

}  // namespace sim::lockstep
