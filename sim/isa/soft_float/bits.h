// The integer helpers of the floating-point code. RV64IMAC has no instruction for most of them, and
// the compiler's own versions would be library calls.
#pragma once

#include <cstdint>

namespace sim::fp {

// `value` is not zero.
constexpr int leading_zeros(std::uint64_t value) {
#if defined(__riscv) && !defined(__riscv_zbb)
  int count = 0;
  for (int step = 32; step > 0; step /= 2) {
    if (value >> (64 - step) == 0) {
      value <<= step;
      count += step;
    }
  }
  return count;
#else
  return __builtin_clzll(value);
#endif
}

constexpr std::uint64_t sticky(std::uint64_t lost) { return lost != 0 ? 1 : 0; }

// Bit 0 of the result is also set if any set bit was shifted out.
constexpr std::uint64_t shift_right_sticky(std::uint64_t value, int amount) {
  const int bounded = amount < 63 ? amount : 63;
  return value >> bounded | sticky(value & ((std::uint64_t{1} << bounded) - 1));
}

struct Wide {
  std::uint64_t high;
  std::uint64_t low;

  friend constexpr Wide operator+(Wide a, Wide b) {
    const std::uint64_t low = a.low + b.low;
    return {a.high + b.high + (low < a.low ? 1 : 0), low};
  }
  friend constexpr Wide operator-(Wide a, Wide b) {
    return {a.high - b.high - (a.low < b.low ? 1 : 0), a.low - b.low};
  }
};

constexpr Wide wide_product(std::uint64_t a, std::uint64_t b) {
  const __uint128_t product = __uint128_t{a} * b;
  return {static_cast<std::uint64_t>(product >> 64), static_cast<std::uint64_t>(product)};
}

// `amount` is below 128.
constexpr Wide shift_left(Wide value, int amount) {
  if (amount >= 64) return {value.low << (amount - 64), 0};
  return {value.high << amount | value.low >> 1 >> (63 - amount), value.low << amount};
}

constexpr Wide shift_right_sticky(Wide value, int amount) {
  if (amount >= 64) return {0, shift_right_sticky(value.high, amount - 64) | sticky(value.low)};
  return {value.high >> amount,
          value.high << 1 << (63 - amount) | shift_right_sticky(value.low, amount)};
}

}  // namespace sim::fp
