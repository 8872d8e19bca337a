// Conversions between the formats, and to and from integers.
#pragma once

#include <cstdint>

#include "sim/isa/soft_float/bits.h"
#include "sim/isa/soft_float/format.h"
#include "sim/isa/soft_float/round.h"

namespace sim::fp {

// As in the rs2 field of fcvt.
enum class Integer : std::uint8_t { Int32, Uint32, Int64, Uint64 };

namespace detail {

constexpr bool is_signed(Integer type) { return type == Integer::Int32 || type == Integer::Int64; }
constexpr bool is_word(Integer type) { return type == Integer::Int32 || type == Integer::Uint32; }

constexpr std::uint64_t extend_word(std::uint64_t value) {
  return static_cast<std::uint64_t>(static_cast<std::int32_t>(value));
}

}  // namespace detail

template <class To, class From>
constexpr Result convert(std::uint64_t image, Rounding mode) {
  const Operand<From> a(image);
  if (a.is_ordinary()) return round<To>(a.number(), mode);
  if (a.is_nan()) return nan_result<To>(a.is_signaling());
  return {pack<To>(a.negative(), a.is_zero() ? 0 : To::Infinity)};
}

template <class F>
constexpr Result from_integer(std::uint64_t value, Integer type, Rounding mode) {
  if (type == Integer::Int32) value = detail::extend_word(value);
  if (type == Integer::Uint32) value = static_cast<std::uint32_t>(value);
  if (value == 0) return {pack<F>(false, 0)};
  const bool negative = detail::is_signed(type) && static_cast<std::int64_t>(value) < 0;
  return round<F>(normalize({negative, Number::LeadingBit, negative ? -value : value}), mode);
}

// Saturates what does not fit; a NaN counts as too large.
template <class F>
constexpr Result to_integer(std::uint64_t image, Integer type, Rounding mode) {
  const Operand<F> a(image);
  if (a.is_zero()) return {0};
  const bool negative = a.negative() && !a.is_nan();
  const auto in_register = [&](std::uint64_t magnitude) {
    const std::uint64_t value = negative ? -magnitude : magnitude;
    return detail::is_word(type) ? detail::extend_word(value) : value;
  };
  std::uint64_t limit = ~std::uint64_t{0} >> (detail::is_word(type) ? 32 : 0);
  if (detail::is_signed(type)) {
    limit = (limit >> 1) + (negative ? 1 : 0);
  } else if (negative) {
    limit = 0;
  }

  const Number n = a.number();  // Infinities and NaNs come out with too large an exponent.
  if (n.exponent < 64) {
    const Wide fixed = shift_right_sticky(Wide{n.significand << 1, 0}, 63 - n.exponent);
    const std::uint64_t magnitude = round_magnitude(negative, fixed.high, fixed.low, mode);
    if (magnitude <= limit) return {in_register(magnitude), fixed.low != 0 ? Inexact : 0};
  }
  return {in_register(limit), Invalid};
}

// fmv.x.w and fmv.x.d, which do not look at the NaN box.
template <class F>
constexpr Result move_to_integer(std::uint64_t image) {
  return {F::Box != 0 ? detail::extend_word(image) : image};
}

template <class F>
constexpr Result move_from_integer(std::uint64_t value) {
  return {value | F::Box};
}

}  // namespace sim::fp
