#include "tests/sim/isa/soft_float/mpfr_reference.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <mpfr.h>  // After <cstdint>, which makes it declare its intmax_t functions.

#include "sim/isa/soft_float.h"
#include "tests/sim/isa/soft_float/cases.h"

namespace sim::fp {
namespace {

constexpr mpfr_prec_t WorkingPrecision = 120;
constexpr std::uint64_t UpperHalf = 0xffff'ffff'0000'0000;

class Real {
 public:
  explicit Real(double value = 0) {
    mpfr_init2(&real_, WorkingPrecision);
    mpfr_set_d(&real_, value, MPFR_RNDN);
  }
  Real(const Real&) = delete;
  Real& operator=(const Real&) = delete;
  ~Real() { mpfr_clear(&real_); }
  mpfr_ptr operator*() { return &real_; }

 private:
  std::remove_pointer_t<mpfr_ptr> real_{};
};

template <class T>
T decode(std::uint64_t image) {
  if constexpr (std::is_same_v<T, double>) {
    return std::bit_cast<double>(image);
  } else {
    return std::bit_cast<float>(image >= UpperHalf ? static_cast<std::uint32_t>(image)
                                                   : 0x7fc0'0000U);
  }
}

std::uint64_t encode(double value) { return std::bit_cast<std::uint64_t>(value); }
std::uint64_t encode(float value) { return UpperHalf | std::bit_cast<std::uint32_t>(value); }

template <class T>
bool signals(T value) {
  return std::isnan(value) && (encode(value) >> (std::numeric_limits<T>::digits - 2) & 1) == 0;
}

template <class T>
Result canonical_nan(bool invalid) {
  return {encode(std::numeric_limits<T>::quiet_NaN()), invalid ? Invalid : 0};
}

// Rounds to a multiple of 2^exponent, and says whether that changed the value.
bool round_to_multiple(Real& rounded, Real& exact, mpfr_exp_t exponent, Rounding mode) {
  mpfr_mul_2si(*rounded, *exact, -exponent, MPFR_RNDN);
  if (mode == Rounding::NearestEven) mpfr_roundeven(*rounded, *rounded);
  if (mode == Rounding::TowardZero) mpfr_trunc(*rounded, *rounded);
  if (mode == Rounding::Down) mpfr_floor(*rounded, *rounded);
  if (mode == Rounding::Up) mpfr_ceil(*rounded, *rounded);
  if (mode == Rounding::NearestAway) mpfr_round(*rounded, *rounded);
  mpfr_mul_2si(*rounded, *rounded, exponent, MPFR_RNDN);
  return mpfr_equal_p(*rounded, *exact) == 0;
}

template <class T>
Result to_float(Real& exact, Rounding mode) {
  using Limits = std::numeric_limits<T>;
  if (mpfr_regular_p(*exact) == 0) return {encode(static_cast<T>(mpfr_get_d(*exact, MPFR_RNDN)))};
  Real rounded;
  const mpfr_exp_t last_place = mpfr_get_exp(*exact) - Limits::digits;
  round_to_multiple(rounded, exact, last_place, mode);
  if (mpfr_get_exp(*rounded) > Limits::max_exponent) {
    const bool negative = mpfr_signbit(*exact) != 0;
    const bool inward =
        mode == Rounding::TowardZero || mode == (negative ? Rounding::Up : Rounding::Down);
    const T magnitude = inward ? Limits::max() : Limits::infinity();
    return {encode(negative ? -magnitude : magnitude), Overflow | Inexact};
  }
  const Flags if_inexact =
      mpfr_get_exp(*rounded) < Limits::min_exponent ? Underflow | Inexact : Inexact;
  const bool inexact = round_to_multiple(
      rounded, exact, std::max<mpfr_exp_t>(last_place, Limits::min_exponent - Limits::digits),
      mode);
  return {encode(static_cast<T>(mpfr_get_d(*rounded, MPFR_RNDN))), inexact ? if_inexact : 0};
}

template <class I>
Result to_int(double value, Rounding mode) {
  const auto image = [](I integer) {
    return static_cast<std::uint64_t>(static_cast<std::make_signed_t<I>>(integer));
  };
  Real exact(value);
  Real rounded;
  const Flags flags = round_to_multiple(rounded, exact, 0, mode) ? Inexact : 0;
  if (std::isnan(value) || mpfr_cmp_ui(*rounded, std::numeric_limits<I>::max()) > 0) {
    return {image(std::numeric_limits<I>::max()), Invalid};
  }
  if (mpfr_cmp_si(*rounded, std::numeric_limits<I>::min()) < 0) {
    return {image(std::numeric_limits<I>::min()), Invalid};
  }
  if (value < 0) return {image(static_cast<I>(mpfr_get_sj(*rounded, MPFR_RNDN))), flags};
  return {image(static_cast<I>(mpfr_get_uj(*rounded, MPFR_RNDN))), flags};
}

template <class T, class I>
Result from_int(std::uint64_t image, Rounding mode) {
  Real exact;
  if constexpr (std::is_signed_v<I>) {
    mpfr_set_sj(*exact, static_cast<I>(image), MPFR_RNDN);
  } else {
    mpfr_set_uj(*exact, static_cast<I>(image), MPFR_RNDN);
  }
  return to_float<T>(exact, mode);
}

template <class T>
Result from_other_precision(const Case& test) {
  const auto value = decode<std::conditional_t<std::is_same_v<T, float>, double, float>>(test.a);
  if (std::isnan(value)) return canonical_nan<T>(signals(value));
  Real exact(value);
  return to_float<T>(exact, test.rounding);
}

// Leaves a value that rounds as the exact one does, in every mode.
void evaluate(Real& result, Op op, double a, double b, double c, Rounding mode) {
  Real x(op == Op::Nmsub || op == Op::Nmadd ? -a : a);
  Real y(op == Op::Subtract ? -b : b);
  Real z(op == Op::Msub || op == Op::Nmadd ? -c : c);
  const mpfr_rnd_t zero_sign = mode == Rounding::Down ? MPFR_RNDD : MPFR_RNDN;
  mpfr_set_prec(*result, WorkingPrecision - 1);
  int error = 0;
  if (op == Op::Add || op == Op::Subtract) {
    error = mpfr_add(*result, *x, *y, zero_sign);
  } else if (op == Op::Multiply) {
    error = mpfr_mul(*result, *x, *y, zero_sign);
  } else if (op == Op::Divide) {
    error = mpfr_div(*result, *x, *y, zero_sign);
  } else if (op == Op::SquareRoot) {
    error = mpfr_sqrt(*result, *x, zero_sign);
  } else {
    error = mpfr_fma(*result, *x, *y, *z, zero_sign);
  }
  // One more bit, on the side of the exact value, keeps a near miss from looking like a tie.
  mpfr_prec_round(*result, WorkingPrecision, MPFR_RNDN);
  if (error > 0) mpfr_nextbelow(*result);
  if (error < 0) mpfr_nextabove(*result);
}

template <class T>
Result arithmetic(const Case& test) {
  const bool fused = test.op >= Op::Madd && test.op <= Op::Nmadd;
  const T a = decode<T>(test.a);
  const T b = test.op == Op::SquareRoot ? 0 : decode<T>(test.b);
  const T c = fused ? decode<T>(test.c) : 0;
  if (std::isnan(a) || std::isnan(b) || std::isnan(c)) {
    const bool zero_times_infinity = (a == 0 && std::isinf(b)) || (b == 0 && std::isinf(a));
    return canonical_nan<T>(signals(a) || signals(b) || signals(c) || zero_times_infinity);
  }
  Real exact;
  mpfr_clear_divby0();
  evaluate(exact, test.op, a, b, c, test.rounding);
  if (mpfr_nan_p(*exact) != 0) return canonical_nan<T>(true);
  Result result = to_float<T>(exact, test.rounding);
  if (mpfr_divby0_p() != 0) result.flags |= DivideByZero;
  return result;
}

template <class T>
Result extreme(T a, T b, const Case& test) {
  Real x(a);
  Real y(b);
  (test.op == Op::Min ? mpfr_min : mpfr_max)(*x, *x, *y, MPFR_RNDN);
  const bool invalid = signals(a) || signals(b);
  if (mpfr_nan_p(*x) != 0) return canonical_nan<T>(invalid);
  return {to_float<T>(x, test.rounding).value, invalid ? Invalid : 0};
}

template <class T>
int class_bit(T a) {
  if (std::isnan(a)) return signals(a) ? 8 : 9;
  if (std::isinf(a)) return a < 0 ? 0 : 7;
  if (std::isnormal(a)) return a < 0 ? 1 : 6;
  if (a != 0) return a < 0 ? 2 : 5;
  return std::signbit(a) ? 3 : 4;
}

template <class T>
Result compute(const Case& test) {
  constexpr bool IsDouble = std::is_same_v<T, double>;
  const T a = decode<T>(test.a);
  const T b = decode<T>(test.b);
  const Flags if_unordered = std::isunordered(a, b) ? Invalid : 0;
  const auto bit = [](bool value) { return static_cast<std::uint64_t>(value); };
  // clang-format off
  switch (test.op) {
    case Op::Min: case Op::Max: return extreme(a, b, test);
    case Op::SignCopy: return {encode(std::copysign(a, b))};
    case Op::SignNegate: return {encode(std::copysign(a, -b))};
    case Op::SignXor: return {encode(std::signbit(b) ? -a : a)};
    case Op::Convert: return from_other_precision<T>(test);
    case Op::FromInt32: return from_int<T, std::int32_t>(test.a, test.rounding);
    case Op::FromUint32: return from_int<T, std::uint32_t>(test.a, test.rounding);
    case Op::FromInt64: return from_int<T, std::int64_t>(test.a, test.rounding);
    case Op::FromUint64: return from_int<T, std::uint64_t>(test.a, test.rounding);
    case Op::ToInt32: return to_int<std::int32_t>(a, test.rounding);
    case Op::ToUint32: return to_int<std::uint32_t>(a, test.rounding);
    case Op::ToInt64: return to_int<std::int64_t>(a, test.rounding);
    case Op::ToUint64: return to_int<std::uint64_t>(a, test.rounding);
    case Op::Equal: return {bit(a == b), signals(a) || signals(b) ? Invalid : 0};
    case Op::Less: return {bit(a < b), if_unordered};
    case Op::LessEqual: return {bit(a <= b), if_unordered};
    case Op::Classify: return {std::uint64_t{1} << class_bit(a)};
    case Op::MoveToInt: return {IsDouble ? test.a : static_cast<std::int32_t>(test.a)};
    case Op::MoveFromInt: return {IsDouble ? test.a : test.a | UpperHalf};
    default: return arithmetic<T>(test);
  }
  // clang-format on
}

}  // namespace

Result mpfr_result(const Case& test) {
  return test.is_double ? compute<double>(test) : compute<float>(test);
}

}  // namespace sim::fp
