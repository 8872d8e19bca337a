// Blocked LU factorisation of a dense matrix, whose diagonal dominates so that it needs no
// pivoting. Blocks are dealt to a 2 x 2 grid of threads. Only its owner writes a block, and the
// others read it after a barrier.
#include <array>
#include <bit>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>

#include "firmware/workloads/lu/block.h"
#include "firmware/workloads/workload.h"

namespace workload {
namespace {

struct Shape {
  std::size_t blocks;  // Along one side of the matrix.
  std::size_t block_size;

  [[nodiscard]] std::size_t order() const { return blocks * block_size; }
};
constexpr std::array<Shape, 3> Sizes = {{{8, 8}, {12, 16}, {36, 16}}};

class Factorisation {
 public:
  explicit Factorisation(Shape shape)
      : shape_(shape),
        // Left untouched, so that the owners take the page faults in parallel.
        elements_(std::make_unique_for_overwrite<double[]>(shape.order() * shape.order())) {}

  void work(int thread) {
    Totals totals;
    fill(thread, totals);
    for (std::size_t step = 0; step < shape_.blocks; ++step) {
      if (owner(step, step) == thread) factor_diagonal(block(step, step));
      barrier_.wait();
      solve_perimeter(thread, step);
      barrier_.wait();
      update_rest(thread, step);
    }
    for (std::size_t k = thread; k < shape_.order(); k += Threads) summarise(k, totals);
    totals_[thread] = totals;
  }

  void print() const {
    Totals all;
    for (const Totals& part : totals_) {
      all.input_sum += part.input_sum;
      all.product_sum += part.product_sum;
      all.digest = mix(all.digest, part.digest);
    }
    std::printf("lu: order %zu in blocks of %zu\n", shape_.order(), shape_.block_size);
    std::printf("sum of A: %.9f\nsum of L*U: %.9f\n", all.input_sum, all.product_sum);
    std::printf("digest: %016" PRIx64 "\n", all.digest);
  }

 private:
  struct Totals {
    double input_sum = 0;
    double product_sum = 0;
    std::uint64_t digest = 0;
  };

  static int owner(std::size_t row, std::size_t column) {
    return static_cast<int>((row % 2 * 2) + (column % 2));
  }

  [[nodiscard]] Block block(std::size_t row, std::size_t column) const {
    const std::size_t size = shape_.block_size;
    return {&elements_[(row * shape_.blocks + column) * size * size], size};
  }

  // Visits the blocks of `thread` in the square from (first, first) on.
  template <class Visit>
  void for_own_blocks(int thread, std::size_t first, Visit visit) const {
    for (std::size_t row = first; row < shape_.blocks; ++row) {
      for (std::size_t column = first; column < shape_.blocks; ++column) {
        if (owner(row, column) == thread) visit(row, column);
      }
    }
  }

  void fill(int thread, Totals& totals) {
    Random random(thread);
    for_own_blocks(thread, 0, [&](std::size_t row, std::size_t column) {
      const Block own = block(row, column);
      for (std::size_t i = 0; i < own.size; ++i) {
        for (std::size_t j = 0; j < own.size; ++j) {
          own[i][j] = random.next();
          if (row == column && i == j) own[i][j] += static_cast<double>(shape_.order());
          totals.input_sum += own[i][j];
        }
      }
    });
  }

  void solve_perimeter(int thread, std::size_t step) {
    for (std::size_t other = step + 1; other < shape_.blocks; ++other) {
      if (owner(other, step) == thread) solve_below(block(other, step), block(step, step));
      if (owner(step, other) == thread) solve_beside(block(step, other), block(step, step));
    }
  }

  void update_rest(int thread, std::size_t step) {
    for_own_blocks(thread, step + 1, [&](std::size_t row, std::size_t column) {
      update_interior(block(row, column), block(row, step), block(step, column));
    });
  }

  // Takes in column k of L and row k of U. Their sums multiply to their share of the sum of L * U.
  void summarise(std::size_t k, Totals& totals) const {
    const auto take = [&totals](double element) {
      totals.digest = mix(totals.digest, std::bit_cast<std::uint64_t>(element));
      return element;
    };
    const std::size_t home = k / shape_.block_size;
    const std::size_t offset = k % shape_.block_size;
    double column_sum = 1;
    double row_sum = take(block(home, home)[offset][offset]);
    for (std::size_t other = home; other < shape_.blocks; ++other) {
      const Block lower = block(other, home);
      const Block upper = block(home, other);
      for (std::size_t i = other == home ? offset + 1 : 0; i < shape_.block_size; ++i) {
        column_sum += take(lower[i][offset]);
        row_sum += take(upper[offset][i]);
      }
    }
    totals.product_sum += column_sum * row_sum;
  }

  Shape shape_;
  std::unique_ptr<double[]> elements_;
  std::array<Totals, Threads> totals_;
  Barrier barrier_;
};

}  // namespace
}  // namespace workload

int main(int argc, char** argv) {
  const std::span<char*> arguments(argv, argc);
  workload::Factorisation factorisation(
      workload::choose_size(arguments, workload::Sizes, 0, "lu [small|medium|large]"));
  workload::run_threads(factorisation);
  factorisation.print();
}
