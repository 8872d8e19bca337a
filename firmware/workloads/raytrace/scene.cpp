#include "firmware/workloads/raytrace/scene.h"

#include <array>
#include <cmath>
#include <cstddef>
#include <variant>

#include "firmware/workloads/raytrace/geometry.h"
#include "firmware/workloads/raytrace/hierarchy.h"
#include "firmware/workloads/raytrace/shape.h"
#include "firmware/workloads/workload.h"

namespace workload {
namespace {

constexpr float QuadrantSide = 4;
constexpr int PyramidFaces = 4;
constexpr int MostReflections = 3;
constexpr float Ambient = 0.25F;
constexpr float Clearance = 1e-3F;  // Keeps a new ray from hitting the surface that it leaves.
constexpr Vector Sun{-0.48F, 0.8F, 0.36F};
constexpr Vector Eye{1.5F, 6, 7};

void add_pyramid(Hierarchy& shapes, Vector foot, float size, const Material& material) {
  const Vector apex = foot + Vector{0, 2 * size, 0};
  Vector spoke{0.4F * size, 0, size};
  for (int face = 0; face < PyramidFaces; ++face) {
    const Vector next{spoke.z, 0, -spoke.x};
    shapes.add(Triangle{apex, foot + spoke - apex, foot + next - apex}, material);
    spoke = next;
  }
}

Material floor_at(Vector point) {
  // The offset keeps the truncation away from zero, where two squares would merge.
  constexpr float Offset = 4096;
  const int square = static_cast<int>(point.x + Offset) + static_cast<int>(point.z + Offset);
  return square % 2 == 0 ? Material{{0.9F, 0.9F, 0.8F}, 0} : Material{{0.2F, 0.3F, 0.3F}, 0.25F};
}

Vector sky(Vector direction) {
  return Vector{0.85F, 0.9F, 1} - Vector{0.6F, 0.4F, 0.1F} * std::fabs(direction.y);
}

}  // namespace

Scene::Scene(int cells) : cells_(cells) {
  const auto side = static_cast<std::size_t>(cells);
  for (Hierarchy& quadrant : quadrants_) quadrant.reserve(side * side * PyramidFaces);
}

void Scene::build_quadrant(int quadrant) {
  Random source(quadrant);
  const auto random = [&source] { return static_cast<float>(source.next()); };
  const float pitch = QuadrantSide / static_cast<float>(cells_);
  const auto centre = [pitch](int cell, bool mirrored) {
    return (static_cast<float>(cell) + 0.5F) * (mirrored ? -pitch : pitch);
  };
  Hierarchy& shapes = quadrants_[quadrant];
  for (int cell = 0; cell < cells_ * cells_; ++cell) {
    const Vector foot{centre(cell % cells_, quadrant % 2 != 0), 0,
                      centre(cell / cells_, quadrant / 2 != 0)};
    const Material material{{random(), random(), random()}, 0.5F * random()};
    const float size = pitch * (0.3F + 0.15F * random());
    if ((cell + quadrant) % 3 == 0) {
      add_pyramid(shapes, foot, size, material);
    } else {
      shapes.add(Sphere{foot + Vector{0, size, 0}, size}, material);
    }
  }
  shapes.build();
}

Vector Scene::view(float right, float up) const {
  constexpr float FocalLength = 2.2F;
  const Vector ahead = unit(Eye * -1);
  const Vector across = unit(cross(ahead, {0, 1, 0}));
  const Vector direction = ahead * FocalLength + across * right + cross(across, ahead) * up;
  return trace({Eye, unit(direction)}, MostReflections);
}

// A hit with a distance but no shape is the floor.
Hit Scene::intersect(const Ray& ray, bool any) const {
  constexpr float Tiny = 1e-30F;  // Keeps the reciprocal of zero finite.
  const auto [x, y, z] = ray.direction + Vector{Tiny, Tiny, Tiny};
  const Vector inverse{1 / x, 1 / y, 1 / z};
  Hit hit;
  if (ray.direction.y < -Clearance) hit.distance = -ray.origin.y * inverse.y;
  for (const Hierarchy& quadrant : quadrants_) {
    quadrant.intersect(ray, inverse, any, hit);
    if (any && hit.shape != nullptr) break;
  }
  return hit;
}

Vector Scene::trace(const Ray& ray, int reflections) const {
  const Hit hit = intersect(ray, false);
  if (hit.distance == Far) return sky(ray.direction);

  Vector point = ray.origin + ray.direction * hit.distance;
  const auto normal_of = [point](const auto& form) { return form.normal(point); };
  const bool on_floor = hit.shape == nullptr;
  const Vector normal = on_floor ? Vector{0, 1, 0} : std::visit(normal_of, hit.shape->form);
  const Material material = on_floor ? floor_at(point) : hit.shape->material;
  const Vector mirrored = ray.direction - normal * (2 * dot(ray.direction, normal));
  point = point + normal * Clearance;

  Vector colour = material.colour * Ambient;
  const float facing = dot(normal, Sun);
  if (facing > 0 && intersect({point, Sun}, true).shape == nullptr) {
    float highlight = std::fmax(dot(mirrored, Sun), 0.0F);
    for (int squaring = 0; squaring < 5; ++squaring) highlight *= highlight;
    colour = colour + material.colour * (facing * (1 - Ambient)) + Vector{1, 1, 1} * highlight;
  }
  if (reflections == 0 || material.reflectance == 0) return colour;
  return colour * (1 - material.reflectance) +
         trace({point, mirrored}, reflections - 1) * material.reflectance;
}

}  // namespace workload
