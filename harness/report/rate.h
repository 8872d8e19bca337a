// Proportions and ratios with their confidence intervals.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace harness {

// A sum over runs that may each stand for a different share of all possible faults.
struct Mass {
  double sum = 0;
  double squares = 0;  // Of the weights: the variance of the sum.

  void add(double weight, std::uint64_t runs = 1) {
    sum += weight * static_cast<double>(runs);
    squares += weight * weight * static_cast<double>(runs);
  }
};

// How many of all possible faults have some property, as far as the runs tell.
struct Estimate {
  std::uint64_t runs = 0;  // That had it.
  Mass mass;
  double heaviest = 0;   // The most that one more such run could have added.
  double unsampled = 0;  // The weight of the strata that have no run.
};

struct Interval {
  std::optional<double> value;  // None for 0 of 0.
  double low = 0;
  double high = 0;  // Infinite if nothing bounds it.

  // "0.52 (0.31 to 0.88)"
  [[nodiscard]] std::string text() const;
};

struct Rate : Interval {
  std::uint64_t count = 0;
  std::uint64_t total = 0;

  // "97.5% (86.8-99.9)", or "-" with no trials.
  [[nodiscard]] std::string percent() const;
};

// Each sum is taken as the gamma variable of its mean and variance, and each bound supposes one
// more run of the heaviest weight against it (Fay and Feuer's rule). So an interval stays wide
// where a heavy stratum has shown no failure yet, and with equal weights it is the exact one.
[[nodiscard]] Interval total_of(const Estimate& estimate, double confidence);
[[nodiscard]] Interval ratio_of(const Estimate& numerator, const Estimate& denominator,
                                double confidence);
[[nodiscard]] Rate rate_of(const Estimate& hits, const Estimate& misses, double confidence);

// Clopper and Pearson's interval.
[[nodiscard]] Rate exact_rate(std::uint64_t count, std::uint64_t total, double confidence = 0.95);

}  // namespace harness
