#include "harness/cli/progress.h"

#include <fmt/format.h>
#include <unistd.h>

namespace harness {

void Progress::count_run(bool ends_line) {
  ++done_;
  const bool terminal = isatty(STDERR_FILENO) != 0;
  if (!terminal && done_ * 10 / planned_ == (done_ - 1) * 10 / planned_) return;

  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
  const double left =
      spent.count() * static_cast<double>(planned_ - done_) / static_cast<double>(done_ - resumed_);
  const std::string line =
      fmt::format("{} of {} runs in {:.0f} s{}", done_, planned_, spent.count(),
                  done_ < planned_ ? fmt::format(", about {:.0f} s to go", left) : "");
  if (terminal) {
    fmt::print(stderr, "\r\x1b[K{}{}", line, ends_line ? "\n" : "");
  } else {
    fmt::print(stderr, "{}\n", line);
  }
}

}  // namespace harness
