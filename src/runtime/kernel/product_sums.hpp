// The exact sums, and sums of products, of columns of numbers.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "runtime/kernel/block.hpp"
#include "runtime/kernel/long_sum.hpp"

namespace lsqed::runtime::kernel {

struct Cell {
  std::size_t row;
  std::size_t column;

  auto operator<=>(const Cell&) const = default;
};

/// A streaming accumulator. Its sums are exact, so they depend on neither the order of the rows,
/// nor how they were split, nor the processor. It is fastest on multiples of `block_rows` rows.
class ProductSums {
 public:
  explicit ProductSums(std::size_t columns) : columns_(columns), sums_(triangle(columns + 1, 0)) {}

  /// Adds rows from a source for each column, and one more for their weights if they have any, on
  /// up to `threads` threads. Returns the first NaN, infinity or negative weight if there is one,
  /// and the sums are then of no use.
  [[nodiscard]] std::optional<Cell> add(std::span<const SourceColumn> sources, std::size_t rows,
                                        unsigned threads = 1);

  /// Adds the first row of the sources, or with a sign of −1 takes it out. Where `add` would
  /// refuse that row, or there is none such to take out, this changes nothing and returns false.
  [[nodiscard]] bool add_row(std::span<const SourceColumn> sources, int sign);

  ProductSums& operator+=(const ProductSums& other);

  /// The other must have no more rows than this, either with a weight or without.
  ProductSums& operator-=(ProductSums other);

  std::size_t columns() const { return columns_; }
  std::size_t rows() const { return rows_; }
  std::size_t weightless_rows() const { return weightless_rows_; }
  std::size_t counted_rows() const { return rows_ - weightless_rows_; }

  /// The sum of column i times column j. The index `columns()` stands for a column of ones.
  const LongSum& sum(std::size_t i, std::size_t j) const {
    return i < j ? sum(j, i) : sums_[triangle(i, j)];
  }

 private:
  std::optional<Cell> add_in_shares(std::span<const SourceColumn> sources, std::size_t rows,
                                    unsigned threads);
  void add_joined(const ProductSums& parts, std::span<const std::size_t> owners);
  std::optional<Cell> add_range(std::span<const SourceColumn> sources, std::size_t first,
                                std::size_t end);
  std::optional<Cell> add_weighted_range(std::span<const SourceColumn> sources, std::size_t first,
                                         std::size_t end);

  std::size_t columns_;
  std::size_t rows_ = 0;
  std::size_t weightless_rows_ = 0;
  std::vector<LongSum> sums_;  ///< The lower triangle, by rows.
};

}  // namespace lsqed::runtime::kernel
