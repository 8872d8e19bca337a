// The two formats, and the way from a register image to a number.
#pragma once

#include <cstdint>

#include "sim/isa/soft_float/bits.h"

namespace sim::fp {

// As in frm.
enum class Rounding : std::uint8_t { NearestEven, TowardZero, Down, Up, NearestAway };

// As in fflags.
using Flags = std::uint32_t;
inline constexpr Flags Inexact = 1;
inline constexpr Flags Underflow = 2;
inline constexpr Flags Overflow = 4;
inline constexpr Flags DivideByZero = 8;
inline constexpr Flags Invalid = 16;

struct Result {
  std::uint64_t value;
  Flags flags = 0;
  bool operator==(const Result&) const = default;
};

template <int ExponentWidth, int FractionWidth>
struct Format {
  static constexpr int FractionBits = FractionWidth;
  static constexpr int Bias = (1 << (ExponentWidth - 1)) - 1;
  static constexpr std::uint64_t HiddenBit = std::uint64_t{1} << FractionBits;
  static constexpr std::uint64_t QuietBit = HiddenBit >> 1;
  static constexpr std::uint64_t SignBit = HiddenBit << ExponentWidth;
  static constexpr std::uint64_t Infinity = SignBit - HiddenBit;
  static constexpr std::uint64_t CanonicalNan = Infinity | QuietBit;
  static constexpr std::uint64_t Box = ~(SignBit | (SignBit - 1));  // The register's unused bits.
};
using Single = Format<8, 23>;
using Double = Format<11, 52>;

// significand * 2^(exponent - LeadingBit). The spare top bit takes the carry of a sum, and bit 0
// stands for everything below it.
struct Number {
  static constexpr int LeadingBit = 62;
  bool negative;
  int exponent;
  std::uint64_t significand;
};

// Moves the leading one of a significand that is not zero to LeadingBit.
constexpr Number normalize(Number n) {
  const int zeros = leading_zeros(n.significand);
  return {n.negative, n.exponent + 1 - zeros, shift_right_sticky(n.significand << zeros, 1)};
}

template <class F>
class Operand {
 public:
  constexpr explicit Operand(std::uint64_t image)
      : bits_((image & F::Box) == F::Box ? image : F::CanonicalNan | F::Box) {}

  [[nodiscard]] constexpr std::uint64_t image() const { return bits_; }
  [[nodiscard]] constexpr std::uint64_t magnitude() const { return bits_ & (F::SignBit - 1); }
  [[nodiscard]] constexpr bool negative() const { return (bits_ & F::SignBit) != 0; }
  [[nodiscard]] constexpr bool is_zero() const { return magnitude() == 0; }
  [[nodiscard]] constexpr bool is_infinite() const { return magnitude() == F::Infinity; }
  [[nodiscard]] constexpr bool is_nan() const { return magnitude() > F::Infinity; }
  [[nodiscard]] constexpr bool is_signaling() const {
    return is_nan() && (bits_ & F::QuietBit) == 0;
  }
  // Finite and not zero.
  [[nodiscard]] constexpr bool is_ordinary() const { return magnitude() - 1 < F::Infinity - 1; }

  [[nodiscard]] constexpr Operand negated() const { return Operand(bits_ ^ F::SignBit); }

  // Of an ordinary operand; normalized.
  [[nodiscard]] constexpr Number number() const {
    constexpr int Shift = Number::LeadingBit - F::FractionBits;
    const int field = static_cast<int>(magnitude() >> F::FractionBits);
    const std::uint64_t fraction = bits_ & (F::HiddenBit - 1);
    if (field == 0) [[unlikely]] {
      return normalize({negative(), 1 - F::Bias, fraction << Shift});
    }
    return {negative(), field - F::Bias, (fraction | F::HiddenBit) << Shift};
  }

 private:
  std::uint64_t bits_;
};

template <class F>
constexpr std::uint64_t pack(bool negative, std::uint64_t magnitude) {
  return F::Box | (negative ? F::SignBit : 0) | magnitude;
}

template <class F>
constexpr Result nan_result(bool invalid) {
  return {pack<F>(false, F::CanonicalNan), invalid ? Invalid : 0};
}

}  // namespace sim::fp
