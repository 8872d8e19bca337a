// What `inject` and `explain` share: one run, watched more closely than a campaign's, and told.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "harness/cli/arguments.h"
#include "harness/experiment/faulty_run.h"
#include "harness/experiment/output_rules.h"
#include "harness/experiment/row.h"
#include "sim/guest/program.h"

namespace harness {

struct WaveRequest {
  std::string path;
  std::uint64_t first_cycle = 0;
  std::uint64_t last_cycle = UINT64_MAX;
};

// `usual_span` says what is recorded without --span.
[[nodiscard]] Options wave_options(const std::string& usual_span);
// It checks the file and the span at once. `usual` gives the cycles to record without --span.
[[nodiscard]] std::optional<WaveRequest> wave_from(const Arguments& arguments,
                                                   WaveRequest usual = {});

struct SingleRun {
  const sim::Program& program;
  const OutputRules& rules;
  const GoldenRun& golden;
  std::span<const Fault> faults;
  std::optional<WaveRequest> wave;
  bool recover = false;
};

struct ToldRun {
  Observation seen;
  Row row;
  std::string story;
};

[[nodiscard]] ToldRun run_and_tell(const SingleRun& run);

}  // namespace harness
