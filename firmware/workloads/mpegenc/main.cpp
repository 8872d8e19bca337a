// A video encoder. Each thread codes one slice of every frame, and searches for motion in the
// previous frame, which all of them reconstructed.
#include <array>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "firmware/workloads/video/block_coding.h"
#include "firmware/workloads/video/footage.h"
#include "firmware/workloads/video/picture.h"
#include "firmware/workloads/video/stream.h"
#include "firmware/workloads/workload.h"

namespace workload {
namespace {

static_assert(Slices == Threads);
constexpr std::array<Format, 3> Sizes = {{{4, 2, 2}, {8, 6, 5}, {22, 18, 16}}};

class Encoder {
 public:
  explicit Encoder(const Format& format) : stream_(format), source_(format), pictures_(format) {}

  void work(int slice) {
    for (int frame = 0; frame < stream_.format.frames; ++frame) {
      encode(frame, slice);
      barrier_.wait();
      if (frame % Threads == slice) digest_ = mix(digest_, pictures_.at(frame).bytes());
    }
  }

  void finish() const {
    stream_.save();
    std::size_t bytes = 0;
    for (const Stream::Slice& slice : stream_.slices) bytes += slice.size();
    const Format& format = stream_.format;
    std::printf("mpegenc: %d frames of %d x %d\n", format.frames, format.width(), format.height());
    std::printf("coded bytes: %zu\ndigest: %016" PRIx64 "\n", bytes, digest_);
  }

 private:
  void encode(int frame, int slice) {
    const Picture* reference = pictures_.reference(frame);
    SliceWriter writer;
    Point motion{};
    stream_.format.for_macroblocks(slice, [&](Point corner) {
      capture(frame, corner);
      if (reference != nullptr) {
        motion = search(*reference, corner, motion);
        writer.put_motion(motion);
      }
      for (int block = 0; block < Blocks; ++block) {
        const Block prediction = predict(reference, corner, block, motion);
        const Levels levels = quantise(source_.window(corner, block), prediction);
        writer.put_levels(levels);
        reconstruct(pictures_.at(frame).window(corner, block), prediction, levels);
      }
    });
    stream_.slice(frame, slice) = writer.finish();
  }

  void capture(int frame, Point corner) {
    const Format format = stream_.format;
    for (int block = 0; block < Blocks; ++block) {
      const Window window = source_.window(corner, block);
      for (int row = 0; row < BlockSide; ++row) {
        for (int column = 0; column < BlockSide; ++column) {
          window[row][column] = footage(format, frame, corner, block, row, column);
        }
      }
    }
  }

  // The sum of absolute differences in luma. It stops counting once it has reached `enough`.
  [[nodiscard]] int mismatch(const Picture& reference, Point corner, Point motion,
                             int enough) const {
    int sum = 0;
    for (int block = 0; block < LumaBlocks && sum < enough; ++block) {
      const Block prediction = predict(&reference, corner, block, motion);
      const Window window = source_.window(corner, block);
      for (int row = 0; row < BlockSide; ++row) {
#pragma GCC unroll 8
        for (int column = 0; column < BlockSide; ++column) {
          sum += std::abs(window[row][column] - prediction[(row * BlockSide) + column]);
        }
      }
    }
    return sum;
  }

  // Walks downhill from the neighbour's vector, by whole samples and then by halves.
  [[nodiscard]] Point search(const Picture& reference, Point corner, Point neighbour) const {
    Point best = stream_.format.allows(corner, neighbour) ? neighbour : Point{};
    int least = mismatch(reference, corner, best, INT32_MAX);
    for (const int step : {2, 1}) {
      for (bool improved = true; improved;) {
        improved = false;
        for (const auto [x, y] : {Point{step, 0}, {-step, 0}, {0, step}, {0, -step}}) {
          const Point candidate{best.x + x, best.y + y};
          if (!stream_.format.allows(corner, candidate)) continue;
          const int sum = mismatch(reference, corner, candidate, least);
          if (sum >= least) continue;
          least = sum;
          best = candidate;
          improved = step > 1;
        }
      }
    }
    return best;
  }

  Stream stream_;
  Picture source_;
  PicturePair pictures_;
  std::uint64_t digest_ = 0;  // Of the frames as a decoder will see them.
  Barrier barrier_;
};

}  // namespace
}  // namespace workload

int main(int argc, char** argv) {
  const std::span<char*> arguments(argv, argc);
  workload::Encoder encoder(
      workload::choose_size(arguments, workload::Sizes, 0, "mpegenc [small|medium|large]"));
  workload::run_threads(encoder);
  encoder.finish();
}
