// What lets a faulty run skip the cycles in which it is the golden run: a snapshot at the start of
// each interval, the values that the planned bits took in it, and the tiles' links. Pages and links
// are on disk, and the count of intervals is bounded, so a longer program takes no more memory.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/experiment/bit_watch.h"
#include "harness/experiment/golden_run.h"
#include "harness/experiment/moment.h"
#include "harness/faults/fault.h"
#include "sim/machine/link_tape.h"

namespace harness {

class GoldenTrail {
 public:
  struct Mark {
    sim::Machine::Snapshot machine;
    LastRetirements last_retirements;
  };

  // Repeats the golden run under lockstep, watching the bits of `planned`.
  GoldenTrail(const GoldenRun& golden, std::span<const Fault> planned);

  [[nodiscard]] std::uint64_t interval_cycles() const { return interval_cycles_; }
  [[nodiscard]] std::size_t intervals() const { return marks_.size(); }
  [[nodiscard]] const Mark& start_of(std::size_t interval) const { return marks_.at(interval); }
  [[nodiscard]] const sim::LinkTape& tape() const { return tape_; }

  // The first interval from `from` on in which one of `faults`, all of them planned, might change
  // a bit of the golden run.
  [[nodiscard]] std::optional<std::size_t> next_disturbed(std::span<const Fault> faults,
                                                          std::size_t from) const;

 private:
  [[nodiscard]] bool disturbs(const Fault& fault, std::size_t interval) const;

  std::uint64_t interval_cycles_;
  std::vector<Mark> marks_;
  BitWatch watch_;
  sim::LinkTape tape_;
};

}  // namespace harness
