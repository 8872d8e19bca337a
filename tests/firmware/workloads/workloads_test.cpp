#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "firmware/workloads/raytrace/hierarchy.h"
#include "firmware/workloads/video/footage.h"
#include "firmware/workloads/workload.h"
#include "tests/firmware/guest_run.h"

namespace tests {
namespace {

sim::Program bundled(const std::string& name, std::vector<std::string> arguments = {}) {
  sim::Program program;
  program.name = name;
  program.executable = sim::read_host_file(BUILD_DIR "/programs/" + name + ".elf");
  program.arguments = std::move(arguments);
  return program;
}

// What follows "LABEL: " in the output.
std::string field(const sim::GuestResult& result, const std::string& label) {
  const std::string& output = result.standard_output;
  return output.substr(output.find(label + ": ")).substr(label.size() + 2);
}

class Workload : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Bundled, Workload,
                         testing::Values("bodytrack", "facerec", "lu", "mpegdec", "mpegenc",
                                         "raytrace"));

TEST_P(Workload, GivesWhatQemuGives) {
  for (const char* size : {"small", "medium"}) {
    const sim::Program program = bundled(GetParam(), {size});
    const sim::GuestResult reference = run_on_qemu(program);
    EXPECT_EQ(reference.exit_status, 0) << size;
    const sim::GuestResult result = run_on_iss(program);
    EXPECT_EQ(result.standard_output, reference.standard_output) << size;
    EXPECT_TRUE(result.written_files == reference.written_files) << size;
  }
}

TEST_P(Workload, GivesOneOutputInEveryInterleaving) {
  const std::string expected = run_on_iss(bundled(GetParam(), {"small"})).standard_output;
  for (const std::uint64_t turn : {1, 17, 300, 50'000}) {
    EXPECT_EQ(run_on_iss(bundled(GetParam()), {.turn_cycles = turn}).standard_output, expected);
  }
}

TEST_P(Workload, NamesItsSizesWhenGivenAnother) {
  const sim::GuestResult result = run_on_iss(bundled(GetParam(), {"huge"}));
  EXPECT_EQ(result.exit_status, 2);
  EXPECT_NE(result.standard_error.find("small|medium|large"), std::string::npos);
}

TEST(Lu, FactorsMultiplyBackToTheInput) {
  for (const char* size : {"small", "medium"}) {
    const sim::GuestResult result = run_on_iss(bundled("lu", {size}));
    EXPECT_NEAR(std::stod(field(result, "sum of L*U")), std::stod(field(result, "sum of A")), 1e-7);
  }
}

TEST(Facerec, RecognisesNearlyEveryone) {
  const sim::GuestResult result = run_on_iss(bundled("facerec", {"medium"}));
  EXPECT_GE(std::stod(field(result, "recognised")), 0.9 * std::stod(field(result, "facerec")));
}

// By then the body has walked 270 mm.
TEST(Bodytrack, FollowsTheBody) {
  EXPECT_LT(std::stoi(field(run_on_iss(bundled("bodytrack", {"medium"})), "frame 4")), 100);
}

sim::GuestResult decode(const std::string& stream) {
  sim::Program decoder = bundled("mpegdec");
  decoder.input_files["video.bits"] = stream;
  return run_on_iss(decoder);
}

TEST(Video, DecoderShowsWhatTheEncoderSaw) {
  using namespace workload;
  constexpr Format Medium{8, 6, 5};
  const sim::GuestResult encoded = run_on_iss(bundled("mpegenc", {"medium"}));
  const std::string& stream = encoded.written_files.at("video.bits");
  const sim::GuestResult decoded = decode(stream);
  EXPECT_EQ(field(decoded, "digest"), field(encoded, "digest"));

  const std::string& video = decoded.written_files.at("video.y4m");
  EXPECT_LT(stream.size(), video.size() / 10);
  const int samples = Medium.width() * Medium.height();
  const std::string last_frame = video.substr(video.size() - (samples * 3 / 2));
  double squares = 0;
  for (int i = 0; i < samples; ++i) {
    const Point at{i % Medium.width(), i / Medium.width()};
    const int seen = footage(Medium, Medium.frames - 1, at, 0, 0, 0);
    squares += std::pow(static_cast<std::uint8_t>(last_frame[i]) - seen, 2);
  }
  EXPECT_GT(10 * std::log10(255 * 255 * samples / squares), 35);
}

TEST(Video, DecoderSurvivesDamageAndRefusesATruncatedStream) {
  const std::string stream = run_on_iss(bundled("mpegenc")).written_files.at("video.bits");
  EXPECT_EQ(decode(stream.substr(0, stream.size() - 1)).exit_status, 1);
  for (std::size_t i = 0; i < stream.size(); i += 7) {
    std::string damaged = stream;
    damaged[i] = static_cast<char>(damaged[i] ^ (1 << i % 8));
    EXPECT_LE(decode(damaged).exit_status, 1) << "byte " << i;
  }
}

TEST(Raytrace, DigestCoversTheWholeImage) {
  const sim::GuestResult result = run_on_iss(bundled("raytrace", {"small", "image.ppm"}));
  const std::string& file = result.written_files.at("image.ppm");
  const std::string pixels = file.substr(file.find("\n255\n") + 5);
  const std::size_t side = std::stoul(field(result, "raytrace"));
  ASSERT_EQ(pixels.size(), 3 * side * side);
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(pixels[i]); };
  std::uint64_t digest = 0;
  for (std::size_t i = 0; i < pixels.size(); i += 3) {
    digest = workload::mix(digest, byte(i) << 16 | byte(i + 1) << 8 | byte(i + 2));
  }
  EXPECT_EQ(std::stoull(field(result, "digest"), nullptr, 16), digest);
}

TEST(Raytrace, HierarchyFindsTheNearestOfAllShapes) {
  using namespace workload;
  constexpr int Pairs = 100;
  Random source(1);
  const auto coordinate = [&] { return static_cast<float>(source.next() - 0.5); };
  const auto point = [&](float scale) {
    return Vector{coordinate(), coordinate(), coordinate()} * scale;
  };
  std::vector<std::pair<Sphere, Triangle>> shapes(Pairs);
  Hierarchy hierarchy;
  hierarchy.reserve(2 * shapes.size());
  for (auto& [sphere, triangle] : shapes) {
    hierarchy.add(sphere = {point(10), 0.5F}, {});
    hierarchy.add(triangle = {point(10), point(4), point(4)}, {});
  }
  hierarchy.build();

  int hits = 0;
  for (int i = 0; i < 2000; ++i) {
    const Ray ray{point(10), unit(point(1))};
    float nearest = Far;
    for (const auto& [sphere, triangle] : shapes) {
      nearest = std::min({nearest, sphere.distance(ray), triangle.distance(ray)});
    }
    const auto [x, y, z] = ray.direction;
    Hit hit;
    hierarchy.intersect(ray, {1 / x, 1 / y, 1 / z}, false, hit);
    ASSERT_FLOAT_EQ(hit.distance, nearest);
    hits += hit.shape != nullptr ? 1 : 0;
  }
  EXPECT_GT(hits, 500);
}

}  // namespace
}  // namespace tests
