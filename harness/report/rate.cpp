#include "harness/report/rate.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <limits>

namespace harness {
namespace {

constexpr double Unbounded = std::numeric_limits<double>::infinity();

// x87's long double would be many times as slow.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

double shape(const Mass& mass) { return mass.sum * mass.sum / mass.squares; }
double scale(const Mass& mass) { return mass.squares / mass.sum; }

// The most that the runs leave room for. Every fault of an unsampled stratum might count.
Mass at_most(const Estimate& estimate) {
  Mass mass = estimate.mass;
  mass.add(estimate.heaviest);
  mass.add(estimate.unsampled);
  return mass;
}

double tail(double confidence) { return (1 - confidence) / 2; }

// The quotient of two gamma variables is a scaled beta variable's odds.
double least_ratio(const Estimate& numerator, const Estimate& denominator, double confidence) {
  const Mass& top = numerator.mass;
  const Mass bottom = at_most(denominator);
  if (top.sum == 0 || bottom.sum == 0) return 0;
  double complement = 0;
  const double share =
      boost::math::ibeta_inv(shape(top), shape(bottom), tail(confidence), &complement, InDoubles());
  return scale(top) / scale(bottom) * share / complement;
}

double share_of(double odds) { return odds == Unbounded ? 1 : odds / (1 + odds); }

}  // namespace

Interval total_of(const Estimate& estimate, double confidence) {
  const auto quantile = [](const Mass& mass, double probability) {
    if (mass.sum == 0) return 0.0;
    return scale(mass) * boost::math::gamma_p_inv(shape(mass), probability, InDoubles());
  };
  return {.value = estimate.mass.sum,
          .low = quantile(estimate.mass, tail(confidence)),
          .high = quantile(at_most(estimate), 1 - tail(confidence))};
}

Interval ratio_of(const Estimate& numerator, const Estimate& denominator, double confidence) {
  const double least_inverse = least_ratio(denominator, numerator, confidence);
  Interval ratio{.value = std::nullopt,
                 .low = least_ratio(numerator, denominator, confidence),
                 .high = least_inverse > 0 ? 1 / least_inverse : Unbounded};
  if (denominator.mass.sum > 0) ratio.value = numerator.mass.sum / denominator.mass.sum;
  return ratio;
}

Rate rate_of(const Estimate& hits, const Estimate& misses, double confidence) {
  const Interval odds = ratio_of(hits, misses, confidence);
  Rate rate{{.value = std::nullopt, .low = share_of(odds.low), .high = share_of(odds.high)},
            hits.runs,
            hits.runs + misses.runs};
  if (rate.total > 0) rate.value = hits.mass.sum / (hits.mass.sum + misses.mass.sum);
  return rate;
}

Rate exact_rate(std::uint64_t count, std::uint64_t total, double confidence) {
  const auto alike = [](std::uint64_t runs) {
    Estimate estimate{.runs = runs, .mass = {}, .heaviest = 1};
    estimate.mass.add(1, runs);
    return estimate;
  };
  return rate_of(alike(count), alike(total - count), confidence);
}

std::string Interval::text() const {
  const auto brief = [](double number) {
    const std::string digits = fmt::format("{:.3g}", number);
    const std::size_t exponent = digits.find('e');
    if (exponent == std::string::npos) return digits;
    return fmt::format("{}e{}", digits.substr(0, exponent), std::stoi(digits.substr(exponent + 1)));
  };
  return fmt::format("{} ({} to {})", value ? brief(*value) : "-", brief(low), brief(high));
}

std::string Rate::percent() const {
  if (!value) return "-";
  // Enough decimals to give the interval's width two digits. None and all need no decimals.
  const int decimals = std::max(1, -1 - static_cast<int>(std::floor(std::log10(high - low))));
  const auto digits = [&](double share) {
    return fmt::format("{:.{}f}", 100 * share, share == 0 || share == 1 ? 0 : decimals);
  };
  return fmt::format("{}% ({}-{})", digits(*value), digits(low), digits(high));
}

}  // namespace harness
