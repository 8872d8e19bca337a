// All that the ISS has outside DRAM: CLINT, PLIC, UART and finisher. Its ROM reads as zeros.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "sim/isa/hart.h"
#include "sim/iss/plic.h"
#include "sim/iss/uart.h"

namespace sim::iss {

using isa::Word;
inline constexpr Word Never = ~Word{0};

class Devices {
 public:
  explicit Devices(unsigned harts) : software_(harts), compare_(harts, Never), plic_(harts) {}

  // Harts run the same cycles one after another, and none may see time step back.
  void advance_to(Word cycle) { cycle_ = std::max(cycle_, cycle); }
  [[nodiscard]] Word cycle() const { return cycle_; }
  [[nodiscard]] Word time() const { return cycle_ / soc::CyclesPerTimeTick + time_offset_; }
  // When the hart's timer interrupt rises; Never if it has risen.
  [[nodiscard]] Word timer_cycle(unsigned hart) const;
  [[nodiscard]] Word interrupt_lines(unsigned hart) const;  // As in mip.

  // Within one doubleword.
  Word read(Word address, unsigned size);
  void write(Word address, unsigned size, Word data);

  void finish(Word status) { exit_status_ = status; }
  [[nodiscard]] const std::optional<Word>& exit_status() const { return exit_status_; }
  [[nodiscard]] const std::string& uart_output() const { return uart_.output(); }

 private:
  [[nodiscard]] Word read_clint(Word offset) const;
  void write_clint(Word offset, Word doubleword);

  Word cycle_ = 0;
  Word time_offset_ = 0;
  std::vector<Word> software_;
  std::vector<Word> compare_;
  Plic plic_;
  Uart uart_;
  std::optional<Word> exit_status_;
};

}  // namespace sim::iss
