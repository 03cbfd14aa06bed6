#pragma once

#include <cstddef>
#include <utility>

#include <lsqed/data/dataset.hpp>
#include <lsqed/exact/certificate.hpp>
#include <lsqed/exact/elimination.hpp>
#include <lsqed/exact/matrix.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/model/parameters.hpp>

namespace lsqed {

/// The six figures that determine a one-feature problem.
template <ExactInteger Z = Integer>
struct Sums {
  std::size_t m;
  BasicRational<Z> x, y, xx, xy, yy;
};

/// The weighted sums of products of the columns of [x, 1, y], held exactly. Everything that lsqed
/// says of a dataset follows from them, at a cost that does not depend on the number of rows.
///
/// Column j is multiplied by an integer scale(j) that clears its denominators, and the weights by
/// weight_scale(), so adding a row is integer arithmetic. The proofs put polynomials in Z's place.
template <std::size_t Features = 1, Ring Z = Integer>
class Moments {
 public:
  static constexpr std::size_t capacity = widen(Features, 2);
  using Exact = decltype(quotient(std::declval<Z>(), std::declval<Z>()));

  /// No rows yet.
  constexpr explicit Moments(std::size_t features = Features == dynamic ? 1 : Features)
      : scaled_(features + 2), scale_(features + 2) {
    for (Z& scale : scale_) scale = 1;
  }

  /// From sums that so many rows are known to have. All scales are positive, and that of the column
  /// of ones is 1.
  constexpr Moments(Symmetric<Z, capacity> scaled, Vector<Z, capacity> scale, std::size_t rows,
                    Z weight_scale = 1)
      : scaled_(std::move(scaled)),
        scale_(std::move(scale)),
        weight_scale_(std::move(weight_scale)),
        rows_(rows) {}

  /// From published sums. Sums that no data could have are an error.
  template <ExactInteger From = Z>
  constexpr explicit Moments(const Sums<From>& published) : Moments(1) {
    const auto& [m, x, y, xx, xy, yy] = published;
    Symmetric<Exact, capacity> sums(3);
    sums.entries = {xx, x, m, xy, y, yy};
    weight_scale_ = common_denominator(sums.entries);
    scaled_ = to_integers(sums, weight_scale_);
    rows_ = m;
    if (definiteness(scaled_) == Definiteness::indefinite) fail("lsqed: no data has these sums");
  }

  constexpr std::size_t features() const { return scale_.size() - 2; }
  constexpr std::size_t ones() const { return scale_.size() - 2; }    ///< The index of column 1.
  constexpr std::size_t target() const { return scale_.size() - 1; }  ///< The index of column y.
  constexpr std::size_t rows() const { return rows_; }  ///< Those whose weight is not zero.

  constexpr const Symmetric<Z, capacity>& scaled() const { return scaled_; }
  constexpr const Z& scale(std::size_t j) const { return scale_[j]; }
  constexpr const Z& weight_scale() const { return weight_scale_; }

  /// Σ u · (column i) · (column j).
  constexpr Exact sum(std::size_t i, std::size_t j) const {
    return quotient(scaled_(i, j), scale_[i] * scale_[j] * weight_scale_);
  }

  constexpr Symmetric<Exact, capacity> sums() const {
    Symmetric<Exact, capacity> result(scale_.size());
    for (std::size_t i = 0; i < scale_.size(); ++i)
      for (std::size_t j = 0; j <= i; ++j) result(i, j) = sum(i, j);
    return result;
  }

  /// The moments of the same rows and weights, with other columns.
  constexpr Moments with_columns(Symmetric<Z, capacity> scaled, Vector<Z, capacity> scale) const {
    return {std::move(scaled), std::move(scale), rows_, weight_scale_};
  }

  /// Adds one row. A row that is refused leaves the sums as they were.
  template <class Row, Number Y>
  constexpr void add(const Row& x, const Y& y) {
    const Vector<Z, capacity> row = scaled_row(x, y);
    // Whether it is 1, in fewer of the compiler's steps than == takes.
    if (weight_scale_.bit_length() == 1)
      scaled_.add_products(row);
    else
      scaled_.add_products(row, weight_scale_);
    ++rows_;
  }

  template <class Row, Number Y, Number U>
  constexpr void add(const Row& x, const Weighted<Y, U>& y) {
    const Vector<Z, capacity> row = scaled_row(x, y.value);
    const Z weight = scaled_weight(y.weight);
    if (weight.sign() < 0) fail("lsqed: a weight is negative");
    if (weight.sign() == 0) return;
    scaled_.add_products(row, weight);
    ++rows_;
  }

  /// Adds λ to the sum of squares of each of the first `count` columns.
  constexpr void penalise(const Number auto& lambda, std::size_t count) {
    const Z amount = scaled_weight(lambda);
    for (std::size_t k = 0; k < count; ++k) scaled_(k, k) += amount * square(scale_[k]);
  }

  /// The moments of both datasets together.
  friend constexpr Moments operator+(Moments a, Moments b) {
    if (a.features() != b.features()) fail("lsqed: rows have different numbers of features");
    for (std::size_t j = 0; j < a.scale_.size(); ++j) {
      a.refine(j, b.scale_[j]);
      b.refine(j, a.scale_[j]);
    }
    a.refine_weights(b.weight_scale_);
    b.refine_weights(a.weight_scale_);
    a.scaled_ = a.scaled_ + b.scaled_;
    a.rows_ += b.rows_;
    return a;
  }
  constexpr Moments& operator+=(const Moments& other) {
    *this = *this + other;
    return *this;
  }

  friend constexpr bool operator==(const Moments& a, const Moments& b) {
    return a.rows_ == b.rows_ && a.sums() == b.sums();
  }

 private:
  /// Makes the scale of column j a multiple of `denominator`.
  constexpr void refine(std::size_t j, const Z& denominator) {
    const Z factor = missing_factor(scale_[j], denominator);
    if (factor == 1) return;
    scale_[j] = scale_[j] * factor;
    for (std::size_t i = 0; i < scale_.size(); ++i) scaled_(i, j) = scaled_(i, j) * factor;
    scaled_(j, j) = scaled_(j, j) * factor;
  }

  /// The same for the scale of the weights.
  constexpr void refine_weights(const Z& denominator) {
    const Z factor = missing_factor(weight_scale_, denominator);
    if (factor == 1) return;
    weight_scale_ = weight_scale_ * factor;
    scaled_ = factor * scaled_;
  }

  /// A value of column j, times that column's scale.
  constexpr Z to_scale(std::size_t j, const auto& value) {
    const Z& scale = scale_[j];  // Once, as the compiler counts each call.
    if (value.denominator == scale) return value.numerator;
    const Z factor = scale / value.denominator;
    if (factor * value.denominator == scale) return value.numerator * factor;
    refine(j, value.denominator);
    return to_scale(j, value);
  }

  constexpr Z scaled_weight(const Number auto& weight) {
    const auto value = fraction<Z>(weight);
    const Z factor = weight_scale_ / value.denominator;
    if (factor * value.denominator == weight_scale_) return value.numerator * factor;
    refine_weights(value.denominator);
    return scaled_weight(weight);
  }

  constexpr Vector<Z, capacity> scaled_row(const auto& x, const Number auto& y) {
    const std::size_t n = Features == dynamic ? features() : Features;
    if (width(x) != n) fail("lsqed: rows have different numbers of features");
    Vector<Z, capacity> row(n + 2);
    for (std::size_t j = 0; j < n; ++j) row[j] = to_scale(j, fraction<Z>(feature(x, j)));
    row[n] = 1;
    row[n + 1] = to_scale(n + 1, fraction<Z>(y));
    return row;
  }

  Symmetric<Z, capacity> scaled_;
  Vector<Z, capacity> scale_;
  Z weight_scale_ = 1;
  std::size_t rows_ = 0;
};

/// The exact moments of some rows.
template <ExactInteger Z = Integer, Sequence X, Sequence Y>
constexpr Moments<static_features<X>, Z> moments(const X& x, const Y& y) {
  const std::size_t m = row_count(x, y);
  Moments<static_features<X>, Z> result(width(x[0]));
  for (std::size_t i = 0; i < m; ++i) result.add(x[i], y[i]);
  return result;
}

}  // namespace lsqed
