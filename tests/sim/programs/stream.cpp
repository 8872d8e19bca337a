#include "tests/sim/programs/stream.h"

#include <algorithm>

namespace sim::test {

Stream::Stream(Assembler& code, Dice& dice, const Features& features, unsigned hart)
    : code_(code),
      dice_(dice),
      features_(features),
      hart_(hart),
      fp_registers_(dice.pick({4U, 8U, 32U})) {
  // Compressed instructions need x1, x2 and x8 to x15.
  for (Register* role : {&reserved_.window, &reserved_.mask, &reserved_.machine0,
                         &reserved_.machine1, &reserved_.supervisor0, &reserved_.supervisor1}) {
    do {
      *role = dice_.range(3, 31);
    } while (kept_[*role] || (*role >= 8 && *role <= 15));
    kept_.set(*role);
  }
  favoured_.resize(dice_.pick({3, 6, 12, 64}));
  std::ranges::generate(favoured_, [this] { return dice_.below(32); });
  choose_patterns();
}

void Stream::choose_patterns() {
  patterns_ = {
      {&Stream::arithmetic, 120},
      {&Stream::compressed_arithmetic, 50},
      {&Stream::multiply_or_divide, 20},
      {&Stream::new_integer, 15},
      {&Stream::floating_point, 60},
      {&Stream::new_float, 15},
      {&Stream::access_fcsr, 2},
      {&Stream::loads_and_stores, 60},
      {&Stream::compressed_access, 15},
      {&Stream::atomic, 6},
      {&Stream::reserved_pair, 4},
      {&Stream::change_window, 2},
      {&Stream::modify_code, 1},
      {&Stream::skip, 30},
      {&Stream::compressed_skip, 10},
      {&Stream::loop, 4},
      {&Stream::call, 6},
      {&Stream::computed_jump, 4},
  };
  if (!features_.portable) {
    patterns_.insert(patterns_.end(), {
                                          {&Stream::access_csr, 6},
                                          {&Stream::change_status, 2},
                                          {&Stream::change_delegation, 1},
                                          {&Stream::change_interrupts, 2},
                                          {&Stream::change_protection, 1},
                                          {&Stream::change_address_space, 1},
                                          {&Stream::change_page_table, 3},
                                          {&Stream::change_mode, 4},
                                          {&Stream::return_from_trap, 1},
                                          {&Stream::provoke_trap, 2},
                                          {&Stream::wild_access, 2},
                                          {&Stream::wild_jump, 2},
                                          {&Stream::access_device, 2},
                                          {&Stream::wait, 1},
                                          {&Stream::crossing_accesses, 4},
                                      });
  }
  // Some programs leave out nearly all that drains the pipeline, and so fill every queue.
  const unsigned rarest = dice_.pick({0U, 0U, 5U});
  for (Pattern& pattern : patterns_) {
    const bool essential =
        pattern.write == &Stream::arithmetic || pattern.write == &Stream::new_integer;
    if (!essential)
      pattern.weight *=
          pattern.weight < rarest && !dice_.one_in(8) ? 0 : dice_.pick({0, 1, 1, 1, 5});
    total_weight_ += pattern.weight;
  }
}

void Stream::initialise_registers() {
  for (Register target = 0; target < 32; ++target) set_float(target, target % 2 == 0);
  for (Register target = 1; target < 32; ++target) {
    code_.constant(target, dice_.integer());
  }
  change_window();
}

void Stream::write(unsigned instructions) {
  for (Word written = 0; written < instructions;) {
    const int count = dice_.range(4, 24);
    const Word start = code_.here();
    repeat(count, dice_.range(40, 1500));
    written += count * (code_.here() - start) / 4;
  }
}

void Stream::block(Word bytes) {
  ++depth_;
  for (const Word end = code_.here() + bytes; code_.here() < end;) {
    unsigned choice = dice_.below(total_weight_);
    const Pattern* pattern = patterns_.data();
    for (; choice >= pattern->weight; ++pattern) choice -= pattern->weight;
    (this->*pattern->write)();
  }
  --depth_;
}

void Stream::block_keeping(Register kept, Word bytes) {
  kept_.set(kept);
  block(bytes);
  kept_.reset(kept);
}

// Nested blocks shrink fast enough that every branch reaches over its own.
Word Stream::nested_bytes() {
  constexpr unsigned MaxDepth = 4;
  return depth_ < MaxDepth ? 1 + dice_.below(128 >> depth_) : 0;
}

Register Stream::source() {
  if (dice_.one_in(3)) return last_written_;
  return dice_.one_in(8) ? dice_.below(32) : dice_.pick_from(favoured_);
}

Register Stream::destination() {
  Register chosen = dice_.pick_from(favoured_);
  if (dice_.one_in(8) || !may_write(chosen)) {
    do {
      chosen = dice_.below(32);
    } while (!may_write(chosen));
  }
  return last_written_ = chosen;
}

Register Stream::scratch(Register other_than) {
  Register chosen = destination();
  while (chosen == Zero || chosen == other_than) chosen = destination();
  return chosen;
}

// Even registers mostly hold doubles, or nearly every single would be an unboxed NaN.
Register Stream::fp_register(bool is_double) {
  return dice_.one_in(16) ? dice_.below(32)
                          : dice_.below(fp_registers_ / 2) * 2 + (is_double ? 0 : 1);
}

// `index` is as in a Hart.
void Stream::log(unsigned index) {
  if (!features_.portable || index == isa::NoRegister) return;
  code_.store(index < soc::StateFp0 ? Op::Sd : Op::Fsd, index % 32, reserved_.machine0);
  code_.immediate(Op::Addi, reserved_.machine0, reserved_.machine0, 8);
}

}  // namespace sim::test
