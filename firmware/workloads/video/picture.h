// Pictures in YCbCr 4:2:0, and their division into slices, macroblocks and blocks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace workload {

inline constexpr int BlockSide = 8;
inline constexpr int BlockSamples = BlockSide * BlockSide;
inline constexpr int MacroblockSide = 16;
inline constexpr int LumaBlocks = 4;  // Of a macroblock. One of each chroma plane follows them.
inline constexpr int Blocks = 6;
inline constexpr int Slices = 4;  // Of a picture. They can be coded independently.

using Block = std::array<int, BlockSamples>;

// A macroblock's corner in luma samples, or a motion vector in half samples.
struct Point {
  int x;
  int y;
  bool operator==(const Point&) const = default;
};

struct Format {
  int columns;  // Of macroblocks.
  int rows;
  int frames;

  [[nodiscard]] int width() const { return columns * MacroblockSide; }
  [[nodiscard]] int height() const { return rows * MacroblockSide; }

  // The first of every twelve frames stands alone. The others are predicted from the one before.
  static bool is_intra(int frame) { return frame % 12 == 0; }

  // Whether `motion` keeps the macroblock inside the picture.
  [[nodiscard]] bool allows(Point corner, Point motion) const {
    const int x = (2 * corner.x) + motion.x;
    const int y = (2 * corner.y) + motion.y;
    return x >= 0 && y >= 0 && x <= 2 * (width() - MacroblockSide) &&
           y <= 2 * (height() - MacroblockSide);
  }

  template <class Visit>
  void for_macroblocks(int slice, Visit visit) const {
    const int count = columns * rows;
    for (int i = count * slice / Slices; i < count * (slice + 1) / Slices; ++i) {
      visit(Point{i % columns * MacroblockSide, i / columns * MacroblockSide});
    }
  }
};

// Where a block lies in a picture.
struct Window {
  std::uint8_t* samples;
  std::ptrdiff_t stride;

  std::uint8_t* operator[](int row) const { return samples + (row * stride); }
};

class Picture {
 public:
  explicit Picture(const Format& format)
      : width_(format.width()),
        luma_samples_(width_ * format.height()),
        samples_(std::make_unique_for_overwrite<std::uint8_t[]>(luma_samples_ * 3 / 2)) {}

  [[nodiscard]] std::span<const std::uint8_t> bytes() const {
    return {samples_.get(), static_cast<std::size_t>(luma_samples_ * 3 / 2)};
  }

  [[nodiscard]] Window window(Point corner, int block) const {
    if (block < LumaBlocks) {
      const int x = corner.x + (block % 2 * BlockSide);
      const int y = corner.y + (block / 2 * BlockSide);
      return {&samples_[(y * width_) + x], width_};
    }
    const std::ptrdiff_t plane = luma_samples_ / 4 * block;
    return {&samples_[plane + (corner.y / 2 * (width_ / 2)) + (corner.x / 2)], width_ / 2};
  }

 private:
  std::ptrdiff_t width_;
  std::ptrdiff_t luma_samples_;
  std::unique_ptr<std::uint8_t[]> samples_;
};

// The picture being coded and the one before it, which swap places with each frame.
class PicturePair {
 public:
  explicit PicturePair(const Format& format) : pictures_{Picture(format), Picture(format)} {}

  [[nodiscard]] const Picture& at(int frame) const { return pictures_[frame % 2]; }
  // Null for an intra frame.
  [[nodiscard]] const Picture* reference(int frame) const {
    return Format::is_intra(frame) ? nullptr : &at(frame - 1);
  }

 private:
  std::array<Picture, 2> pictures_;
};

}  // namespace workload
