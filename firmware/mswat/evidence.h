// What the results of a job say about the cores, given that at most one of them is faulty.
#pragma once

#include <optional>

#include "firmware/mswat/hub.h"

namespace mswat {

using Core = unsigned;

inline Core before(Core core) { return (core + soc::Cores - 1) % soc::Cores; }
inline Core after(Core core) { return (core + 1) % soc::Cores; }

inline std::optional<Core> first_silent_core() {
  for (Core core = 0; core < soc::Cores; ++core) {
    if (report_of(core) == soc::ReportSilent) {
      return core;
    }
  }
  return std::nullopt;
}

// A replayer fetches code as it is now. If that is not what the tracer ran, good cores diverge too.
inline bool divergences_are_void() { return outcome(soc::OutcomeCodeWritten) != 0; }

inline bool diverged(Core replayer) { return report_of(replayer) == soc::ReportDiverged; }

struct Divergences {
  unsigned count = 0;
  Core replayer = 0;           // One that diverged.
  std::optional<Core> common;  // It diverged as a replayer, and its own trace did too.
};

inline Divergences first_replay_divergences() {
  Divergences found;
  if (divergences_are_void()) {
    return found;
  }
  for (Core core = 0; core < soc::Cores; ++core) {
    if (diverged(core)) {
      ++found.count;
      found.replayer = core;
      if (diverged(after(core))) {
        found.common = core;
      }
    }
  }
  return found;
}

// The core that ended the ROM routine in another state than all the rest, who agree.
inline std::optional<Core> odd_one_out() {
  const std::uint64_t majority = signature_of(signature_of(0) == signature_of(1) ? 0 : 2);
  std::optional<Core> odd;
  for (Core core = 0; core < soc::Cores; ++core) {
    if (signature_of(core) != majority) {
      if (odd) {
        return std::nullopt;
      }
      odd = core;
    }
  }
  return odd;
}

}  // namespace mswat
