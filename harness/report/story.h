// One faulty run, told in the order in which things happened.
#pragma once

#include <span>
#include <string>

#include "harness/experiment/faulty_run.h"
#include "harness/experiment/output_rules.h"
#include "harness/experiment/row.h"
#include "harness/experiment/spread.h"
#include "harness/source_lines.h"

namespace harness {

struct Sources {
  SourceLines program;
  SourceLines kernel;
};

[[nodiscard]] std::string tell_story(const GoldenRun& golden, std::span<const Fault> faults,
                                     const Observation& seen, const Row& row,
                                     const OutputRules& rules, const Spread& spread,
                                     const Sources& sources);

// "permanent fault in core2, by second-replay", and the like.
[[nodiscard]] std::string describe_verdict(const sim::Diagnosis& diagnosis);

}  // namespace harness
