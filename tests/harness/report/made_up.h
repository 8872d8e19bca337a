// Campaigns that were never run, so that what a report should say of them is known.
#pragma once

#include <string>

#include "harness/report/comparison.h"

namespace harness {

// Four cores, in which the decoder has 10 bits and the register file 990.
inline Results made_up_results(const std::string& workload = "w", std::uint64_t cycles = 1000) {
  Results results;
  results.plan.structures = {Structure::Decoder, Structure::Regfile};
  results.plan.workloads.emplace_back().name = workload;
  results.cores = 4;
  results.bits = {{Structure::Decoder, 10}, {Structure::Regfile, 990}};
  results.profiles[workload] = {.cycles = cycles, .first_cycle = 0, .last_cycle = cycles - 1};
  return results;
}

// Returns the last of the new rows.
inline Row& add_rows(Results& results, Structure structure, Outcome outcome, unsigned count = 1,
                     FaultKind kind = FaultKind::Stuck1) {
  for (unsigned added = 0; added < count; ++added) {
    Row& row = results.rows.emplace_back();
    row.id = results.planned++;
    row.workload = results.plan.workloads.back().name;
    row.structure = structure;
    row.kind = kind;
    row.outcome = outcome;
  }
  return results.rows.back();
}

}  // namespace harness
