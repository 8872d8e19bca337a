// Rays and boxes.
#pragma once

#include <cmath>
#include <limits>

#include "firmware/workloads/vector.h"

namespace workload {

inline constexpr float Far = std::numeric_limits<float>::max();

inline Vector lowest(Vector a, Vector b) {
  return {std::fmin(a.x, b.x), std::fmin(a.y, b.y), std::fmin(a.z, b.z)};
}
inline Vector highest(Vector a, Vector b) {
  return {std::fmax(a.x, b.x), std::fmax(a.y, b.y), std::fmax(a.z, b.z)};
}

struct Ray {
  Vector origin;
  Vector direction;  // Of unit length.
};

struct Box {
  Vector low;
  Vector high;

  [[nodiscard]] Box joined(const Box& other) const {
    return {lowest(low, other.low), highest(high, other.high)};
  }

  // `inverse` holds the reciprocals of the ray's direction.
  [[nodiscard]] bool is_entered(Vector origin, Vector inverse, float within) const {
    const Vector to_low = (low - origin) * inverse;
    const Vector to_high = (high - origin) * inverse;
    const Vector in = lowest(to_low, to_high);
    const Vector out = highest(to_low, to_high);
    return std::fmax(std::fmax(in.x, in.y), std::fmax(in.z, 0.0F)) <=
           std::fmin(std::fmin(out.x, out.y), std::fmin(out.z, within));
  }
};

}  // namespace workload
