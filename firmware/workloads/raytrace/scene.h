// Spheres and pyramids on a chequered floor, under a sun and a sky.
#pragma once

#include <array>

#include "firmware/workloads/raytrace/geometry.h"
#include "firmware/workloads/raytrace/hierarchy.h"
#include "firmware/workloads/workload.h"

namespace workload {

class Scene {
 public:
  // Each quadrant of the floor holds a square of `cells` * `cells` objects.
  explicit Scene(int cells);

  // Threads may build different quadrants at once. All must be built before the first ray.
  void build_quadrant(int quadrant);

  // What the camera sees at a point of the image; both coordinates run from -1 to 1.
  [[nodiscard]] Vector view(float right, float up) const;

 private:
  [[nodiscard]] Hit intersect(const Ray& ray, bool any) const;
  [[nodiscard]] Vector trace(const Ray& ray, int reflections) const;

  int cells_;
  std::array<Hierarchy, Threads> quadrants_;
};

}  // namespace workload
