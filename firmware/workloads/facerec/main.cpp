// Face recognition by eigenfaces. It finds the principal components of a gallery with one
// photograph of each person, projects a second photograph of each onto them, and names the nearest.
// Threads divide each phase's results among them, and read all that the phase before produced.
#include <algorithm>
#include <array>
#include <bit>
#include <cinttypes>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <span>
#include <vector>

#include "firmware/workloads/facerec/matrix.h"
#include "firmware/workloads/facerec/portrait.h"
#include "firmware/workloads/workload.h"

namespace workload {
namespace {

struct Setting {
  std::size_t people;
  std::size_t components;
  int width;
  int height;
  int iterations;

  [[nodiscard]] std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
};
constexpr std::array<Setting, 3> Sizes = {
    {{12, 8, 16, 18, 3}, {40, 16, 28, 32, 6}, {100, 32, 68, 80, 10}}};

class Recogniser {
 public:
  explicit Recogniser(const Setting& setting) : setting_(setting) {}

  void work(int thread) {
    // Deals out the numbers below `count`, and then waits for the other threads.
    const auto phase = [&](std::size_t count, void (Recogniser::*step)(std::size_t)) {
      for (std::size_t i = thread; i < count; i += Threads) (this->*step)(i);
      barrier_.wait();
    };
    phase(2 * people_, &Recogniser::photograph);
    phase(Threads, &Recogniser::subtract_mean_face);
    phase(people_, &Recogniser::correlate);
    for (int iteration = 0; iteration < setting_.iterations; ++iteration) {
      phase(setting_.components, &Recogniser::stretch_component);
      phase(1, &Recogniser::orthonormalize_components);
    }
    phase(setting_.components, &Recogniser::make_eigenface);
    phase(2 * people_, &Recogniser::project);
    phase(people_, &Recogniser::identify);
  }

  void print() const {
    std::size_t recognised = 0;
    double distance = 0;
    std::uint64_t digest = 0;
    for (std::size_t person = 0; person < people_; ++person) {
      const Match& match = matches_[person];
      recognised += match.person == person ? 1 : 0;
      distance += match.distance;
      digest = mix(mix(digest, match.person), match.digest);
    }
    std::printf("facerec: %zu people in %d x %d pixels\n", people_, setting_.width,
                setting_.height);
    std::printf("recognised: %zu\nsum of distances: %.9f\n", recognised, distance);
    std::printf("digest: %016" PRIx64 "\n", digest);
  }

 private:
  struct Match {
    std::size_t person;
    double distance;
    std::uint64_t digest;  // Of the distances to everyone.
  };

  void photograph(std::size_t shot) {
    take_portrait(photographs_[shot], setting_.width, shot % people_, shot);
  }

  void subtract_mean_face(std::size_t part) {
    const std::size_t pixels = setting_.pixels();
    for (std::size_t i = pixels * part / Threads; i < pixels * (part + 1) / Threads; ++i) {
      double mean = 0;
      for (std::size_t shot = 0; shot < people_; ++shot) mean += photographs_[shot][i];
      mean /= static_cast<double>(people_);
      for (std::size_t shot = 0; shot < 2 * people_; ++shot) photographs_[shot][i] -= mean;
    }
  }

  // The gallery's Gram matrix is much smaller than its covariance, and gives the same components.
  // It is symmetric, so each row computes the half that follows its diagonal, wrapping around.
  void correlate(std::size_t row) {
    for (std::size_t ahead = 0; ahead <= people_ / 2; ++ahead) {
      const std::size_t column = (row + ahead) % people_;
      if (2 * ahead == people_ && column < row) break;
      gram_[row][column] = gram_[column][row] = dot(photographs_[row], photographs_[column]);
    }
    if (row >= setting_.components) return;
    Random random(row);
    for (double& element : components_[row]) element = random.offset();
  }

  // This and the next are one step of subspace iteration.
  void stretch_component(std::size_t k) {
    for (std::size_t i = 0; i < people_; ++i) stretched_[k][i] = dot(gram_[i], components_[k]);
  }

  void orthonormalize_components(std::size_t /*only*/) {
    for (std::size_t k = 0; k < setting_.components; ++k) {
      const Row component = components_[k];
      std::ranges::copy(stretched_[k], component.begin());
      for (std::size_t j = 0; j < k; ++j) {
        add_multiple(component, -dot(component, components_[j]), components_[j]);
      }
      normalize(component);
    }
  }

  void make_eigenface(std::size_t k) {
    std::ranges::fill(eigenfaces_[k], 0.0);
    for (std::size_t i = 0; i < people_; ++i) {
      add_multiple(eigenfaces_[k], components_[k][i], photographs_[i]);
    }
    normalize(eigenfaces_[k]);
  }

  void project(std::size_t shot) {
    for (std::size_t k = 0; k < setting_.components; ++k) {
      projections_[shot][k] = dot(photographs_[shot], eigenfaces_[k]);
    }
  }

  void identify(std::size_t probe) {
    Match match{};
    for (std::size_t person = 0; person < people_; ++person) {
      double square = 0;
      for (std::size_t k = 0; k < setting_.components; ++k) {
        const double difference = projections_[people_ + probe][k] - projections_[person][k];
        square += difference * difference;
      }
      const double distance = std::sqrt(square);
      match.digest = mix(match.digest, std::bit_cast<std::uint64_t>(distance));
      if (person == 0 || distance < match.distance) match = {person, distance, match.digest};
    }
    matches_[probe] = match;
  }

  Setting setting_;
  std::size_t people_ = setting_.people;
  Matrix photographs_{2 * people_, setting_.pixels()};  // The gallery, and then the probes.
  Matrix gram_{people_, people_};
  Matrix components_{setting_.components, people_};  // As weights of the gallery's photographs.
  Matrix stretched_{setting_.components, people_};
  Matrix eigenfaces_{setting_.components, setting_.pixels()};
  Matrix projections_{2 * people_, setting_.components};
  std::vector<Match> matches_{people_};
  Barrier barrier_;
};

}  // namespace
}  // namespace workload

int main(int argc, char** argv) {
  const std::span<char*> arguments(argv, argc);
  workload::Recogniser recogniser(
      workload::choose_size(arguments, workload::Sizes, 0, "facerec [small|medium|large]"));
  workload::run_threads(recogniser);
  recogniser.print();
}
