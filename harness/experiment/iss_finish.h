// Runs the rest of a program on the ISS, where there is no fault and no detector: a symptom is a
// crash, a panic, or a machine that has stopped.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/guest/result.h"
#include "sim/machine/checkpointed_state.h"
#include "sim/mswat_status.h"

namespace harness {

struct IssFinish {
  std::optional<sim::GuestResult> result;  // If the program ended in time.
  std::optional<sim::Symptom> symptom;
};

// On the ISS, a cycle is one instruction of each hart.
[[nodiscard]] IssFinish finish_on_iss(const sim::CheckpointedState& state, std::uint64_t cycles);

}  // namespace harness
