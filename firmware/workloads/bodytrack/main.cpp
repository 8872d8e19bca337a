// Tracks a walking body through four cameras with an annealed particle filter. Each thread
// processes one camera's picture. Then, layer by layer, all take particles from a queue and weigh
// them against every camera, and the first thread resamples them.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cinttypes>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <numbers>
#include <span>
#include <vector>

#include "firmware/workloads/bodytrack/body.h"
#include "firmware/workloads/bodytrack/camera.h"
#include "firmware/workloads/vector.h"
#include "firmware/workloads/workload.h"

namespace workload {
namespace {

struct Setting {
  int frames;
  int layers;
  std::size_t particles;
  int picture_side;
};
constexpr std::array<Setting, 3> Sizes = {{{2, 2, 20, 32}, {4, 4, 128, 64}, {4, 5, 3000, 160}}};

// From one layer to the next, particles stray less and misfit counts for more.
constexpr float FirstSwingSpread = 0.15F;
constexpr float FirstPlaceSpread = 0.09F;
constexpr float FirstSharpness = 10;
constexpr float Cooling = 0.65F;

class Tracker {
 public:
  explicit Tracker(const Setting& setting)
      : setting_(setting),
        particles_(setting.particles),
        parents_(setting.particles, walking_pose(0)) {
    cameras_.reserve(Threads);
    for (int i = 0; i < Threads; ++i) {
      cameras_.emplace_back(static_cast<float>(i) * std::numbers::pi_v<float> / Threads,
                            setting.picture_side);
    }
  }

  void work(int thread) {
    for (int frame = 1; frame <= setting_.frames; ++frame) {
      cameras_[thread].film(body_in(walking_pose(frame)));
      barrier_.wait();
      float temperature = 1;
      for (int layer = 0; layer < setting_.layers; ++layer, temperature *= Cooling) {
        for (std::size_t i = next_++; i < particles_.size(); i = next_++) {
          particles_[i] = try_pose(parents_[i], temperature, mix(mix(i, frame), layer));
        }
        barrier_.wait();
        if (thread == 0) {
          const Pose estimate = resample(temperature);
          if (layer + 1 == setting_.layers) report(frame, estimate);
          next_ = 0;
        }
        barrier_.wait();
      }
    }
  }

  void print() const { std::printf("digest: %016" PRIx64 "\n", digest_); }

 private:
  struct Particle {
    Pose pose;
    float misfit;
    float weight;
  };

  // The seed belongs to the particle, so it does not matter which thread takes it.
  [[nodiscard]] Particle try_pose(Pose pose, float temperature, std::uint64_t seed) const {
    Random random(seed);
    for (std::size_t i = 0; i < Coordinates; ++i) {
      pose[i] += random.offset() * temperature * (i < Limbs ? FirstSwingSpread : FirstPlaceSpread);
    }
    const Body body = body_in(pose);
    float misfit = 0;
    for (const Camera& camera : cameras_) misfit += camera.misfit(body);
    return {pose, misfit, 0};
  }

  // Chooses parents in proportion to their weights, and returns the weighted mean pose.
  Pose resample(float temperature) {
    const float least = std::ranges::min_element(particles_, {}, &Particle::misfit)->misfit;
    float total = 0;
    for (Particle& particle : particles_) {
      particle.weight = std::exp((least - particle.misfit) * FirstSharpness / temperature);
      total += particle.weight;
      digest_ = mix(digest_, std::bit_cast<std::uint32_t>(particle.misfit));
    }
    Pose mean{};
    float places = 0.5F;
    std::size_t filled = 0;
    for (const Particle& particle : particles_) {
      const float share = particle.weight / total;
      for (std::size_t i = 0; i < Coordinates; ++i) mean[i] += share * particle.pose[i];
      places += share * static_cast<float>(parents_.size());
      const std::size_t end = std::min(static_cast<std::size_t>(places), parents_.size());
      while (filled < end) parents_[filled++] = particle.pose;
    }
    return mean;
  }

  void report(int frame, const Pose& estimate) {
    for (const float value : estimate) digest_ = mix(digest_, std::bit_cast<std::uint32_t>(value));
    const Body found = body_in(estimate);
    const Body truth = body_in(walking_pose(frame));
    float error = 0;
    for (std::size_t i = 0; i < Limbs; ++i) {
      const Vector gap = found[i].end - truth[i].end;
      error += std::sqrt(dot(gap, gap)) / Limbs;
    }
    const auto millimetres = [](float metres) { return static_cast<int>(metres * 1000); };
    std::printf("frame %d: %d mm from the truth, at x %d z %d\n", frame, millimetres(error),
                millimetres(estimate[PoseX]), millimetres(estimate[PoseZ]));
  }

  Setting setting_;
  std::vector<Camera> cameras_;
  std::vector<Particle> particles_;
  std::vector<Pose> parents_;
  std::atomic<std::size_t> next_ = 0;
  std::uint64_t digest_ = 0;
  Barrier barrier_;
};

}  // namespace
}  // namespace workload

int main(int argc, char** argv) {
  const std::span<char*> arguments(argv, argc);
  workload::Tracker tracker(
      workload::choose_size(arguments, workload::Sizes, 0, "bodytrack [small|medium|large]"));
  workload::run_threads(tracker);
  tracker.print();
}
