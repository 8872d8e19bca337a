// A bounding volume hierarchy, which takes a ray to the few shapes that it may hit.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "firmware/workloads/raytrace/geometry.h"
#include "firmware/workloads/raytrace/shape.h"

namespace workload {

struct Hit {
  float distance = Far;
  const Shape* shape = nullptr;
};

class Hierarchy {
 public:
  // Takes all its memory here, so that threads can fill and build it without allocating.
  void reserve(std::size_t shapes);

  template <class Form>
  void add(const Form& form, const Material& material) {
    shapes_.push_back({form, material, form.bounds()});
  }

  // After the last add.
  void build();

  // Replaces `hit` by any nearer one. With `any`, the first will do.
  void intersect(const Ray& ray, Vector inverse_direction, bool any, Hit& hit) const;

 private:
  // In depth-first order, so that traversal needs no stack.
  struct Node {
    Box bounds;
    const Shape* leaf;
    const Node* after_subtree;
  };

  void build(std::span<const Shape*> shapes);

  std::vector<Shape> shapes_;
  std::vector<const Shape*> order_;
  std::vector<Node> nodes_;
};

}  // namespace workload
