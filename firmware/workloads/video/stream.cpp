#include "firmware/workloads/video/stream.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <utility>

#include "firmware/workloads/output_file.h"
#include "firmware/workloads/workload.h"

namespace workload {
namespace {

constexpr int Magic = 0x3176'736d;
constexpr int MostMacroblocksAcross = 128;
constexpr int MostFrames = 1024;
constexpr int LongestSlice = 1 << 24;
constexpr int LongestPrefix = 15;

void require(bool sound) {
  if (!sound) fail(StreamPath, "the stream is damaged; make it again with mpegenc");
}

}  // namespace

void Stream::save() const {
  OutputFile file(StreamPath);
  const std::array header = {Magic, format.columns, format.rows, format.frames};
  file.write(std::span<const int>(header));
  for (const Slice& bytes : slices) {
    const int length = static_cast<int>(bytes.size());
    file.write(std::span(&length, 1));
    file.write(std::span(bytes));
  }
}

std::optional<Stream> Stream::load() {
  std::FILE* file = std::fopen(StreamPath, "rb");
  if (file == nullptr) return std::nullopt;
  const auto word = [file](int least, int most) {
    int value = 0;
    require(std::fread(&value, sizeof value, 1, file) == 1 && value >= least && value <= most);
    return value;
  };
  word(Magic, Magic);
  Stream stream(
      {word(1, MostMacroblocksAcross), word(1, MostMacroblocksAcross), word(1, MostFrames)});
  for (Slice& bytes : stream.slices) {
    bytes.resize(word(0, LongestSlice));
    require(std::fread(bytes.data(), 1, bytes.size(), file) == bytes.size());
  }
  std::fclose(file);
  return stream;
}

void SliceWriter::put_motion(Point motion) {
  put_signed(motion.x - motion_.x);
  put_signed(motion.y - motion_.y);
  motion_ = motion;
}

void SliceWriter::put_levels(const Levels& levels) {
  put_unsigned(levels.count);
  int next = 0;
  for (const auto [position, level] : std::span(levels.terms).first(levels.count)) {
    put_unsigned(position - next);
    put_signed(level);
    next = position + 1;
  }
}

Stream::Slice SliceWriter::finish() {
  if (pending_bits_ > 0) bytes_.push_back(pending_ << (8 - pending_bits_));
  return std::move(bytes_);
}

// value + 1 in binary, after a zero for each of its digits but the first.
void SliceWriter::put_unsigned(unsigned value) {
  const int length = (2 * static_cast<int>(std::bit_width(value + 1))) - 1;
  pending_ = pending_ << length | (value + 1);
  for (pending_bits_ += length; pending_bits_ >= 8; pending_bits_ -= 8) {
    bytes_.push_back(pending_ >> (pending_bits_ - 8));
  }
}

void SliceWriter::put_signed(int value) { put_unsigned(value > 0 ? (2 * value) - 1 : -2 * value); }

Point SliceReader::get_motion(const Format& format, Point corner) {
  motion_.x += get_signed();
  motion_.y += get_signed();
  require(format.allows(corner, motion_));
  return motion_;
}

Levels SliceReader::get_levels() {
  Levels levels;
  levels.count = get_unsigned();
  int next = 0;
  for (int i = 0; i < levels.count; ++i) {
    const int position = next + get_unsigned();
    require(position < BlockSamples);
    levels.terms[i] = {position, get_signed()};
    next = position + 1;
  }
  return levels;
}

inline int SliceReader::get_bit() {
  require(bit_ / 8 < bytes_.size());
  const int bit = bytes_[bit_ / 8] >> (7 - bit_ % 8) & 1;
  ++bit_;
  return bit;
}

int SliceReader::get_unsigned() {
  int zeros = 0;
  while (get_bit() == 0) require(++zeros <= LongestPrefix);
  int value = 1;
  for (; zeros > 0; --zeros) value = value << 1 | get_bit();
  return value - 1;
}

int SliceReader::get_signed() {
  const int code = get_unsigned();
  return code % 2 != 0 ? (code + 1) / 2 : -code / 2;
}

}  // namespace workload
