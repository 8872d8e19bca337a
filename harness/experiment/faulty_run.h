// One run with faults planted. It only plants them and watches: detection and diagnosis are the
// SoC's own.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/experiment/golden_run.h"
#include "harness/experiment/golden_trail.h"
#include "harness/experiment/moment.h"
#include "harness/faults/fault.h"

namespace harness {

struct Corruption {
  Moment moment;
  std::uint64_t pc = 0;
  std::string description;
};

// All that was seen of a run.
struct Observation {
  enum class Ending : std::uint8_t {
    Exited,
    Rejoined,  // It became the golden run again, for good.
    Verdict,   // At the first, or when mSWAT stopped the machine.
    TimedOut,
    OnIss,  // The window passed, and the ISS ran the rest.
  };

  Ending ending = Ending::TimedOut;
  std::uint64_t end_cycle = 0;
  std::uint64_t window = Window{}.instructions;
  std::optional<std::uint64_t> excited_cycle;  // When a fault first changed a bit.
  std::optional<Corruption> corruption;        // The first architectural one.
  sim::MswatStatus mswat;
  std::vector<Moment> alarms;              // One for each of mswat.diagnoses.
  std::optional<sim::GuestResult> result;  // If the program ended.
  std::optional<sim::Symptom> symptom_on_iss;
  std::uint64_t simulated_cycles = 0;  // Of the whole machine.
  std::uint64_t lone_tile_cycles = 0;
};

struct RunMode {
  const GoldenTrail* shortcuts = nullptr;  // It must have watched the run's faults.
  bool recover = false;                    // Go on after a verdict.
};

// `machine` was made from the golden run's image and options. With no shortcuts it must be new.
[[nodiscard]] Observation run_with_faults(sim::Machine& machine, const GoldenRun& golden,
                                          std::span<const Fault> faults, const RunMode& mode);

}  // namespace harness
