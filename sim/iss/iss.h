// The instruction-set simulator: the SoC's harts, memory and devices with no timing and no mSWAT
// hardware. Harts take turns, each instruction takes a cycle, and every run is the same.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "generated/soc.h"
#include "sim/dram.h"
#include "sim/memory_image.h"

namespace sim {

struct IssOptions {
  unsigned harts = soc::Cores;
  // A turn lasts this many cycles, and then to the next jump. Another value is another
  // interleaving.
  std::uint64_t turn_cycles = 2000;
};

class Iss {
 public:
  enum class Stop : std::uint8_t {
    Exited,      // Through the finisher or tohost.
    CycleLimit,  // run() can be called again.
    Asleep,      // Every hart is in WFI, with nothing to wake it.
    Trapping,    // Every hart that is awake takes traps and retires nothing.
  };

  // Every hart starts at DramBase in M-mode, with zeroed state.
  explicit Iss(const MemoryImage& image, const IssOptions& options = {});
  ~Iss();

  // Runs until cycles() has reached `cycle_limit`, which it may pass by a turn.
  Stop run(std::uint64_t cycle_limit = UINT64_MAX);

  // Once exited: tohost's value shifted right by one, or the finisher's code (0x5555 is 0, and
  // code << 16 | 0x3333 is `code`).
  [[nodiscard]] std::uint64_t exit_status() const;
  [[nodiscard]] std::uint64_t cycles() const;
  [[nodiscard]] std::uint64_t instructions() const;  // Of all harts.
  [[nodiscard]] const std::string& uart_output() const;

  // `index` is a soc::State* word, as in a checkpoint.
  [[nodiscard]] std::uint64_t state_word(unsigned hart, unsigned index) const;
  void set_state_word(unsigned hart, unsigned index, std::uint64_t value);

  // One aligned register of a device that reading does not change, such as the CLINT.
  [[nodiscard]] std::uint64_t read_device(std::uint64_t address, unsigned size) const;

  // Calls `arrived` whenever a hart in user mode is about to execute the instruction at `pc`. It
  // may look at the whole machine, which stands between instructions.
  using Arrival = std::function<void(unsigned hart)>;
  void watch(std::uint64_t pc, Arrival arrived);
  // User-mode stores to DRAM write what `filter` returns, slowly, until an empty one is given.
  using StoreFilter =
      std::function<std::uint64_t(std::uint64_t pc, std::uint64_t data, unsigned size)>;
  void filter_stores(StoreFilter filter);
  // The hart does nothing for this long, which gives another interleaving.
  void stall(unsigned hart, std::uint64_t stalled_cycles);
  void write_device(std::uint64_t address, unsigned size, std::uint64_t value);

  [[nodiscard]] const Dram& dram() const;
  // Drops all that is cached about memory. Call it anew after each run().
  [[nodiscard]] Dram& edit_dram();

 private:
  struct System;
  std::unique_ptr<System> system_;
};

}  // namespace sim
