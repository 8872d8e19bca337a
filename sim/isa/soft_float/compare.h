// The operations that never round: comparison, selection, sign injection and classification.
#pragma once

#include <cstdint>

#include "sim/isa/soft_float/format.h"

namespace sim::fp {
namespace detail {

// Orders the values that are not NaN. Both zeros rank the same.
template <class F>
constexpr std::int64_t rank(Operand<F> a) {
  const auto magnitude = static_cast<std::int64_t>(a.magnitude());
  return a.negative() ? -magnitude : magnitude;
}

template <class F>
constexpr Result select(Operand<F> a, Operand<F> b, bool smaller) {
  const bool invalid = a.is_signaling() || b.is_signaling();
  if (a.is_nan() && b.is_nan()) return nan_result<F>(invalid);
  if (a.is_nan() || b.is_nan()) return {(a.is_nan() ? b : a).image(), invalid ? Invalid : 0};
  const bool a_is_smaller = rank(a) == rank(b) ? a.negative() : rank(a) < rank(b);
  return {(a_is_smaller == smaller ? a : b).image()};
}

}  // namespace detail

template <class F>
constexpr Result equal(std::uint64_t a_image, std::uint64_t b_image) {
  const Operand<F> a(a_image);
  const Operand<F> b(b_image);
  if (a.is_nan() || b.is_nan()) return {0, a.is_signaling() || b.is_signaling() ? Invalid : 0};
  return {detail::rank(a) == detail::rank(b) ? 1U : 0U};
}

template <class F>
constexpr Result less(std::uint64_t a_image, std::uint64_t b_image) {
  const Operand<F> a(a_image);
  const Operand<F> b(b_image);
  if (a.is_nan() || b.is_nan()) return {0, Invalid};
  return {detail::rank(a) < detail::rank(b) ? 1U : 0U};
}

template <class F>
constexpr Result less_equal(std::uint64_t left, std::uint64_t right) {
  const Result greater = less<F>(right, left);
  return greater.flags != 0 ? greater : Result{greater.value ^ 1};
}

template <class F>
constexpr Result minimum(std::uint64_t a, std::uint64_t b) {
  return detail::select(Operand<F>(a), Operand<F>(b), true);
}

template <class F>
constexpr Result maximum(std::uint64_t a, std::uint64_t b) {
  return detail::select(Operand<F>(a), Operand<F>(b), false);
}

// As in funct3 of fsgnj, fsgnjn and fsgnjx.
enum class Sign : std::uint8_t { Copy, Negate, Xor };

template <class F>
constexpr Result inject_sign(std::uint64_t a_image, std::uint64_t b_image, Sign how) {
  const Operand<F> a(a_image);
  const bool invert = how == Sign::Xor ? a.negative() : how == Sign::Negate;
  return {pack<F>(Operand<F>(b_image).negative() != invert, a.magnitude())};
}

template <class F>
constexpr Result classify(std::uint64_t image) {
  const Operand<F> a(image);
  if (a.is_nan()) return {a.is_signaling() ? 1U << 8 : 1U << 9};
  // Zero, subnormal, normal and infinite lie outward from the middle of bits 7:0.
  const int size = int{!a.is_zero()} + int{a.magnitude() >= F::HiddenBit} + int{a.is_infinite()};
  return {std::uint64_t{1} << (a.negative() ? 3 - size : 4 + size)};
}

}  // namespace sim::fp
