// A video decoder. Each thread decodes one slice of every frame, predicting from the previous
// frame, which all of them wrote. They take turns at writing finished frames to the output.
#include <array>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <utility>

#include "firmware/workloads/output_file.h"
#include "firmware/workloads/video/block_coding.h"
#include "firmware/workloads/video/footage.h"
#include "firmware/workloads/video/picture.h"
#include "firmware/workloads/video/stream.h"
#include "firmware/workloads/workload.h"

namespace workload {
namespace {

static_assert(Slices == Threads);
constexpr std::array<Format, 3> Sizes = {{{4, 3, 4}, {11, 8, 12}, {22, 18, 64}}};

// Up to `most` small terms of low frequency, the first at `mean` if that is given.
Levels random_levels(Random& random, int most, std::optional<int> mean) {
  Levels levels;
  if (mean) levels.terms[levels.count++] = {0, *mean};
  int position = levels.count;
  for (int left = random.below(most + 1); left > 0; --left) {
    position += random.below(3);
    levels.terms[levels.count++] = {position++, random.below(2) == 0 ? 1 : -1};
  }
  return levels;
}

// Draws the syntax directly: running the encoder would take several times as long as decoding.
Stream::Slice invent_slice(const Format& format, int frame, int slice) {
  Random random((frame * Slices) + slice);
  SliceWriter writer;
  format.for_macroblocks(slice, [&](Point corner) {
    if (Format::is_intra(frame)) {
      for (int block = 0; block < Blocks; ++block) {
        const int mean = footage(format, frame, corner, block, BlockSide / 2, BlockSide / 2) - 128;
        writer.put_levels(random_levels(random, 8, mean));
      }
      return;
    }
    const Point motion{Pan.x + random.below(3) - 1, Pan.y + random.below(3) - 1};
    writer.put_motion(format.allows(corner, motion) ? motion : Point{});
    for (int block = 0; block < Blocks; ++block) writer.put_levels(random_levels(random, 2, {}));
  });
  return writer.finish();
}

class Decoder {
 public:
  Decoder(Stream stream, bool is_blank)
      : stream_(std::move(stream)), is_blank_(is_blank), pictures_(stream_.format) {
    output_.print("YUV4MPEG2 W%d H%d F25:1 Ip A1:1 C420jpeg\n", stream_.format.width(),
                  stream_.format.height());
  }

  void work(int slice) {
    const Format& format = stream_.format;
    if (is_blank_) {
      const int other = (slice + 1) % Slices;  // Input comes from another core's cache.
      for (int frame = 0; frame < format.frames; ++frame) {
        stream_.slice(frame, other) = invent_slice(format, frame, other);
      }
      barrier_.wait();
    }
    for (int frame = 0; frame < format.frames; ++frame) {
      decode(frame, slice);
      barrier_.wait();
      if (frame % Threads == slice) show(pictures_.at(frame));
    }
  }

  void print() const {
    const Format& format = stream_.format;
    std::printf("mpegdec: %d frames of %d x %d\n", format.frames, format.width(), format.height());
    std::printf("digest: %016" PRIx64 "\n", digest_);
  }

 private:
  void decode(int frame, int slice) {
    const Picture* reference = pictures_.reference(frame);
    SliceReader reader(stream_.slice(frame, slice));
    stream_.format.for_macroblocks(slice, [&](Point corner) {
      const Point motion =
          reference != nullptr ? reader.get_motion(stream_.format, corner) : Point{};
      for (int block = 0; block < Blocks; ++block) {
        reconstruct(pictures_.at(frame).window(corner, block),
                    predict(reference, corner, block, motion), reader.get_levels());
      }
    });
  }

  void show(const Picture& picture) {
    output_.print("FRAME\n");
    output_.write(picture.bytes());
    digest_ = mix(digest_, picture.bytes());
  }

  Stream stream_;
  bool is_blank_;  // The slices are yet to be made.
  PicturePair pictures_;
  OutputFile output_{"video.y4m"};
  std::uint64_t digest_ = 0;
  Barrier barrier_;
};

}  // namespace
}  // namespace workload

int main(int argc, char** argv) {
  using workload::Stream;
  const std::span<char*> arguments(argv, argc);
  const workload::Format format =
      workload::choose_size(arguments, workload::Sizes, 0, "mpegdec [small|medium|large]");
  std::optional<Stream> given = arguments.size() < 2 ? Stream::load() : std::nullopt;
  workload::Decoder decoder(given ? std::move(*given) : Stream(format), !given);
  workload::run_threads(decoder);
  decoder.print();
}
