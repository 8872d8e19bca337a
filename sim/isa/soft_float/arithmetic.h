// Sums, products and fused multiply-adds.
#pragma once

#include <cstdint>

#include "sim/isa/soft_float/bits.h"
#include "sim/isa/soft_float/format.h"
#include "sim/isa/soft_float/round.h"

namespace sim::fp {
namespace detail {

// The zero that terms of opposite signs cancel to.
template <class F>
constexpr Result cancelled(Rounding mode) {
  return {pack<F>(mode == Rounding::Down, 0)};
}

// At least one of the terms is zero, infinite or NaN.
template <class F>
constexpr Result special_sum(Operand<F> a, Operand<F> b, Rounding mode) {
  if (a.is_nan() || b.is_nan()) return nan_result<F>(a.is_signaling() || b.is_signaling());
  if (a.image() == b.negated().image()) {
    return a.is_zero() ? cancelled<F>(mode) : nan_result<F>(true);
  }
  return {a.magnitude() > b.magnitude() ? a.image() : b.image()};
}

// At least one of the factors is zero, infinite or NaN.
template <class F>
constexpr Result special_product(Operand<F> a, Operand<F> b) {
  if (a.is_nan() || b.is_nan()) return nan_result<F>(a.is_signaling() || b.is_signaling());
  const bool infinite = a.is_infinite() || b.is_infinite();
  if (infinite && (a.is_zero() || b.is_zero())) return nan_result<F>(true);
  return {pack<F>(a.negative() != b.negative(), infinite ? F::Infinity : 0)};
}

// A normalized Number with 64 more bits below it.
struct WideNumber {
  bool negative;
  int exponent;
  Wide significand;

  [[nodiscard]] constexpr Number narrowed() const {
    return {negative, exponent, significand.high | sticky(significand.low)};
  }
};

constexpr WideNumber exact_product(Number a, Number b) {
  const Wide product = wide_product(a.significand, b.significand << 1);
  const int carry = static_cast<int>(product.high >> Number::LeadingBit);
  return {a.negative != b.negative, a.exponent + b.exponent + carry,
          shift_left(product, 1 - carry)};
}

template <class F>
constexpr Result round_wide_sum(WideNumber large, WideNumber small, Rounding mode) {
  const Wide aligned = shift_right_sticky(small.significand, large.exponent - small.exponent);
  const Wide sum =
      large.negative == small.negative ? large.significand + aligned : large.significand - aligned;
  if ((sum.high | sum.low) == 0) return cancelled<F>(mode);
  const int zeros = sum.high != 0 ? leading_zeros(sum.high) : 64 + leading_zeros(sum.low);
  const Wide top = shift_left(sum, zeros);
  const std::uint64_t significand = shift_right_sticky(top.high, 1) | sticky(top.low);
  return round<F>({large.negative, large.exponent + 1 - zeros, significand}, mode);
}

}  // namespace detail

template <class F>
constexpr Result add(std::uint64_t a_image, std::uint64_t b_image, Rounding mode) {
  const Operand<F> a(a_image);
  const Operand<F> b(b_image);
  if (!a.is_ordinary() || !b.is_ordinary()) [[unlikely]] {
    return detail::special_sum(a, b, mode);
  }
  const bool a_is_larger = a.magnitude() > b.magnitude();
  Number sum = (a_is_larger ? a : b).number();
  const Number small = (a_is_larger ? b : a).number();
  const std::uint64_t aligned =
      shift_right_sticky(small.significand, sum.exponent - small.exponent);
  sum.significand += sum.negative == small.negative ? aligned : -aligned;
  return sum.significand == 0 ? detail::cancelled<F>(mode) : round<F>(normalize(sum), mode);
}

template <class F>
constexpr Result subtract(std::uint64_t a, std::uint64_t b, Rounding mode) {
  return add<F>(a, b ^ F::SignBit, mode);
}

template <class F>
constexpr Result multiply(std::uint64_t a_image, std::uint64_t b_image, Rounding mode) {
  const Operand<F> a(a_image);
  const Operand<F> b(b_image);
  if (!a.is_ordinary() || !b.is_ordinary()) [[unlikely]] {
    return detail::special_product(a, b);
  }
  return round<F>(detail::exact_product(a.number(), b.number()).narrowed(), mode);
}

// Bits 3:2 of the opcodes of fmadd, fmsub, fnmsub and fnmadd.
enum class Negate : std::uint8_t { Nothing, Addend, Product, Both };

// a * b + c, rounded once.
template <class F>
constexpr Result multiply_add(std::uint64_t a_image, std::uint64_t b_image, std::uint64_t c_image,
                              Negate negate, Rounding mode) {
  const auto negations = static_cast<unsigned>(negate);
  const Operand<F> a(a_image ^ ((negations & 2U) != 0 ? F::SignBit : 0));
  const Operand<F> b(b_image);
  const Operand<F> c(c_image ^ ((negations & 1U) != 0 ? F::SignBit : 0));
  if (!a.is_ordinary() || !b.is_ordinary()) [[unlikely]] {
    const Result product = detail::special_product(a, b);
    const Result sum = detail::special_sum(Operand<F>(product.value), c, mode);
    return {sum.value, sum.flags | product.flags};
  }
  const detail::WideNumber product = detail::exact_product(a.number(), b.number());
  if (!c.is_ordinary()) [[unlikely]] {
    if (c.is_zero()) return round<F>(product.narrowed(), mode);
    return c.is_nan() ? nan_result<F>(c.is_signaling()) : Result{c.image()};
  }
  const Number narrow = c.number();
  const detail::WideNumber addend{narrow.negative, narrow.exponent, {narrow.significand, 0}};
  const bool addend_is_larger = addend.exponent != product.exponent
                                    ? addend.exponent > product.exponent
                                    : narrow.significand > product.significand.high;
  return detail::round_wide_sum<F>(addend_is_larger ? addend : product,
                                   addend_is_larger ? product : addend, mode);
}

}  // namespace sim::fp
