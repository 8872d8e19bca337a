// A ray tracer. The threads build the scene together, and then take tiles of the image from a
// queue. Which thread renders a tile depends on timing; its pixels do not.
#include <array>
#include <cinttypes>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "firmware/workloads/output_file.h"
#include "firmware/workloads/raytrace/geometry.h"
#include "firmware/workloads/raytrace/scene.h"
#include "firmware/workloads/workload.h"

namespace workload {
namespace {

// Everything is square, and these are the lengths of the sides.
struct Setting {
  int tiles;
  int tile_pixels;
  int cells;  // Objects in a quadrant of the scene.
};
constexpr std::array<Setting, 3> Sizes = {{{7, 3, 2}, {10, 8, 4}, {24, 16, 8}}};

struct Pixel {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
};

std::uint8_t quantize(float intensity) {
  return static_cast<std::uint8_t>(std::fmin(intensity, 1.0F) * 255);
}

class Renderer {
 public:
  explicit Renderer(Setting setting)
      : setting_(setting),
        side_(setting.tiles * setting.tile_pixels),
        scene_(setting.cells),
        pixels_(std::make_unique_for_overwrite<Pixel[]>(pixel_count())) {}

  void work(int thread) {
    scene_.build_quadrant(thread);
    barrier_.wait();
    while (const std::optional<int> tile = take_tile()) render(*tile);
  }

  void print() const {
    std::uint64_t brightness = 0;
    std::uint64_t digest = 0;
    for (const auto [red, green, blue] : std::span(pixels_.get(), pixel_count())) {
      brightness += red + green + blue;
      digest = mix(digest, red << 16 | green << 8 | blue);
    }
    std::printf("raytrace: %d x %d pixels\n", side_, side_);
    std::printf("brightness: %" PRIu64 "\ndigest: %016" PRIx64 "\n", brightness, digest);
  }

  void save(const char* path) const {
    OutputFile file(path);
    file.print("P6\n%d %d\n255\n", side_, side_);
    file.write(std::span(pixels_.get(), pixel_count()));
  }

 private:
  [[nodiscard]] std::size_t pixel_count() const { return static_cast<std::size_t>(side_) * side_; }

  std::optional<int> take_tile() {
    const std::scoped_lock lock(queue_mutex_);
    if (next_tile_ == setting_.tiles * setting_.tiles) return std::nullopt;
    return next_tile_++;
  }

  void render(int tile) {
    const int top = tile / setting_.tiles * setting_.tile_pixels;
    const int left = tile % setting_.tiles * setting_.tile_pixels;
    const float scale = 1 / static_cast<float>(side_);
    const auto centre = [scale](int pixel) {
      return (static_cast<float>((2 * pixel) + 1) * scale) - 1;
    };
    for (int row = top; row < top + setting_.tile_pixels; ++row) {
      for (int column = left; column < left + setting_.tile_pixels; ++column) {
        const Vector colour = scene_.view(centre(column), -centre(row));
        pixels_[(row * side_) + column] = {quantize(colour.x), quantize(colour.y),
                                           quantize(colour.z)};
      }
    }
  }

  Setting setting_;
  int side_;
  Scene scene_;
  std::unique_ptr<Pixel[]> pixels_;
  Barrier barrier_;
  std::mutex queue_mutex_;
  int next_tile_ = 0;
};

}  // namespace
}  // namespace workload

int main(int argc, char** argv) {
  const std::span<char*> arguments(argv, argc);
  workload::Renderer renderer(workload::choose_size(arguments, workload::Sizes, 1,
                                                    "raytrace [small|medium|large [IMAGE.ppm]]"));
  workload::run_threads(renderer);
  renderer.print();
  if (arguments.size() > 2) renderer.save(arguments[2]);
}
