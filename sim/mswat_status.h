// What the host learns of mSWAT, all of it from the hub's status words. A plain value: copy it
// with a snapshot. Every cycle here is the host's own count, which no rollback turns back.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "generated/soc.h"

namespace sim {

enum class Symptom : std::uint8_t {
  None = soc::SymptomNone,
  FatalTrap = soc::SymptomFatalTrap,
  Panic = soc::SymptomPanic,
  HighOs = soc::SymptomHighOs,
  Loop = soc::SymptomLoop,
  Stall = soc::SymptomStall,
  Deadlock = soc::SymptomDeadlock,  // Its core is the last that fell asleep.
  Checker = soc::SymptomChecker,
  Forced = soc::SymptomForced,
};

enum class Phase : std::uint8_t {
  Running = soc::PhaseRunning,
  Screening = soc::PhaseScreening,
  Tracing = soc::PhaseTracing,
  FirstReplay = soc::PhaseFirstReplay,
  SecondReplay = soc::PhaseSecondReplay,
  RomRoutine = soc::PhaseRomRoutine,
  Stopped = soc::PhaseStopped,  // For good: after `permanent`, `undiagnosed`, or a real deadlock.
  Exited = soc::PhaseExited,    // The exit is committed.
};

enum class Verdict : std::uint8_t {
  None = soc::VerdictNone,            // The diagnosis is still under way.
  Dismissed = soc::VerdictDismissed,  // A false or forced alarm, which is no detection.
  Transient = soc::VerdictTransient,
  Permanent = soc::VerdictPermanent,
  SoftwareBug = soc::VerdictSoftwareBug,
  Undiagnosed = soc::VerdictUndiagnosed,
};

enum class Route : std::uint8_t {
  None = soc::RouteNone,
  TwoDivergences = soc::RouteTwoDivergences,
  SecondReplay = soc::RouteSecondReplay,
  Silence = soc::RouteSilence,
  RomRoutine = soc::RouteRomRoutine,
};

// The names that users see. Loop, Stall and Deadlock are all `hang`.
[[nodiscard]] std::string_view name(Symptom symptom);
[[nodiscard]] std::string_view name(Phase phase);
[[nodiscard]] std::string_view name(Verdict verdict);
[[nodiscard]] std::string_view name(Route route);

// One alarm, and what came of it.
struct Diagnosis {
  struct Step {
    std::uint64_t cycle = 0;
    Phase phase = Phase::Screening;
    bool operator==(const Step&) const = default;
  };

  Symptom symptom = Symptom::None;
  unsigned symptom_core = 0;
  std::uint64_t symptom_cycle = 0;
  std::uint64_t oldest_checkpoint_cycle = 0;  // Of those kept when the symptom came.
  std::vector<Step> steps;
  // The most that one core's trace of the program held in any iteration.
  std::uint32_t load_log_bytes = 0;
  std::uint32_t compare_log_bytes = 0;

  Verdict verdict = Verdict::None;
  unsigned verdict_core = 0;  // This and the route mean something only for `permanent`.
  Route route = Route::None;
  std::uint64_t verdict_cycle = 0;

  bool operator==(const Diagnosis&) const = default;
  [[nodiscard]] unsigned times_in(Phase phase) const;
};

struct MswatStatus {
  Phase phase = Phase::Running;
  std::vector<Diagnosis> diagnoses;
  std::vector<std::uint64_t> kept_checkpoint_cycles;  // Oldest first.
  std::uint32_t checkpoints = 0;
  std::uint32_t rollbacks = 0;
  // The highest that any core's heuristic detectors had counted by the last checkpoint. The exit
  // takes one, so after it they cover the whole run.
  std::uint32_t high_os_peak = 0;
  std::uint32_t loop_peak = 0;
  std::uint32_t changes = 0;

  bool operator==(const MswatStatus&) const = default;

  // Call it after every cycle with the SoC's `mswat_status_o`. Returns whether anything changed.
  bool update(std::uint64_t cycle, std::span<const std::uint32_t, soc::StatusWords> words) {
    if (words[soc::StatusChanges] == changes) {
      return false;
    }
    decode(cycle, words);
    return true;
  }

  [[nodiscard]] bool diagnosing() const;
  // If not, the cores' registers are those of a replay or of the ROM routine.
  [[nodiscard]] bool runs_program() const {
    return phase == Phase::Running || phase == Phase::Screening || phase == Phase::Tracing;
  }
  [[nodiscard]] bool stopped() const { return phase == Phase::Stopped; }
  // The first alarm that was not dismissed, or null. One without a verdict yet may still be.
  [[nodiscard]] const Diagnosis* detection() const;
  [[nodiscard]] unsigned symptoms() const;  // Alarms that were not dismissed.
  [[nodiscard]] unsigned dismissals() const;
  [[nodiscard]] std::uint64_t diagnosis_cycles(std::uint64_t now) const;  // Of all alarms.

 private:
  void decode(std::uint64_t cycle, std::span<const std::uint32_t, soc::StatusWords> words);
};

}  // namespace sim
