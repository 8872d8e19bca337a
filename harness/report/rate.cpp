#include "harness/report/rate.h"

#include <fmt/format.h>

#include <boost/math/distributions/binomial.hpp>

namespace harness {
namespace {

using Binomial = boost::math::binomial;
constexpr double TailProbability = 0.025;

}  // namespace

double Rate::low() const {
  return Binomial::find_lower_bound_on_p(static_cast<double>(total), static_cast<double>(count),
                                         TailProbability);
}

double Rate::high() const {
  return Binomial::find_upper_bound_on_p(static_cast<double>(total), static_cast<double>(count),
                                         TailProbability);
}

std::string Rate::text() const {
  if (total == 0) return "-";
  return fmt::format("{:.1f}% ({:.1f}-{:.1f})",
                     100 * static_cast<double>(count) / static_cast<double>(total), 100 * low(),
                     100 * high());
}

}  // namespace harness
