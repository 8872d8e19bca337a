#include "firmware/workloads/raytrace/hierarchy.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <variant>

#include "firmware/workloads/raytrace/geometry.h"
#include "firmware/workloads/raytrace/shape.h"

namespace workload {

void Hierarchy::reserve(std::size_t shapes) {
  shapes_.reserve(shapes);
  order_.reserve(shapes);
  nodes_.reserve(2 * shapes);
}

void Hierarchy::build() {
  for (const Shape& shape : shapes_) order_.push_back(&shape);
  build(order_);
}

// Splits at the median along the longer of the two horizontal axes.
void Hierarchy::build(std::span<const Shape*> shapes) {
  Box bounds = shapes.front()->bounds;
  for (const Shape* shape : shapes.subspan(1)) bounds = bounds.joined(shape->bounds);
  Node& node = nodes_.emplace_back(Node{bounds, nullptr, nullptr});
  if (shapes.size() == 1) {
    node.leaf = shapes.front();
  } else {
    const Vector extent = bounds.high - bounds.low;
    const auto axis = extent.x > extent.z ? &Vector::x : &Vector::z;
    const auto middle = shapes.begin() + (std::ssize(shapes) / 2);
    std::ranges::nth_element(shapes, middle, {}, [axis](const Shape* shape) {
      return shape->bounds.low.*axis + shape->bounds.high.*axis;
    });
    build({shapes.begin(), middle});
    build({middle, shapes.end()});
  }
  node.after_subtree = nodes_.data() + nodes_.size();
}

void Hierarchy::intersect(const Ray& ray, Vector inverse_direction, bool any, Hit& hit) const {
  const Node* const end = nodes_.front().after_subtree;
  for (const Node* node = nodes_.data(); node != end;) {
    if (!node->bounds.is_entered(ray.origin, inverse_direction, hit.distance)) {
      node = node->after_subtree;
      continue;
    }
    if (node->leaf != nullptr) {
      const float distance =
          std::visit([&ray](const auto& form) { return form.distance(ray); }, node->leaf->form);
      if (distance < hit.distance) {
        hit = {distance, node->leaf};
        if (any) return;
      }
    }
    ++node;
  }
}

}  // namespace workload
