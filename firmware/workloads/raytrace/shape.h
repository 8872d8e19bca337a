// The things that rays can hit.
#pragma once

#include <cmath>
#include <variant>

#include "firmware/workloads/raytrace/geometry.h"

namespace workload {

// Each kind has its bounds, its normal, and the distance at which a ray meets its outside, or Far.
struct Sphere {
  Vector centre;
  float radius;

  [[nodiscard]] Box bounds() const {
    const Vector reach{radius, radius, radius};
    return {centre - reach, centre + reach};
  }
  [[nodiscard]] Vector normal(Vector point) const { return unit(point - centre); }
  [[nodiscard]] float distance(const Ray& ray) const {
    const Vector offset = centre - ray.origin;
    const float along = dot(offset, ray.direction);
    const float half_chord_squared = (radius * radius) - dot(offset, offset) + (along * along);
    return along > 0 && half_chord_squared > 0 ? along - std::sqrt(half_chord_squared) : Far;
  }
};

struct Triangle {
  Vector corner;
  Vector first_edge;
  Vector second_edge;  // Anticlockwise from the first, seen from outside.

  [[nodiscard]] Box bounds() const {
    const Vector second = corner + first_edge;
    const Vector third = corner + second_edge;
    return Box{corner, corner}.joined({lowest(second, third), highest(second, third)});
  }
  [[nodiscard]] Vector normal(Vector /*point*/) const {
    return unit(cross(first_edge, second_edge));
  }
  // Cramer's rule gives the distance and the shares of the two edges, each times `determinant`.
  [[nodiscard]] float distance(const Ray& ray) const {
    const Vector across = cross(ray.direction, second_edge);
    const float determinant = dot(first_edge, across);
    if (determinant <= 0) return Far;
    const Vector offset = ray.origin - corner;
    const float first = dot(offset, across);
    if (first < 0 || first > determinant) return Far;
    const Vector turned = cross(offset, first_edge);
    const float second = dot(ray.direction, turned);
    const float along = dot(second_edge, turned);
    return second >= 0 && first + second <= determinant && along > 0 ? along / determinant : Far;
  }
};

struct Material {
  Vector colour;
  float reflectance;
};

struct Shape {
  std::variant<Sphere, Triangle> form;
  Material material;
  Box bounds;
};

}  // namespace workload
