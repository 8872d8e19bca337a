#include "harness/experiment/faulty_run.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "harness/experiment/iss_finish.h"
#include "harness/experiment/shortcuts.h"
#include "harness/faults/injector.h"

namespace harness {
namespace {

using Ending = Observation::Ending;
using Stop = sim::Machine::Stop;

constexpr std::uint64_t TimeoutFactor = 3;
// A core has stopped if it was silent for this long when the machine hung.
constexpr std::uint64_t StoppedCycles = 2'000;

class FaultyRun {
 public:
  FaultyRun(sim::Machine& machine, const GoldenRun& golden, std::span<const Fault> faults,
            const RunMode& mode)
      : machine_(machine),
        status_(machine.mswat_status()),
        golden_(golden),
        faults_(faults),
        mode_(mode),
        injector_(faults),
        allowed_cycles_(TimeoutFactor * golden.cycles +
                        golden.options.mswat.slowest_detector_cycles()) {}

  Observation run() {
    seen_.window = golden_.window.instructions;
    if (mode_.shortcuts != nullptr) {
      shortcuts_.emplace(*mode_.shortcuts, faults_, machine_, last_retirements_, seen_);
    }
    seen_.ending = shortcuts_ && !shortcuts_->start() ? Ending::Rejoined : simulate();
    if (seen_.ending == Ending::Rejoined) {
      seen_.end_cycle = golden_.cycles;
      seen_.result = golden_.result;
      return seen_;
    }
    seen_.end_cycle = machine_.cycles();
    seen_.mswat = status_;
    if (seen_.ending == Ending::Exited) {
      seen_.result = guest_result(machine_);
      // With a fault, the status that left the machine need not be the one in the kernel's records.
      seen_.result->exit_status = static_cast<int>(machine_.exit_status());
      // A wrong register that only the exit's own checkpoint shows was never the program's to mask.
      if (seen_.corruption && seen_.alarms.empty() &&
          seen_.corruption->moment.instructions == now().instructions) {
        seen_.corruption.reset();
      }
    }
    if (seen_.ending == Ending::OnIss) {
      const IssFinish finish =
          finish_on_iss(machine_.checkpointed_state(), allowed_cycles_ * soc::Width);
      seen_.result = finish.result;
      seen_.symptom_on_iss = finish.symptom;
    }
    if (seen_.ending == Ending::TimedOut && status_.detection() == nullptr) note_stopped_cores();
    return seen_;
  }

 private:
  Ending simulate() {
    for (;;) {
      if (injector_.apply(machine_) && !seen_.excited_cycle) {
        seen_.excited_cycle = machine_.cycles();
      }
      const std::optional<Stop> stop = machine_.step();
      const std::uint64_t cycle = machine_.cycles();
      ++seen_.simulated_cycles;
      last_retirements_.update(machine_.progress(), cycle);
      if (stop == Stop::Mismatch) note_mismatch();
      if (status_.diagnoses.size() > seen_.alarms.size()) note_alarm();

      // A mismatch hides any other reason to stop in the same cycle.
      if (machine_.exited()) return Ending::Exited;
      if (status_.stopped() || (!mode_.recover && has_verdict())) return Ending::Verdict;
      if (status_.diagnosing() ? stop == Stop::Stalled : out_of_time()) return Ending::TimedOut;
      if (golden_.window.finish_on_iss && seen_.corruption) {
        // No shortcut from here on: it could jump past the checkpoint at which the ISS takes over.
        if (machine_.at_checkpoint() && window_has_passed()) return Ending::OnIss;
      } else if (shortcuts_ && !shortcuts_->after_cycle(cycle)) {
        return Ending::Rejoined;
      }
    }
  }

  [[nodiscard]] bool has_verdict() const {
    if (seen_.alarms.empty()) return false;
    const sim::Diagnosis* detection = status_.detection();
    return detection != nullptr && detection->verdict != sim::Verdict::None;
  }

  // On some core, and on every core that has run since the last checkpoint.
  [[nodiscard]] bool window_has_passed() const {
    if (status_.detection() != nullptr || status_.kept_checkpoint_cycles.empty()) return false;
    bool passed = false;
    for (unsigned core = 0; const sim::CoreProgress& progress : machine_.progress()) {
      const std::uint64_t before = seen_.corruption.value().moment.instructions[core++];
      if (progress.instructions - before > golden_.window.instructions) {
        passed = true;
      } else if (progress.last_cycle > status_.kept_checkpoint_cycles.back()) {
        return false;
      }
    }
    return passed;
  }

  [[nodiscard]] bool out_of_time() const {
    const std::uint64_t now = machine_.cycles();
    return now >= allowed_cycles_ && now - status_.diagnosis_cycles(now) >= allowed_cycles_;
  }

  [[nodiscard]] Moment now() const { return Moment::of(machine_.progress(), machine_.cycles()); }

  void note_corruption(const Moment& moment, std::uint64_t pc, std::string description) {
    if (!seen_.corruption || moment.cycle < seen_.corruption->moment.cycle) {
      seen_.corruption = {moment, pc, std::move(description)};
    }
  }

  void note_mismatch() {
    if (!seen_.excited_cycle) {
      throw std::runtime_error("a defect in mswat, before any fault acted: " +
                               machine_.describe(Stop::Mismatch));
    }
    note_corruption(now(), machine_.mismatch().value().pc, machine_.mismatch().value().describe());
  }

  void note_alarm() {
    seen_.alarms.push_back(now());
    const sim::Diagnosis& alarm = status_.diagnoses.back();
    if (&alarm == status_.detection() &&
        (alarm.symptom == sim::Symptom::Stall || alarm.symptom == sim::Symptom::Deadlock)) {
      note_stopped_cores();
    }
    // Whole records serve only to find the corruption, and to rejoin a run that has had no alarm.
    if (seen_.corruption) machine_.stop_lockstep();
  }

  void note_stopped_cores() {
    for (const Fault& fault : faults_) {
      const Moment& last = last_retirements_.of_core[fault.site.core];
      if (seen_.excited_cycle && machine_.cycles() - last.cycle >= StoppedCycles) {
        note_corruption(last, machine_.progress()[fault.site.core].last_pc,
                        fmt::format("core{} retires for the last time", fault.site.core));
      }
    }
  }

  sim::Machine& machine_;
  const sim::MswatStatus& status_;
  const GoldenRun& golden_;
  std::span<const Fault> faults_;
  RunMode mode_;
  Injector injector_;
  std::uint64_t allowed_cycles_;  // Diagnosis is not counted.
  LastRetirements last_retirements_;
  Observation seen_;
  std::optional<Shortcuts> shortcuts_;
};

}  // namespace

Observation run_with_faults(sim::Machine& machine, const GoldenRun& golden,
                            std::span<const Fault> faults, const RunMode& mode) {
  return FaultyRun(machine, golden, faults, mode).run();
}

}  // namespace harness
