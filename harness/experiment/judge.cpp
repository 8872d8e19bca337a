#include "harness/experiment/judge.h"

namespace harness {
namespace {

Verdict verdict_of(const sim::Diagnosis& diagnosis) {
  switch (diagnosis.verdict) {
    case sim::Verdict::Transient:
      return Verdict::Transient;
    case sim::Verdict::Permanent:
      return Verdict::Permanent;
    case sim::Verdict::SoftwareBug:
      return Verdict::SoftwareBug;
    default:
      return Verdict::Undiagnosed;
  }
}

void judge_detection(Row& row, const Observation& seen, const sim::Diagnosis& detection) {
  row.symptom = name(detection.symptom);
  row.symptom_core = detection.symptom_core;
  row.symptom_cycle = detection.symptom_cycle;
  if (seen.corruption && seen.corruption->moment.cycle <= detection.symptom_cycle) {
    const Moment& corruption = seen.corruption->moment;
    const Moment& alarm = seen.alarms.at(&detection - seen.mswat.diagnoses.data());
    row.detection_latency = alarm.instructions.at(detection.symptom_core) -
                            corruption.instructions.at(detection.symptom_core);
    row.older_checkpoint = detection.oldest_checkpoint_cycle < corruption.cycle;
  } else {
    row.corruption_cycle = row.corruption_pc = std::nullopt;
  }
  row.outcome = row.detection_latency > seen.window ? Outcome::Due : Outcome::Detected;
}

void judge_diagnosis(Row& row, std::span<const Fault> faults, const Observation& seen,
                     const sim::Diagnosis& detection) {
  row.verdict = verdict_of(detection);
  if (row.verdict == Verdict::Permanent) {
    row.verdict_core = detection.verdict_core;
    row.route = name(detection.route);
  }
  row.score = score_verdict(faults, *row.verdict, detection.verdict_core);
  row.iterations = detection.times_in(sim::Phase::Tracing);
  row.load_log_bytes = detection.load_log_bytes;
  row.compare_log_bytes = detection.compare_log_bytes;
  const bool ended = detection.verdict != sim::Verdict::None;
  row.diagnosis_cycles =
      (ended ? detection.verdict_cycle : seen.end_cycle) - detection.symptom_cycle;
}

Outcome outcome_of(OutputMatch match) {
  switch (match) {
    case OutputMatch::Same:
      return Outcome::Masked;
    case OutputMatch::OwnCheckFired:
      return Outcome::SelfDetected;
    case OutputMatch::WithinTolerance:
      return Outcome::SdcAcceptable;
    default:
      return Outcome::Sdc;
  }
}

Masking masking_of(const Observation& seen) {
  if (seen.corruption) return Masking::ByProgram;
  return seen.excited_cycle ? Masking::NotArchitectural : Masking::NeverExcited;
}

}  // namespace

Row judge(std::span<const Fault> faults, const Observation& seen, const sim::GuestResult& golden,
          const OutputRules& rules) {
  Row row = blank_row(faults);
  row.end_cycle = seen.end_cycle;
  row.finished_on_iss = seen.ending == Observation::Ending::OnIss;
  row.dismissed_alarms = seen.mswat.dismissals();
  row.excited_cycle = seen.excited_cycle;
  if (seen.corruption) {
    row.corruption_cycle = seen.corruption->moment.cycle;
    row.corruption_pc = seen.corruption->pc;
  }

  if (const sim::Diagnosis* detection = seen.mswat.detection()) {
    judge_detection(row, seen, *detection);
    judge_diagnosis(row, faults, seen, *detection);
  } else if (seen.symptom_on_iss) {
    row.outcome = Outcome::Due;
    row.symptom = name(*seen.symptom_on_iss);
  } else if (seen.result) {
    row.outcome = outcome_of(compare_output(golden, *seen.result, rules));
    if (row.outcome == Outcome::Masked) row.masking = masking_of(seen);
  } else {
    row.outcome = Outcome::Timeout;
  }
  return row;
}

}  // namespace harness
