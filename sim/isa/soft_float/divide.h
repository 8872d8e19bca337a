// Quotients and square roots. Each is estimated with 64-bit divisions and then corrected by its
// exact remainder, which is small enough to be computed modulo 2^64.
#pragma once

#include <cstdint>

#include "sim/isa/soft_float/bits.h"
#include "sim/isa/soft_float/format.h"
#include "sim/isa/soft_float/round.h"

namespace sim::fp {
namespace detail {

// a / b * 2^57, for 53-bit significands, with a sticky bit 0.
constexpr std::uint64_t significand_quotient(std::uint64_t a, std::uint64_t b) {
  const std::uint64_t short_divisor = (b >> 21) + 1;  // Rounded up: no digit comes out too large.
  const std::uint64_t high = (a << 11) / short_divisor;
  std::uint64_t remainder = (a << 32) - (high * b);
  const std::uint64_t low = (remainder << 3) / short_divisor;
  remainder = (remainder << 24) - (low * b);
  std::uint64_t quotient = (high << 24) + low;
  if (remainder >= b) {
    remainder -= b;
    ++quotient;
  }
  return quotient << 1 | sticky(remainder);
}

// sqrt(x) * 2^26, for 2^60 <= x < 2^62, with a sticky bit 0.
constexpr std::uint64_t significand_root(std::uint64_t x) {
  // Newton's method from a tangent, which is at most a twelfth too large.
  std::uint64_t high = ((x >> 30) / 3) + (std::uint64_t{3} << 28);
  for (int step = 0; step < 3; ++step) high = (high + x / high) / 2;
  if (high * high > x) --high;

  std::uint64_t root = (high << 25) + (((x - high * high) << 24) / high);
  std::uint64_t remainder = (x << 50) - (root * root);
  if (static_cast<std::int64_t>(remainder) < 0) {
    --root;
    remainder += 2 * root + 1;
  }
  return root << 1 | sticky(remainder);
}

}  // namespace detail

template <class F>
constexpr Result divide(std::uint64_t a_image, std::uint64_t b_image, Rounding mode) {
  const Operand<F> a(a_image);
  const Operand<F> b(b_image);
  const bool negative = a.negative() != b.negative();
  if (!a.is_ordinary() || !b.is_ordinary()) [[unlikely]] {
    if (a.is_nan() || b.is_nan()) return nan_result<F>(a.is_signaling() || b.is_signaling());
    if (a.magnitude() == b.magnitude()) return nan_result<F>(true);
    if (a.magnitude() < b.magnitude()) return {pack<F>(negative, 0)};
    return {pack<F>(negative, F::Infinity), a.is_infinite() ? 0 : DivideByZero};
  }
  constexpr int Spare = Number::LeadingBit - Double::FractionBits;
  const Number x = a.number();
  const Number y = b.number();
  const std::uint64_t quotient =
      detail::significand_quotient(x.significand >> Spare, y.significand >> Spare);
  return round<F>(normalize({negative, x.exponent - y.exponent, quotient << 5}), mode);
}

template <class F>
constexpr Result square_root(std::uint64_t image, Rounding mode) {
  const Operand<F> a(image);
  if (a.is_nan()) return nan_result<F>(a.is_signaling());
  if (a.negative() && !a.is_zero()) return nan_result<F>(true);
  if (!a.is_ordinary()) return {image};
  const Number x = a.number();
  const std::uint64_t root = detail::significand_root(x.significand >> (2 - (x.exponent & 1)));
  return round<F>({false, x.exponent >> 1, root << 6}, mode);
}

}  // namespace sim::fp
