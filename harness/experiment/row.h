// What one faulty run came to.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "harness/faults/fault.h"

namespace harness {

enum class Outcome : std::uint8_t {
  Masked,
  Detected,
  Due,
  SelfDetected,
  SdcAcceptable,
  Sdc,
  Timeout,
  Error,  // The tool failed: never a result.
};
constexpr std::array<std::string_view, 8> names_of(Outcome /*unused*/) {
  return {"masked",         "detected", "due",     "self-detected",
          "sdc-acceptable", "sdc",      "timeout", "error"};
}

// How far a masked fault got.
enum class Masking : std::uint8_t { NeverExcited, NotArchitectural, ByProgram };
constexpr std::array<std::string_view, 3> names_of(Masking /*unused*/) {
  return {"never-excited", "not-architectural", "by-program"};
}

enum class Verdict : std::uint8_t { Transient, Permanent, SoftwareBug, Undiagnosed };
constexpr std::array<std::string_view, 4> names_of(Verdict /*unused*/) {
  return {"transient", "permanent", "software-bug", "undiagnosed"};
}

// A verdict against the fault that was planted.
enum class Score : std::uint8_t { Correct, WrongCore, Missed };
constexpr std::array<std::string_view, 3> names_of(Score /*unused*/) {
  return {"correct", "wrong_core", "missed"};
}

// It says nothing of how the run was simulated, so shortcuts and threads cannot change it.
struct Row {
  std::uint64_t id = 0;
  std::string workload;
  std::optional<std::uint64_t> phase;  // Of the program, in a plan that is stratified by it.
  std::string fault;  // Several are separated by spaces, and the next four describe the first.
  Structure structure = Structure::Decoder;
  std::uint64_t core = 0;
  FaultKind kind = FaultKind::Flip;
  std::uint64_t cycle = 0;
  Outcome outcome = Outcome::Error;
  std::optional<Masking> masking;
  std::optional<std::uint64_t> excited_cycle;
  std::optional<std::uint64_t> corruption_cycle;  // Of the first architectural corruption.
  std::optional<std::uint64_t> corruption_pc;     // Stored signed, so the kernel's are negative.
  std::optional<std::string> symptom;
  std::optional<std::uint64_t> symptom_core;
  std::optional<std::uint64_t> symptom_cycle;
  std::optional<std::uint64_t> detection_latency;  // In instructions of the symptom's core.
  std::optional<bool> older_checkpoint;  // One that was kept is older than the corruption.
  std::optional<Verdict> verdict;
  std::optional<std::uint64_t> verdict_core;
  std::optional<std::string> route;
  std::optional<Score> score;
  std::optional<std::uint64_t> diagnosis_cycles;
  std::optional<std::uint64_t> iterations;      // Of trace generation and first replay.
  std::optional<std::uint64_t> load_log_bytes;  // The most that one core's trace held.
  std::optional<std::uint64_t> compare_log_bytes;
  std::uint64_t dismissed_alarms = 0;
  bool finished_on_iss = false;  // Past the window, with the fault gone.
  std::optional<std::uint64_t> end_cycle;
  std::optional<std::string> error;

  bool operator==(const Row&) const = default;
};

// The one list of a row's fields, for the database, JSON and CSV.
void for_each_field(auto& row, auto visit) {
  visit("id", row.id);
  visit("workload", row.workload);
  visit("phase", row.phase);
  visit("fault", row.fault);
  visit("structure", row.structure);
  visit("core", row.core);
  visit("kind", row.kind);
  visit("cycle", row.cycle);
  visit("outcome", row.outcome);
  visit("masking", row.masking);
  visit("excited_cycle", row.excited_cycle);
  visit("corruption_cycle", row.corruption_cycle);
  visit("corruption_pc", row.corruption_pc);
  visit("symptom", row.symptom);
  visit("symptom_core", row.symptom_core);
  visit("symptom_cycle", row.symptom_cycle);
  visit("detection_latency", row.detection_latency);
  visit("older_checkpoint", row.older_checkpoint);
  visit("verdict", row.verdict);
  visit("verdict_core", row.verdict_core);
  visit("route", row.route);
  visit("score", row.score);
  visit("diagnosis_cycles", row.diagnosis_cycles);
  visit("iterations", row.iterations);
  visit("load_log_bytes", row.load_log_bytes);
  visit("compare_log_bytes", row.compare_log_bytes);
  visit("dismissed_alarms", row.dismissed_alarms);
  visit("finished_on_iss", row.finished_on_iss);
  visit("end_cycle", row.end_cycle);
  visit("error", row.error);
}

// A row that describes `faults`, which is not empty, and has no result yet.
[[nodiscard]] Row blank_row(std::span<const Fault> faults);

// `blamed_core` matters only for a permanent verdict.
[[nodiscard]] Score score_verdict(std::span<const Fault> faults, Verdict verdict,
                                  unsigned blamed_core);

}  // namespace harness
