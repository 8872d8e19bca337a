// Vectors, rays and boxes.
#pragma once

#include <cmath>
#include <limits>

namespace workload {

inline constexpr float Far = std::numeric_limits<float>::max();

// A point, a direction or a colour. The y axis points up.
struct Vector {
  float x;
  float y;
  float z;

  friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vector operator*(Vector a, Vector b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  friend Vector operator*(Vector a, float scale) { return a * Vector{scale, scale, scale}; }
};

inline float dot(Vector a, Vector b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }
inline Vector cross(Vector a, Vector b) {
  return Vector{a.y, a.z, a.x} * Vector{b.z, b.x, b.y} -
         Vector{a.z, a.x, a.y} * Vector{b.y, b.z, b.x};
}
inline Vector unit(Vector a) { return a * (1 / std::sqrt(dot(a, a))); }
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
