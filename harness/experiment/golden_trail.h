// What lets a faulty run skip the cycles in which it is the golden run: snapshots at the starts of
// intervals, and the values that the planned bits took in each.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "harness/experiment/bit_watch.h"
#include "harness/experiment/golden_run.h"
#include "harness/experiment/moment.h"
#include "harness/faults/fault.h"

namespace harness {

class GoldenTrail {
 public:
  struct Mark {
    sim::Machine::Snapshot machine;
    LastRetirements last_retirements;
  };

  // Repeats the golden run under lockstep, watching the bits of `planned`. Whenever the snapshots
  // outgrow `memory_bytes`, it drops every second one.
  GoldenTrail(const GoldenRun& golden, std::span<const Fault> planned,
              std::size_t memory_bytes = std::size_t{256} << 20);

  [[nodiscard]] std::uint64_t interval_cycles() const { return interval_cycles_; }
  [[nodiscard]] bool has_mark(std::size_t interval) const { return marks_.contains(interval); }
  // That of `interval`, or else the latest before it.
  [[nodiscard]] const Mark& mark_for(std::size_t interval) const {
    return std::prev(marks_.upper_bound(interval))->second;
  }

  // The first interval from `from` on in which one of `faults`, all of them planned, might change
  // a bit of the golden run.
  [[nodiscard]] std::optional<std::size_t> next_disturbed(std::span<const Fault> faults,
                                                          std::size_t from) const;

 private:
  [[nodiscard]] bool disturbs(const Fault& fault, std::size_t interval) const;

  std::uint64_t interval_cycles_;
  std::size_t intervals_ = 0;
  std::map<std::size_t, Mark> marks_;  // By interval. The first always has one.
  BitWatch watch_;
};

}  // namespace harness
