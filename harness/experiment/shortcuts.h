// Takes a faulty run past the cycles that need no simulating, and past those that need only the
// faulty tile. It is exact: the machine goes on from a state that simulating would have reached.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "harness/experiment/faulty_run.h"
#include "harness/faults/injector.h"
#include "sim/machine/lone_tile.h"

namespace harness {

class Shortcuts {
 public:
  // It moves `machine` and `last_retirements` on, and notes in `seen` what it saw on the way.
  Shortcuts(const GoldenTrail& trail, std::span<const Fault> faults, sim::Machine& machine,
            LastRetirements& last_retirements, Observation& seen);

  // These two return false if the rest of the run is the golden run's.
  [[nodiscard]] bool start();
  [[nodiscard]] bool after_cycle(std::uint64_t cycle) {
    return cycle % trail_.interval_cycles() != 0 || at_start_of(cycle / trail_.interval_cycles());
  }

 private:
  // The start of an interval, with all but perhaps the faulty tile as in the golden run.
  struct Position {
    std::size_t interval = 0;
    std::optional<sim::Machine::TileState> tile;  // If it differs.
  };

  bool at_start_of(std::size_t interval);
  std::optional<Position> travel(Position position);
  bool cross_alone(Position& position);
  void arrive(const Position& position);

  const GoldenTrail& trail_;
  std::span<const Fault> faults_;
  sim::Machine& machine_;
  LastRetirements& last_retirements_;
  Observation& seen_;
  Injector injector_;
  std::optional<unsigned> core_;  // If all faults are in one.
  std::optional<sim::LoneTile> lone_;
  std::size_t next_try_ = 0;  // A tile that keeps drifting is tried alone less and less often.
  std::size_t pause_ = 1;
};

}  // namespace harness
