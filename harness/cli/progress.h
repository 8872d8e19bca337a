// Tells standard error how far a campaign is: in place on a terminal, and else once each tenth.
#pragma once

#include <chrono>
#include <cstdint>

namespace harness {

class Progress {
 public:
  Progress(std::uint64_t done, std::uint64_t planned)
      : resumed_(done), done_(done), planned_(planned) {}

  void count_run(bool ends_line);

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::uint64_t resumed_;
  std::uint64_t done_;
  std::uint64_t planned_;
};

}  // namespace harness
