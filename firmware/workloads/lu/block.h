// The steps of LU factorisation on square blocks. L has a unit diagonal, which is not stored.
#pragma once

#include <cstddef>

namespace workload {

// A view of `size` * `size` contiguous elements, row by row.
struct Block {
  double* elements;
  std::size_t size;

  double* operator[](std::size_t row) const { return elements + (row * size); }
};

// row -= factor * other, from column `first` to before `end`.
inline void subtract_multiple(double* row, double factor, const double* other, std::size_t first,
                              std::size_t end) {
  for (std::size_t column = first; column < end; ++column) row[column] -= factor * other[column];
}

// Clears one element with a row of `upper`, and leaves the multiplier in its place.
inline void eliminate(double* row, std::size_t pivot, Block upper) {
  row[pivot] /= upper[pivot][pivot];
  subtract_multiple(row, row[pivot], upper[pivot], pivot + 1, upper.size);
}

// Replaces a block by its own L and U.
inline void factor_diagonal(Block block) {
  for (std::size_t row = 1; row < block.size; ++row) {
    for (std::size_t pivot = 0; pivot < row; ++pivot) eliminate(block[row], pivot, block);
  }
}

// block = block * U^-1
inline void solve_below(Block block, Block diagonal) {
  for (std::size_t row = 0; row < block.size; ++row) {
    for (std::size_t pivot = 0; pivot < block.size; ++pivot) eliminate(block[row], pivot, diagonal);
  }
}

// block = L^-1 * block
inline void solve_beside(Block block, Block diagonal) {
  for (std::size_t row = 1; row < block.size; ++row) {
    for (std::size_t k = 0; k < row; ++k) {
      subtract_multiple(block[row], diagonal[row][k], block[k], 0, block.size);
    }
  }
}

// block -= left * above
inline void update_interior(Block block, Block left, Block above) {
  for (std::size_t row = 0; row < block.size; ++row) {
    for (std::size_t k = 0; k < block.size; ++k) {
      subtract_multiple(block[row], left[row][k], above[k], 0, block.size);
    }
  }
}

}  // namespace workload
