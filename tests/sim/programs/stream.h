// Writes one hart's random instructions, as a series of short patterns that are safe whatever the
// registers hold and whatever mode runs them. So the generator never simulates what it writes.
#pragma once

#include <bitset>
#include <vector>

#include "tests/sim/programs/assembler.h"
#include "tests/sim/programs/dice.h"

namespace sim::test {

// What a whole program uses. Each seed leaves some out, which lets the rest meet more often.
struct Features {
  // Only what U-mode runs without a trap, and the same on any RISC-V. Every result is logged.
  bool portable = false;
  unsigned harts = 1;
  bool paging = false;
  bool timer = false;
  // The S-mode handler cannot return under TSR, so a program has delegation or TSR, never both.
  bool delegation = false;
};

// Registers that random instructions read but never write.
struct Reserved {
  Register window;  // The data's address.
  Register mask;    // The bits of a register that may be added to it.
  // For trap handlers. In a portable program, the first points at the end of the log.
  Register machine0, machine1, supervisor0, supervisor1;
};

class Stream {
 public:
  Stream(Assembler& code, Dice& dice, const Features& features, unsigned hart = 0);

  [[nodiscard]] const Reserved& reserved() const { return reserved_; }
  void initialise_registers();
  // Loops of random patterns, which retire very roughly this many instructions.
  void write(unsigned instructions);

  // Those that give a hart its first system state too.
  void change_status();
  void change_delegation();
  void change_interrupts();
  void change_protection();
  void change_address_space();
  void change_mode();

 private:
  struct Pattern {
    void (Stream::*write)();
    unsigned weight;
  };

  void choose_patterns();
  void block(Word bytes);
  void block_keeping(Register kept, Word bytes);
  [[nodiscard]] Word nested_bytes();
  void repeat(int count, Word bytes);

  [[nodiscard]] Register source();
  [[nodiscard]] Register destination();
  [[nodiscard]] Register scratch(Register other_than = Zero);
  [[nodiscard]] Register fp_register(bool is_double);
  [[nodiscard]] bool may_write(unsigned index) const {
    return index >= kept_.size() || !kept_[index];
  }
  [[nodiscard]] bool may_misalign(unsigned one_in) {
    return features_.harts == 1 && dice_.one_in(one_in);
  }
  void log(unsigned index);

  // stream_arithmetic.cpp
  void arithmetic();
  void multiply_or_divide();
  void integer_operation(Op op);
  void compressed_arithmetic();
  void new_integer();
  void floating_point();
  void new_float();
  void set_float(Register target, bool is_double);
  void access_fcsr();

  // stream_memory.cpp
  void random_address(Register target, unsigned alignment);
  void access(Op op, Register base, Signed offset);
  void loads_and_stores();
  void crossing_accesses();
  void compressed_access();
  void atomic();
  void reserved_pair();
  void change_window();
  void modify_code();

  // stream_control.cpp
  void skip();
  void compressed_skip();
  void loop();
  void call();
  void computed_jump();

  // stream_system.cpp
  void access_csr();
  void change_page_table();
  void return_from_trap();
  void provoke_trap();
  void wild_access();
  void wild_jump();
  void access_device();
  void wait();

  Assembler& code_;
  Dice& dice_;
  Features features_;
  unsigned hart_;
  Reserved reserved_{};
  std::bitset<32> kept_;            // Reserved, or a live loop counter or return address.
  std::vector<Register> favoured_;  // The fewer, the denser the dependences.
  Register last_written_ = Zero;
  unsigned fp_registers_;
  std::vector<Pattern> patterns_;
  unsigned total_weight_ = 0;
  unsigned depth_ = 0;
};

}  // namespace sim::test
