// Synthetic photographs of faces.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "firmware/workloads/facerec/matrix.h"
#include "firmware/workloads/workload.h"

namespace workload {

// A smooth bump. Places and sizes are shares of the photograph's width and height.
struct Feature {
  double x;
  double y;
  double half_width;
  double half_height;
  double brightness;
};

inline void draw(Row photograph, int width, const Feature& feature) {
  const int height = static_cast<int>(photograph.size()) / width;
  const auto pixel = [](double share, int pixels) {
    return std::clamp(static_cast<int>(std::lround(share * pixels)), 0, pixels);
  };
  const auto bump = [](double distance) { return 1 - (distance * distance); };
  const int left = pixel(feature.x - feature.half_width, width);
  const int right = pixel(feature.x + feature.half_width, width);
  const int bottom = pixel(feature.y + feature.half_height, height);
  const double step = 1 / (width * feature.half_width);
  for (int y = pixel(feature.y - feature.half_height, height); y < bottom; ++y) {
    const double peak =
        feature.brightness * bump(((y + 0.5) / height - feature.y) / feature.half_height);
    double across = (left + 0.5 - feature.x * width) * step;
    for (int x = left; x < right; ++x, across += step) {
      photograph[(y * width) + x] += peak * bump(across);
    }
  }
}

// The person decides the features. The `shot` shifts them a little, and adds its own noise.
inline void take_portrait(Row photograph, int width, std::size_t person, std::size_t shot) {
  constexpr std::array<Feature, 6> Average = {{{0.5, 0.5, 0.42, 0.46, 0.7},     // Head.
                                               {0.5, 0.12, 0.35, 0.12, -0.3},   // Hair.
                                               {0.33, 0.38, 0.12, 0.08, -0.5},  // Eyes.
                                               {0.67, 0.38, 0.12, 0.08, -0.5},
                                               {0.5, 0.55, 0.08, 0.13, 0.25},   // Nose.
                                               {0.5, 0.76, 0.2, 0.07, -0.4}}};  // Mouth.
  Random genes(person);
  Random chance(mix(shot, 1 << 20));
  for (double& pixel : photograph) pixel = 0.05 * chance.next();
  const auto variation = [&] { return genes.offset() + (0.15 * chance.offset()); };
  for (Feature feature : Average) {
    feature.x += 0.05 * variation();
    feature.y += 0.05 * variation();
    feature.half_width *= 1 + 0.25 * variation();
    feature.half_height *= 1 + 0.25 * variation();
    feature.brightness *= 1 + 0.3 * variation();
    draw(photograph, width, feature);
  }
}

}  // namespace workload
