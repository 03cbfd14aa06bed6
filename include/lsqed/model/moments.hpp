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

/// The sums of products of the columns of [x, 1, y], held exactly. Everything that lsqed says
/// of a dataset follows from them, at a cost that does not depend on the number of rows.
///
/// Column j is multiplied by an integer scale(j) that clears its denominators, so adding a row
/// is integer arithmetic.
template <std::size_t Features = 1, ExactInteger Z = Integer>
class Moments {
 public:
  static constexpr std::size_t capacity = widen(Features, 2);
  using Exact = BasicRational<Z>;

  /// No rows yet.
  constexpr explicit Moments(std::size_t features = Features == dynamic ? 1 : Features)
      : scaled_(features + 2), scale_(features + 2) {
    for (Z& scale : scale_) scale = 1;
  }

  /// From sums that some rows are known to have: sum(i, j) = scaled(i, j) / (scale[i] · scale[j]),
  /// with positive scales and 1 for the column of ones.
  constexpr Moments(Symmetric<Z, capacity> scaled, Vector<Z, capacity> scale)
      : scaled_(std::move(scaled)), scale_(std::move(scale)) {}

  /// From published sums, in the order [x, 1, y]. Sums that no data could have are an error.
  constexpr explicit Moments(const Symmetric<Exact, capacity>& sums) : Moments(sums.size() - 2) {
    const Z common = common_denominator(sums.entries);
    scaled_ = to_integers(sums, common * common);
    if (sums(ones(), ones()).denominator() != 1 ||
        definiteness(scaled_) == Definiteness::indefinite)
      fail("lsqed: no data has these sums");
    for (std::size_t j = 0; j < scale_.size(); ++j) {
      scale_[j] = j == ones() ? 1 : common;
      scaled_(ones(), j) = scaled_(ones(), j) / common;
    }
    scaled_(ones(), ones()) = scaled_(ones(), ones()) / common;
  }

  constexpr explicit Moments(const Sums<Z>& sums) : Moments(matrix_of(sums)) {}

  constexpr std::size_t features() const { return scale_.size() - 2; }
  constexpr std::size_t ones() const { return scale_.size() - 2; }    ///< The index of column 1.
  constexpr std::size_t target() const { return scale_.size() - 1; }  ///< The index of column y.
  constexpr std::size_t rows() const { return scaled_(ones(), ones()).low_bits(); }

  constexpr const Symmetric<Z, capacity>& scaled() const { return scaled_; }
  constexpr const Z& scale(std::size_t j) const { return scale_[j]; }

  /// Σ (column i) · (column j).
  constexpr Exact sum(std::size_t i, std::size_t j) const {
    return {scaled_(i, j), scale_[i] * scale_[j]};
  }

  constexpr Symmetric<Exact, capacity> sums() const {
    Symmetric<Exact, capacity> result(scale_.size());
    for (std::size_t i = 0; i < scale_.size(); ++i)
      for (std::size_t j = 0; j <= i; ++j) result(i, j) = sum(i, j);
    return result;
  }

  /// Adds one row. A row that is refused leaves the sums as they were.
  template <class Row, Number Y>
  constexpr void add(const Row& x, const Y& y) {
    const std::size_t n = features();
    if (width(x) != n) fail("lsqed: rows have different numbers of features");
    Vector<Z, capacity> row(n + 2);
    for (std::size_t j = 0; j < n; ++j) row[j] = to_scale(j, fraction<Z>(feature(x, j)));
    row[n] = 1;
    row[n + 1] = to_scale(n + 1, fraction<Z>(y));
    scaled_.add_products(row);
  }

  /// The moments of both datasets together.
  friend constexpr Moments operator+(Moments a, Moments b) {
    if (a.features() != b.features()) fail("lsqed: rows have different numbers of features");
    for (std::size_t j = 0; j < a.scale_.size(); ++j) {
      a.refine(j, b.scale_[j]);
      b.refine(j, a.scale_[j]);
    }
    a.scaled_ = a.scaled_ + b.scaled_;
    return a;
  }
  constexpr Moments& operator+=(const Moments& other) { return *this = *this + other; }

  friend constexpr bool operator==(const Moments& a, const Moments& b) {
    return a.sums() == b.sums();
  }

 private:
  static constexpr Symmetric<Exact, capacity> matrix_of(const Sums<Z>& s) {
    Symmetric<Exact, capacity> matrix(3);
    matrix.entries = {s.xx, s.x, s.m, s.xy, s.y, s.yy};
    return matrix;
  }

  /// Makes the scale of column j a multiple of `denominator`.
  constexpr void refine(std::size_t j, const Z& denominator) {
    const Z factor = missing_factor(scale_[j], denominator);
    if (factor == 1) return;
    scale_[j] = scale_[j] * factor;
    for (std::size_t i = 0; i < scale_.size(); ++i) scaled_(i, j) = scaled_(i, j) * factor;
    scaled_(j, j) = scaled_(j, j) * factor;
  }

  constexpr Z to_scale(std::size_t j, const Fraction<Z>& value) {
    if (value.denominator == scale_[j]) return value.numerator;
    const Z factor = scale_[j] / value.denominator;
    if (factor * value.denominator == scale_[j]) return value.numerator * factor;
    refine(j, value.denominator);
    return to_scale(j, value);
  }

  Symmetric<Z, capacity> scaled_;
  Vector<Z, capacity> scale_;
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
