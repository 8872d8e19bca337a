#include "firmware/workloads/bodytrack/camera.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "firmware/workloads/bodytrack/body.h"
#include "firmware/workloads/vector.h"

namespace workload {
namespace {

constexpr float Distance = 4;
constexpr float FocalLength = 1.8F;  // In picture widths.
constexpr int Bright = 255;
constexpr int SamplesAlongLimb = 2;

}  // namespace

Camera::Camera(float bearing, int side)
    : backward_{std::cos(bearing), 0, std::sin(bearing)},
      side_(side),
      silhouette_(static_cast<std::size_t>(side) * side),
      edges_(silhouette_.size()),
      scratch_(silhouette_.size()) {}

inline Limb Camera::project(const Limb& limb) const {
  const auto side = static_cast<float>(side_);
  const auto scale = [&](Vector at) {
    return side * FocalLength / (Distance - dot(at, backward_));
  };
  const auto place = [&](Vector at) {
    const float across = (at.x * backward_.z) - (at.z * backward_.x);
    return Vector{(side / 2) + (across * scale(at)), (side / 2) - (at.y * scale(at)), 0};
  };
  return {place(limb.start), place(limb.end), limb.radius * scale(limb.start)};
}

inline int Camera::pixel(float coordinate) const {
  return static_cast<int>(std::fmin(std::fmax(coordinate, 0.0F), static_cast<float>(side_ - 1)));
}

// Fills the pixels within the radius of the limb's axis.
void Camera::draw(const Limb& limb) {
  const auto [start, end, radius] = limb;
  const Vector axis = end - start;
  const float inverse = 1 / (dot(axis, axis) + 1e-6F);
  const int left = pixel(std::fmin(start.x, end.x) - radius);
  const int right = pixel(std::fmax(start.x, end.x) + radius);
  const int bottom = pixel(std::fmax(start.y, end.y) + radius);
  for (int y = pixel(std::fmin(start.y, end.y) - radius); y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      const Vector offset =
          Vector{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F, 0} - start;
      const Vector gap = offset - axis * std::clamp(dot(offset, axis) * inverse, 0.0F, 1.0F);
      if (dot(gap, gap) <= radius * radius) silhouette_[(y * side_) + x] = Bright;
    }
  }
}

// Like the edge filter, it leaves out the first and the last row.
void Camera::blur(const Image& from, Image& to, int stride) const {
  std::uint8_t* out = to.data() + side_;
  const std::uint8_t* const end = from.data() + from.size() - side_;
  for (const std::uint8_t* in = from.data() + side_; in != end; ++in) {
    *out++ = (in[-stride] + 2 * in[0] + in[stride]) / 4;
  }
}

void Camera::film(const Body& body) {
  std::ranges::fill(silhouette_, 0);
  for (const Limb& limb : body) draw(project(limb));
  const int side = side_;
  std::uint8_t* out = edges_.data() + side;
  const std::uint8_t* const end = silhouette_.data() + silhouette_.size() - side;
  for (const std::uint8_t* in = silhouette_.data() + side; in != end; ++in) {
    *out++ = (in[-1] ^ in[1]) | (in[-side] ^ in[side]);
  }
  blur(edges_, scratch_, 1);
  blur(scratch_, edges_, side);
}

float Camera::misfit(const Body& body) const {
  int sum = 0;
  const auto sample = [&](const Image& image, Vector at) {
    const int shortfall = Bright - image[(pixel(at.y) * side_) + pixel(at.x)];
    sum += shortfall * shortfall;
  };
  for (const Limb& limb : body) {
    const auto [start, end, radius] = project(limb);
    const Vector axis = end - start;
    const Vector outward =
        Vector{-axis.y, axis.x, 0} * (radius / std::sqrt(dot(axis, axis) + 1e-6F));
    for (int i = 1; i <= SamplesAlongLimb; ++i) {
      const Vector centre = start + axis * ((static_cast<float>(i) - 0.2F) / SamplesAlongLimb);
      sample(silhouette_, centre);
      sample(edges_, centre + outward);
      sample(edges_, centre - outward);
    }
  }
  return static_cast<float>(sum) / (Limbs * SamplesAlongLimb * 3 * Bright * Bright);
}

}  // namespace workload
