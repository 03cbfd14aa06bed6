#pragma once

#include <cstddef>

#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/evidence.hpp>
#include <lsqed/data/table/statistics.hpp>

// An eclipse can be "Total" and a rating "Average". Such a label is a category only where the
// numbers are unlike a summary's, even one that is rounded, out of date or of a single column.

namespace lsqed::table {

/// Compares the rows labelled "Total" with the others.
class TotalRows {
 public:
  constexpr explicit TotalRows(std::size_t columns) : columns_(columns) {}

  constexpr void add(const Figures& row) {
    if (row.kind == Label::total)
      add_total(row);
    else
      add_other(row);
  }

  constexpr bool are_a_category() const {
    // A sum of two or more is on average twice as large as they are, or more.
    constexpr double twice = 1.9;
    if (totals_ == 0 || others_ == 0) return false;
    const double heading = headed_ + (heads_group() ? 1 : 0);
    if (2 * agreed_ > totals_ || 2 * heading > totals_) return false;
    for (std::size_t j = 0; j < columns_; ++j)
      if (of_[j].total_size * others_ > twice * of_[j].other_size * totals_) return false;
    return true;
  }

 private:
  struct Column {
    double total_sum, other_sum;
    double total_size, other_size;  ///< Sums of magnitudes.
    double low, high;               ///< Of the rows since the last total.
    double last_total;

    constexpr bool spans(double value) const { return low <= value && value <= high; }
  };

  /// Whether the last total could be the mean of the rows since, as a rate above its group is.
  constexpr bool heads_group() const {
    for (std::size_t j = 0; j < columns_; ++j)
      if (!of_[j].spans(of_[j].last_total)) return false;
    return totals_ != 0 && group_ >= 2;
  }

  constexpr void add_other(const Figures& row) {
    for (std::size_t j = 0; j < columns_; ++j) {
      Column& column = of_[j];
      const double value = row.of[j].value;
      column.other_sum += value;
      column.other_size += magnitude(value);
      if (group_ == 0 || value < column.low) column.low = value;
      if (group_ == 0 || value > column.high) column.high = value;
    }
    ++others_;
    ++group_;
  }

  /// It agrees if some column balances, or if it could be the mean of its group, as a rate is.
  constexpr void add_total(const Figures& row) {
    constexpr double rounding = 0.01;
    if (heads_group()) ++headed_;
    ++totals_;
    const double tolerance = others_ > totals_ ? rounding : decimal_tolerance;
    bool balances = false, amid = group_ >= 2;
    for (std::size_t j = 0; j < columns_; ++j) {
      Column& column = of_[j];
      const double value = row.of[j].value;
      column.total_sum += value;
      column.total_size += magnitude(value);
      const double gap = magnitude(column.total_sum - column.other_sum);
      balances = balances || gap < tolerance * column.other_size;
      amid = amid && column.spans(value);
      column.last_total = value;
    }
    if (balances || amid) ++agreed_;
    group_ = 0;
  }

  std::size_t columns_;
  Column of_[max_features + 1]{};
  double totals_ = 0, others_ = 0, agreed_ = 0, headed_ = 0, group_ = 0;
};

}  // namespace lsqed::table
