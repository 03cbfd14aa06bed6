#include "runtime/table/row_sums.hpp"

#include <charconv>
#include <cmath>
#include <limits>
#include <system_error>
#include <utility>

#include <lsqed/exact/rounding.hpp>

namespace lsqed::runtime {
namespace {

template <Binary F>
F nearest_to_decimal(const Decimal& value, const char* end) {
  // from_chars is much the faster, but knows no decimal comma and gives up outside the range.
  F size{};
  if (value.text != nullptr && value.point != ',' &&
      std::from_chars(value.text, end, size).ec == std::errc{})
    return value.negative ? -size : size;
  return nearest<F>(fraction<BigInteger>(value));
}

}  // namespace

double rounded_value(const Decimal& value, ReadAs as, const char* end) {
  return as == ReadAs::binary32 ? nearest_to_decimal<float>(value, end)
                                : nearest_to_decimal<double>(value, end);
}

double rounded_weight(const Decimal& value, table::Weighting weighting, ReadAs as,
                      const char* end) {
  constexpr double out_of_range = std::numeric_limits<double>::infinity();
  const double nearest = rounded_value(value, as, end);
  if (weighting == table::Weighting::weight)
    return nearest == 0 && value.digits != 0 ? out_of_range : nearest;
  try {
    return as == ReadAs::decimal ? inverse_variance<BigInteger>(value)
                                 : inverse_variance<BigInteger>(nearest);
  } catch (const Error&) {
    return out_of_range;
  }
}

RowSums::RowSums(std::size_t x_columns, std::size_t degree, ReadAs as, table::Weighting weighting)
    : x_columns_(x_columns),
      features_(x_columns * degree),
      degree_(degree),
      as_(as),
      weighting_(weighting),
      decimals_(features_, weighting),
      others_(x_columns, degree, as == ReadAs::decimal ? 10 : 2),
      others_weighted_(others_) {}

/// Fills `raised_` with the row's powers, if they are all short decimals.
bool RowSums::raise(std::span<const Decimal> row) {
  raised_.clear();
  for (const Decimal& base : row.first(x_columns_)) {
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
  for (const Decimal& value : row.subspan(x_columns_)) raised_.push_back(value);
  return true;
}

std::size_t RowSums::add_unusual(std::span<const Decimal> row, const char* end) {
  if (degree_ > 1 && raise(row) && decimals_.add(raised_)) return row.size();
  const auto values = row.first(x_columns_ + 1);
  if (weighting_ == table::Weighting::weight) {
    others_weighted_.add(values, fraction<BigInteger>(row.back()));
  } else if (weighting_ == table::Weighting::sigma) {
    const double weight = rounded_weight(row.back(), weighting_, as_, end);
    if (!is_finite(weight)) return values.size();
    others_weighted_.add(values, fraction<BigInteger>(weight));
  }
  others_.add(values);
  return row.size();
}

std::size_t RowSums::add_rounded(std::span<const Decimal> row, const char* end) {
  constexpr std::size_t block_rows = 512;
  const std::size_t start = block_.size();
  for (std::size_t j = 0; j < row.size(); ++j) {
    block_.push_back(j <= x_columns_ ? rounded_value(row[j], as_, end)
                                     : rounded_weight(row[j], weighting_, as_, end));
    if (is_finite(block_.back())) continue;
    block_.resize(start);
    return j;
  }
  if (degree_ > 1) {
    const auto values = std::span<const double>(block_).first(x_columns_ + 1);
    others_.add(values);
    if (weighted()) others_weighted_.add(values, fraction<BigInteger>(block_.back()));
    block_.clear();
  } else if (block_.size() == block_rows * row.size()) {
    sum_block();
  }
  return row.size();
}

void RowSums::sum_block() {
  if (block_.empty()) return;
  if (!rounded_) {
    rounded_.emplace(features_);
    if (weighted()) rounded_weighted_.emplace(features_);
  }
  const std::size_t width = features_ + (weighted() ? 2 : 1);
  const std::size_t rows = block_.size() / width;
  const auto stride = static_cast<std::ptrdiff_t>(width);
  const MatrixView<double> x{block_.data(), rows, features_, stride, 1};
  const auto y = column(&block_[features_], rows, stride);
  rounded_->add(x, y, Threads{1});
  if (weighted())
    rounded_weighted_->add(x, runtime::weighted(y, column(&block_[width - 1], rows, stride)),
                           Threads{1});
  block_.clear();
}

TableSums RowSums::take() {
  sum_block();
  TableSums result = decimals_.take();
  if (rounded_) result.plain = std::exchange(rounded_, {})->moments();
  if (rounded_weighted_) result.weighted = std::exchange(rounded_weighted_, {})->moments();
  if (others_.rows() == 0) return result;
  // An outlier may have set the units, so let the next rows choose afresh.
  if (others_.rows() > result.plain.rows() / 8) decimals_ = DecimalSums(features_, weighting_);
  result.plain += others_.take();
  if (weighted()) *result.weighted += others_weighted_.take();
  return result;
}

}  // namespace lsqed::runtime
