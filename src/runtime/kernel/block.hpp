// One column of one block of rows, prepared for exact multiplication with the others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "runtime/kernel/long_sum.hpp"
#include "runtime/kernel/residue_gram.hpp"
#include "runtime/kernel/simd.hpp"
#include "runtime/kernel/source.hpp"

namespace lsqed::runtime::kernel {

/// The vector loop takes the values within `max_binades` of the largest. The few below are
/// multiplied one by one as integers; when they are many, the column is *wide* and all are.
class Block {
 public:
  /// Takes up to `block_rows` rows from `first` on, of a source whose rows stop at `end`.
  void load(const Simd& simd, const SourceColumn& source, std::size_t column, std::size_t first,
            std::size_t end);
  void load_ones(std::size_t rows);

  /// Enough preparation for `estimate_line`; false if the values are too large for it.
  bool measure_top(const Simd& simd);
  int top() const { return extent_.top; }
  /// With a `guessed` top, which is then that of the rows loaded before, it may decline.
  bool estimate_line(const Simd& simd, const Block& y, bool guessed, LongSum* sums) const {
    return simd.estimate_line(values_, top(), ahead_, y.values_, y.top(), y.ahead_, rows_, guessed,
                              sums);
  }

  /// The preparation for all that follows.
  void measure(const Simd& simd);
  bool finite() const { return extent_.finite(); }
  const Extent& extent() const { return extent_; }
  const double* values() const { return values_; }

  /// Where the first NaN or infinity is, in a block that has one.
  std::size_t first_non_finite() const;

  /// Parts a finite block into its bulk and its outliers, with a fixed-point bulk if that is
  /// wanted and leaves few outliers.
  void separate(const Simd& simd, bool want_fixed_point);

  /// The bulk, if it is fixed-point and that was wanted.
  std::optional<FixedPointColumn> fixed_point(std::size_t index) const;

  /// Adds the products of this block and another of the same rows, except those of two bulks that
  /// `fixed_point` has handed over.
  void add_products(const Simd& simd, Block& other, LongSum& sum);

 private:
  const char* take_ahead();
  bool clear_below(int bottom, std::size_t max_outliers);
  const Digits& digits(const Simd& simd);
  std::span<const std::uint16_t> outliers() const { return {outliers_, outlier_count_}; }

  std::size_t rows_;      ///< With the zeros that pad it to `row_multiple`.
  const double* values_;  ///< The caller's memory where possible, or else `copy_`.
  const double* bulk_;    ///< The values with zeros for the outliers; null when wide.
  const char* ahead_;     ///< What to prefetch.
  Extent extent_;
  Extent bulk_extent_;
  bool is_fixed_point_;
  bool has_digits_;
  std::size_t outlier_count_;
  std::uint16_t outliers_[block_rows / 16];
  double copy_[block_rows];
  double cleared_[block_rows];
  Digits digits_;
};

}  // namespace lsqed::runtime::kernel
