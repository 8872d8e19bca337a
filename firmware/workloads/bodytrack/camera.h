// A camera that looks at the middle of the floor, and what it makes of its latest picture.
#pragma once

#include <cstdint>
#include <vector>

#include "firmware/workloads/bodytrack/body.h"
#include "firmware/workloads/vector.h"

namespace workload {

class Camera {
 public:
  // Its pictures are squares of `side` pixels.
  Camera(float bearing, int side);

  // Takes the body's silhouette, and finds and blurs its edges.
  void film(const Body& body);

  // From 0 to 1: how badly the body's limbs fit into the silhouette, and their sides to the edges.
  [[nodiscard]] float misfit(const Body& body) const;

 private:
  using Image = std::vector<std::uint8_t>;

  // In pixels, with z zero.
  [[nodiscard]] Limb project(const Limb& limb) const;
  [[nodiscard]] int pixel(float coordinate) const;
  void draw(const Limb& limb);
  void blur(const Image& from, Image& to, int stride) const;

  Vector backward_;
  int side_;
  Image silhouette_;
  Image edges_;
  Image scratch_;
};

}  // namespace workload
