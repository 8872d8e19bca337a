// A proportion with its confidence interval.
#pragma once

#include <cstdint>
#include <string>

namespace harness {

struct Rate {
  std::uint64_t count = 0;
  std::uint64_t total = 0;

  // The bounds of the exact (Clopper-Pearson) 95% interval: 0 and 1 with no trials.
  [[nodiscard]] double low() const;
  [[nodiscard]] double high() const;
  // "97.5% (86.8-99.9)", or "-" with no trials.
  [[nodiscard]] std::string text() const;
};

}  // namespace harness
