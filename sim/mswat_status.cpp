#include "sim/mswat_status.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace sim {
namespace {

template <typename Enum, typename... Names>
std::string_view pick(Enum value, Names... names) {
  return std::array{std::string_view{names}...}.at(static_cast<std::size_t>(value));
}

bool is_dismissed(const Diagnosis& diagnosis) { return diagnosis.verdict == Verdict::Dismissed; }

}  // namespace

std::string_view name(Symptom symptom) {
  return pick(symptom, "none", "fatal-trap", "panic", "high-os", "hang", "hang", "hang", "checker",
              "forced");
}

std::string_view name(Phase phase) {
  return pick(phase, "running", "screening", "tracing", "first-replay", "second-replay",
              "rom-routine", "stopped", "exited");
}

std::string_view name(Verdict verdict) {
  return pick(verdict, "none", "dismissed", "transient", "permanent", "software-bug",
              "undiagnosed");
}

std::string_view name(Route route) {
  return pick(route, "none", "two-divergences", "second-replay", "silence", "rom-routine");
}

unsigned Diagnosis::times_in(Phase phase) const {
  return static_cast<unsigned>(std::ranges::count(steps, phase, &Step::phase));
}

bool MswatStatus::diagnosing() const {
  return !diagnoses.empty() && diagnoses.back().verdict == Verdict::None;
}

const Diagnosis* MswatStatus::detection() const {
  const auto found = std::find_if_not(diagnoses.begin(), diagnoses.end(), is_dismissed);
  return found == diagnoses.end() ? nullptr : &*found;
}

unsigned MswatStatus::dismissals() const {
  return static_cast<unsigned>(std::count_if(diagnoses.begin(), diagnoses.end(), is_dismissed));
}

unsigned MswatStatus::symptoms() const {
  return static_cast<unsigned>(diagnoses.size()) - dismissals();
}

std::uint64_t MswatStatus::diagnosis_cycles(std::uint64_t now) const {
  std::uint64_t cycles = 0;
  for (const Diagnosis& diagnosis : diagnoses) {
    const bool ended = diagnosis.verdict != Verdict::None;
    cycles += (ended ? diagnosis.verdict_cycle : now) - diagnosis.symptom_cycle;
  }
  return cycles;
}

void MswatStatus::decode(std::uint64_t cycle,
                         std::span<const std::uint32_t, soc::StatusWords> words) {
  // A rollback drops the newest checkpoints, and anything else the oldest.
  std::vector<std::uint64_t>& kept = kept_checkpoint_cycles;
  if (words[soc::StatusCheckpoints] != checkpoints) {
    kept.push_back(cycle);
  }
  if (words[soc::StatusRollbacks] != rollbacks) {
    kept.resize(words[soc::StatusKept]);
  } else if (kept.size() > words[soc::StatusKept]) {
    kept.erase(kept.begin(), kept.end() - words[soc::StatusKept]);
  }

  phase = static_cast<Phase>(words[soc::StatusPhase]);
  if (words[soc::StatusAlarms] != diagnoses.size()) {
    Diagnosis& started = diagnoses.emplace_back();
    started.symptom = static_cast<Symptom>(words[soc::StatusSymptom]);
    started.symptom_core = words[soc::StatusSymptomCore];
    started.symptom_cycle = cycle;
    started.oldest_checkpoint_cycle = kept.empty() ? cycle : kept.front();
  }
  if (diagnosing()) {
    Diagnosis& current = diagnoses.back();
    current.load_log_bytes = words[soc::StatusLoadLogPeak];
    current.compare_log_bytes = words[soc::StatusCompareLogPeak];
    if (words[soc::StatusRulings] == diagnoses.size()) {
      current.verdict = static_cast<Verdict>(words[soc::StatusVerdict]);
      current.verdict_core = words[soc::StatusVerdictCore];
      current.route = static_cast<Route>(words[soc::StatusRoute]);
      current.verdict_cycle = cycle;
    } else if (current.steps.empty() || current.steps.back().phase != phase) {
      current.steps.push_back({.cycle = cycle, .phase = phase});
    }
  }

  checkpoints = words[soc::StatusCheckpoints];
  rollbacks = words[soc::StatusRollbacks];
  high_os_peak = words[soc::StatusHighOsPeak];
  loop_peak = words[soc::StatusLoopPeak];
  changes = words[soc::StatusChanges];
}

}  // namespace sim
