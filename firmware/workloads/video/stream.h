// The coded video. A slice holds, for each macroblock, the change of the motion vector (not in an
// intra frame) and then for each block a count and that many pairs of run and level. All are
// exponential Golomb codes.
//
// The file is 32-bit words and bytes: a magic word, the Format, and each slice after its length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "firmware/workloads/video/block_coding.h"
#include "firmware/workloads/video/picture.h"

namespace workload {

inline constexpr const char* StreamPath = "video.bits";

struct Stream {
  using Slice = std::vector<std::uint8_t>;

  explicit Stream(const Format& shape)
      : format(shape), slices(static_cast<std::size_t>(shape.frames) * Slices) {}

  Slice& slice(int frame, int index) { return slices[(frame * Slices) + index]; }

  void save() const;
  // Nothing if there is no file. A damaged one ends the program.
  static std::optional<Stream> load();

  Format format;
  std::vector<Slice> slices;
};

class SliceWriter {
 public:
  void put_motion(Point motion);
  void put_levels(const Levels& levels);
  Stream::Slice finish();

 private:
  void put_unsigned(unsigned value);
  void put_signed(int value);

  Stream::Slice bytes_;
  std::uint64_t pending_ = 0;
  int pending_bits_ = 0;
  Point motion_{};
};

// Damage ends the program.
class SliceReader {
 public:
  explicit SliceReader(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  Point get_motion(const Format& format, Point corner);
  Levels get_levels();

 private:
  int get_bit();
  int get_unsigned();
  int get_signed();

  std::span<const std::uint8_t> bytes_;
  std::size_t bit_ = 0;
  Point motion_{};
};

}  // namespace workload
