// Follows a corruption from the core where it began to the first other core that it reaches.
//
// A second checker takes over from the machine's at the first mismatch. It keeps the values that
// the corrupted core should have computed, in the order of the faulty run, so the first mismatch on
// another core is a wrong value and not merely another interleaving.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "sim/machine/machine.h"

namespace harness {

struct Spread {
  struct Step {
    std::uint64_t cycle;
    unsigned core;
    std::uint64_t pc;
  };
  struct Arrival {
    std::uint64_t cycle;
    sim::Mismatch mismatch;
    std::optional<std::uint64_t> address;  // Virtual, if the other core read a wrong value.
    std::optional<Step> store;             // The corrupted core's last to that doubleword.
  };

  bool followed = false;
  // The corrupted core's first instruction that it should not have run. From there on nothing says
  // what it should store, and any store that changes memory counts as wrong.
  std::optional<Step> astray;
  std::optional<Arrival> arrival;
};

// Watches until the first alarm after the corruption, since a rollback follows it.
class SpreadWatch {
 public:
  // `machine` runs in lockstep, from its start and with no shortcuts. This becomes its observer.
  explicit SpreadWatch(sim::Machine& machine);
  SpreadWatch(const SpreadWatch&) = delete;
  SpreadWatch& operator=(const SpreadWatch&) = delete;
  ~SpreadWatch() { machine_.observe({}); }

  [[nodiscard]] const Spread& spread() const { return spread_; }

 private:
  void observe(unsigned core, const sim::Retirement& record);
  void take_over();
  void follow_origin(const sim::Retirement& record);
  void follow_other(unsigned core, const sim::Retirement& record);
  void note_store(const sim::Retirement& record, std::uint64_t cycle);

  sim::Machine& machine_;
  sim::Lockstep checker_{sim::MemoryImage{}};
  Spread spread_;
  bool done_ = false;
  unsigned origin_ = 0;
  sim::Retirement previous_{};
  std::uint64_t previous_cycle_ = 0;
  std::unordered_map<std::uint64_t, Spread::Step> stores_;  // By physical doubleword.
};

}  // namespace harness
