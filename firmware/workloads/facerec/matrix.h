// Dense matrices, and the operations on their rows.
#pragma once

#include <cmath>
#include <cstddef>
#include <memory>
#include <numeric>
#include <span>

namespace workload {

using Row = std::span<double>;

// Starts uninitialised, so that whoever fills a row takes its page faults.
class Matrix {
 public:
  Matrix(std::size_t rows, std::size_t columns)
      : columns_(columns), elements_(std::make_unique_for_overwrite<double[]>(rows * columns)) {}

  Row operator[](std::size_t row) const { return {&elements_[row * columns_], columns_}; }

 private:
  std::size_t columns_;
  std::unique_ptr<double[]> elements_;
};

inline double dot(Row a, Row b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

inline void add_multiple(Row sum, double factor, Row term) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * term[i];
}

inline void normalize(Row row) {
  const double scale = 1 / std::sqrt(dot(row, row));
  for (double& element : row) element *= scale;
}

}  // namespace workload
