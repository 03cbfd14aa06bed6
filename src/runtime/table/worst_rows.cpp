#include "runtime/table/worst_rows.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "runtime/table/row_sums.hpp"

namespace lsqed::runtime {
namespace {

using DoubleLimits = std::numeric_limits<double>;

/// NaN unless the value is within a rounding of the number that it stands for.
double trusted(double value, bool is_zero) {
  return is_zero || std::isnormal(value) ? value : DoubleLimits::quiet_NaN();
}

}  // namespace

void WorstRows::add(ScaledResidual row) {
  const auto place =
      std::ranges::upper_bound(rows_, row.square, std::greater{}, &ScaledResidual::square);
  rows_.insert(place, std::move(row));
  if (rows_.size() > capacity_) rows_.pop_back();
}

void WorstRows::append(WorstRows later, std::size_t lines_before) {
  for (ScaledResidual& row : later.rows_) {
    row.line += lines_before;
    add(std::move(row));
  }
}

Residuals::Residuals(const TableOptions& options, table::Weighting weighting)
    : degree_(options.degree),
      x_columns_((options.coefficients.size() - 1) / degree_),
      as_(options.as),
      weighting_(weighting) {
  for (const BigRational& value : options.coefficients)
    denominator_ = denominator_ * missing_factor(denominator_, value.denominator());
  for (const BigRational& value : options.coefficients) {
    numerators_.push_back(value * BigRational(denominator_, 1));
    rounded_.push_back(trusted(as<double>(value), value.sign() == 0));
  }
}

void Residuals::offer(std::span<const Decimal> row, const char* end, std::size_t line,
                      WorstRows& worst) const {
  const Bounds size = size_of(row, end);
  if (size.high < worst.bar()) return;
  BigRational weight = exact_weight(row.back(), end);
  if (weight.sign() == 0) return;
  BigRational y = exact(row[x_columns_], end);
  BigRational scaled = y * BigRational(denominator_, 1) - numerators_.back();
  for (std::size_t j = 0; j < x_columns_; ++j) {
    const BigRational x = exact(row[j], end);
    BigRational terms;
    for (std::size_t k = degree_; k > 0; --k)
      terms = (terms + numerators_[j * degree_ + k - 1]) * x;
    scaled -= terms;
  }
  BigRational key = weight * square(scaled);
  worst.add({line, std::move(y), std::move(weight), std::move(scaled), std::move(key), size.low});
}

std::vector<Residual> Residuals::unscaled(const WorstRows& worst) const {
  std::vector<Residual> result;
  for (const ScaledResidual& row : worst.rows())
    result.push_back({row.line, row.y, row.scaled / BigRational(denominator_, 1), row.weight});
  return result;
}

/// Of √weight · |residual|.
Residuals::Bounds Residuals::size_of(std::span<const Decimal> row, const char* end) const {
  const auto value = [&](std::size_t j) {
    return trusted(rounded_value(row[j], as_, end), row[j].digits == 0);
  };
  const double y = value(x_columns_);
  double residual = y - rounded_.back();
  double terms = std::abs(y) + std::abs(rounded_.back());
  for (std::size_t j = 0; j < x_columns_; ++j) {
    const double x = value(j);
    double power = 1;
    for (std::size_t k = 0; k < degree_; ++k) {
      power = trusted(power * x, x == 0);
      const double term = rounded_[j * degree_ + k] * power;
      residual -= term;
      terms += std::abs(term);
    }
  }
  // A term has at most 2 · degree + 1 roundings and each sum one more, of half an epsilon each.
  // The other half covers the weight and the bounds themselves.
  const auto roundings = static_cast<double>(2 * degree_ + rounded_.size() + 8);
  const double slack = roundings * DoubleLimits::epsilon() * terms + DoubleLimits::min();
  double root = 1;
  if (weighting_ != table::Weighting::none)
    root = std::sqrt(trusted(rounded_weight(row.back(), weighting_, as_, end), false));
  const double low = root * (std::abs(residual) - slack);
  const double high = root * (std::abs(residual) + slack);
  if (!std::isnormal(high)) return {0, DoubleLimits::infinity()};
  return {std::isnormal(low) ? low : 0, high};
}

BigRational Residuals::exact(const Decimal& value, const char* end) const {
  if (as_ == ReadAs::decimal) return fraction<BigInteger>(value);
  return BigRational(rounded_value(value, as_, end));
}

BigRational Residuals::exact_weight(const Decimal& value, const char* end) const {
  if (weighting_ == table::Weighting::none) return 1;
  if (weighting_ == table::Weighting::weight) return exact(value, end);
  return BigRational(rounded_weight(value, weighting_, as_, end));
}

}  // namespace lsqed::runtime
