#include "sim/machine/progress.h"

#include <fmt/format.h>

#include <algorithm>

namespace sim {

bool StallWatch::stalled(const Progress& progress, const Sample& sample) {
  cause_.clear();
  for (unsigned core = 0; core < soc::Cores; ++core) {
    if (sample.asleep[core] || sample.diagnosing_since) last_excused_[core] = sample.cycle;
    const std::uint64_t quiet =
        sample.cycle - std::max(last_excused_[core], progress[core].last_cycle);
    if (quiet >= CoreLimit) {
      cause_ = fmt::format("core{} has retired no instruction for {} cycles", core, quiet);
    }
    last_wakeable_ = std::max(last_wakeable_, progress[core].last_cycle);
  }
  if (sample.timer_armed || sample.diagnosing_since) last_wakeable_ = sample.cycle;
  if (cause_.empty() && sample.cycle - last_wakeable_ >= CoreLimit + Period) {
    cause_ = "every core is asleep, with nothing to wake it";
  }
  if (sample.diagnosing_since && sample.cycle - *sample.diagnosing_since >= DiagnosisLimit) {
    cause_ = fmt::format("a diagnosis has not ended in {} cycles", DiagnosisLimit);
  }
  return !cause_.empty();
}

}  // namespace sim
