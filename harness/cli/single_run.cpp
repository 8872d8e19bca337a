#include "harness/cli/single_run.h"

#include <fmt/format.h>

#include <stdexcept>

#include "harness/bundled.h"
#include "harness/cli/result_file.h"
#include "harness/experiment/judge.h"
#include "harness/report/story.h"

namespace harness {

Options wave_options(const std::string& usual_span) {
  return {{"wave", "F.fst", "Write the registers' waveforms."},
          {"span", "FIRST-LAST", "The cycles of the waveform. Default: " + usual_span + '.'}};
}

std::optional<WaveRequest> wave_from(const Arguments& arguments, WaveRequest usual) {
  const std::optional<std::string> path = arguments.text("wave");
  const std::optional<std::string> span = arguments.text("span");
  if (span && !path)
    throw std::invalid_argument("--span chooses the cycles of a waveform: add --wave F.fst");
  if (!path) return std::nullopt;
  const ResultFile writable(path);
  WaveRequest wave{*path, usual.first_cycle, usual.last_cycle};
  if (span) {
    const std::size_t dash = span->find('-');
    if (dash == std::string::npos) {
      throw std::invalid_argument(
          fmt::format("--span {} is not a range: write FIRST-LAST, as in 50000-52000", *span));
    }
    wave.first_cycle = parse_number(span->substr(0, dash), "span", 0, UINT64_MAX);
    wave.last_cycle = parse_number(span->substr(dash + 1), "span", wave.first_cycle, UINT64_MAX);
  }
  return wave;
}

ToldRun run_and_tell(const SingleRun& run) {
  // For a single run, recording the golden run's snapshots would cost more than they save.
  sim::Machine machine(run.golden.image, run.golden.options);
  if (run.wave) machine.record_wave(run.wave->path, run.wave->first_cycle, run.wave->last_cycle);
  const SpreadWatch watch(machine);

  ToldRun told;
  told.seen = run_with_faults(machine, run.golden, run.faults, {.recover = run.recover});
  told.row = judge(run.faults, told.seen, run.golden.result, run.rules);
  const Bytes kernel = bundled_kernel();
  const Sources sources{SourceLines(run.program.executable),
                        SourceLines({kernel.begin(), kernel.end()})};
  told.story =
      tell_story(run.golden, run.faults, told.seen, told.row, run.rules, watch.spread(), sources);

  if (run.wave && run.wave->first_cycle > machine.cycles()) {
    fmt::print(stderr,
               "mswat: {} is empty, since the run ends at cycle {}: choose an earlier --span\n",
               run.wave->path, machine.cycles());
  } else if (run.wave) {
    fmt::print(stderr, "{} holds cycles {} to {}.\n", run.wave->path, run.wave->first_cycle,
               std::min(run.wave->last_cycle, machine.cycles()));
  }
  return told;
}

}  // namespace harness
