#include "runtime/table/row_sums.hpp"

#include <charconv>
#include <cmath>
#include <system_error>
#include <utility>

#include <lsqed/exact/rounding.hpp>

namespace lsqed::runtime {

template <Binary F>
F nearest_to_decimal(const Decimal& value, const char* end) {
  // from_chars is much the faster, but knows no decimal comma and gives up outside the range.
  F size{};
  if (value.point != ',' && std::from_chars(value.text, end, size).ec == std::errc{})
    return value.negative ? -size : size;
  return nearest<F>(fraction<BigInteger>(value));
}

template double nearest_to_decimal<double>(const Decimal&, const char*);

RowSums::RowSums(std::size_t x_columns, std::size_t degree, ReadAs as)
    : features_(x_columns * degree),
      degree_(degree),
      as_(as),
      decimals_(features_),
      others_(x_columns, degree, as == ReadAs::decimal ? 10 : 2) {}

/// Fills `raised_` with the row's powers, if they are all short decimals.
bool RowSums::raise(std::span<const Decimal> row) {
  raised_.clear();
  for (const Decimal& base : row.first(row.size() - 1)) {
    if (static_cast<std::size_t>(base.digits) * degree_ > Decimal::short_digits) return false;
    Decimal term = base;
    for (std::size_t k = 0; k < degree_; ++k) {
      raised_.push_back(term);
      term.significand *= base.significand;
      term.digits += base.digits;
      term.exponent += base.exponent;
      term.negative = term.negative != base.negative;
    }
  }
  raised_.push_back(row.back());
  return true;
}

void RowSums::add_unusual(std::span<const Decimal> row) {
  if (degree_ == 1 || !raise(row) || !decimals_.add(raised_)) others_.add(row);
}

std::size_t RowSums::add_rounded(std::span<const Decimal> row, const char* end) {
  const std::size_t start = block_.size();
  for (std::size_t j = 0; j < row.size(); ++j) {
    block_.push_back(as_ == ReadAs::binary32 ? nearest_to_decimal<float>(row[j], end)
                                             : nearest_to_decimal<double>(row[j], end));
    if (is_finite(block_.back())) continue;
    block_.resize(start);
    return j;
  }
  if (degree_ > 1) {
    others_.add(block_);
    block_.clear();
  } else if (block_.size() == 512 * row.size()) {
    sum_block();
  }
  return row.size();
}

void RowSums::sum_block() {
  if (block_.empty()) return;
  if (!rounded_) rounded_.emplace(features_);
  const std::size_t rows = block_.size() / (features_ + 1);
  const auto stride = static_cast<std::ptrdiff_t>(features_ + 1);
  rounded_->add(MatrixView<double>{block_.data(), rows, features_, stride, 1},
                column(&block_[features_], rows, stride), Threads{1});
  block_.clear();
}

Moments RowSums::take() {
  sum_block();
  Moments result = rounded_ ? rounded_->moments() : decimals_.take();
  rounded_.reset();
  if (others_.rows() == 0) return result;
  // An outlier may have set the units, so let the next rows choose afresh.
  if (others_.rows() > result.rows() / 8) decimals_ = DecimalSums(features_);
  return std::move(result) + others_.take();
}

}  // namespace lsqed::runtime
