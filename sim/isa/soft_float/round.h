// The way from a number back to a register image.
#pragma once

#include <cstdint>

#include "sim/isa/soft_float/bits.h"
#include "sim/isa/soft_float/format.h"

namespace sim::fp {

constexpr bool is_directed_outward(Rounding mode, bool negative) {
  return mode == (negative ? Rounding::Down : Rounding::Up);
}

// Rounds the magnitude `whole` + `fraction` / 2^64 to an integer.
constexpr std::uint64_t round_magnitude(bool negative, std::uint64_t whole, std::uint64_t fraction,
                                        Rounding mode) {
  constexpr std::uint64_t Half = std::uint64_t{1} << 63;
  if (mode == Rounding::NearestEven) [[likely]] {
    return whole + (fraction > Half - (whole & 1) ? 1 : 0);
  }
  if (mode == Rounding::NearestAway) return whole + (fraction >> 63);
  return whole + (is_directed_outward(mode, negative) ? sticky(fraction) : 0);
}

// Rounds a normalized number. A result is tiny if it would lie below the smallest normal number
// after rounding with an unbounded exponent.
template <class F>
constexpr Result round(Number n, Rounding mode) {
  constexpr int Dropped = Number::LeadingBit - F::FractionBits;
  const auto lost = [&n] { return n.significand << (64 - Dropped); };
  const auto rounded = [&] {
    return round_magnitude(n.negative, n.significand >> Dropped, lost(), mode);
  };

  Flags if_inexact = Inexact;
  int field = n.exponent + F::Bias;
  if (field < 1) [[unlikely]] {
    if (field < 0 || rounded() < 2 * F::HiddenBit) if_inexact |= Underflow;
    n.significand = shift_right_sticky(n.significand, 1 - field);
    field = 1;
  }
  // The hidden bit, and a carry out of it, each add one to the exponent field.
  const std::uint64_t magnitude =
      (static_cast<std::uint64_t>(field - 1) << F::FractionBits) + rounded();
  if (magnitude >= F::Infinity) [[unlikely]] {
    const bool to_infinity = mode == Rounding::NearestEven || mode == Rounding::NearestAway ||
                             is_directed_outward(mode, n.negative);
    return {pack<F>(n.negative, to_infinity ? F::Infinity : F::Infinity - 1), Overflow | Inexact};
  }
  return {pack<F>(n.negative, magnitude), lost() != 0 ? if_inexact : 0};
}

}  // namespace sim::fp
