// Three-dimensional vectors.
#pragma once

#include <cmath>

namespace workload {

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

}  // namespace workload
