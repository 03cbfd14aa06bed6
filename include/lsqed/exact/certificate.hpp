#pragma once

#include <cstddef>

#include <lsqed/exact/elimination.hpp>
#include <lsqed/exact/matrix.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed {

enum class Definiteness {
  positive,      ///< vᵀAv > 0 for every v ≠ 0.
  semidefinite,  ///< vᵀAv ≥ 0, and 0 for some v ≠ 0.
  indefinite,    ///< vᵀAv < 0 for some v.
};

/// A = UᵀDU with U unit upper triangular, so that vᵀAv is a sum of squares weighted by D.
/// An indefinite matrix has no such certificate, and U and D are then incomplete.
template <ExactInteger Z, std::size_t N>
struct Certificate {
  Vector<Vector<BasicRational<Z>, N>, N> upper;  ///< The rows of U.
  Vector<BasicRational<Z>, N> diagonal;
  Definiteness definiteness;

  /// Σ Dₖ (Uv)ₖ².
  template <Field T>
  constexpr T sum_of_squares(const Vector<T, N>& v) const {
    T sum{};
    for (std::size_t k = 0; k < v.size(); ++k)
      sum += as<T>(diagonal[k]) * square(dot(as<T>(upper[k]), v));
    return sum;
  }

  /// Whether this shows A to be positive definite. It only multiplies, so whoever asks need not
  /// trust the elimination that found U and D.
  constexpr bool shows_positive(const Symmetric<BasicRational<Z>, N>& a) const {
    const std::size_t n = a.size();
    if (upper.size() != n || diagonal.size() != n) return false;
    Symmetric<BasicRational<Z>, N> product(n);
    for (std::size_t k = 0; k < n; ++k) {
      if (diagonal[k].sign() <= 0) return false;
      for (std::size_t j = 0; j <= k; ++j)
        if (upper[k][j] != (j == k ? 1 : 0)) return false;
      product.add_products(upper[k], diagonal[k]);
    }
    return product == a;
  }
};

namespace detail {

/// Eliminates column by column, and shows `visit` each row that has a positive pivot.
template <ExactInteger Z, std::size_t N>
constexpr Definiteness factorise(Elimination<Z, N> a, auto visit) {
  Definiteness result = Definiteness::positive;
  for (std::size_t k = 0; k < a.entries.size(); ++k) {
    if (a.entries(k, k).sign() > 0) {
      visit(k, a);
      a.eliminate(k);
      continue;
    }
    for (std::size_t j = k; j < a.entries.size(); ++j)
      if (a.entries(k, j).sign() != 0) return Definiteness::indefinite;
    result = Definiteness::semidefinite;
  }
  return result;
}

}  // namespace detail

template <ExactInteger Z, std::size_t N>
constexpr Definiteness definiteness(const Symmetric<Z, N>& a) {
  return detail::factorise<Z, N>({a}, [](std::size_t, const auto&) {});
}

template <ExactInteger Z, std::size_t N>
constexpr Definiteness definiteness(const Symmetric<BasicRational<Z>, N>& a) {
  return definiteness(to_integers(a, common_denominator(a.entries)));
}

template <ExactInteger Z, std::size_t N>
constexpr Certificate<Z, N> certify(const Symmetric<BasicRational<Z>, N>& a) {
  using Row = Vector<BasicRational<Z>, N>;
  const std::size_t n = a.size();
  Certificate<Z, N> result{Vector<Row, N>(n), Row(n), Definiteness::positive};
  for (std::size_t k = 0; k < n; ++k) {
    result.upper[k] = Row(n);
    result.upper[k][k] = 1;
  }
  const Z scale = common_denominator(a.entries);
  result.definiteness = detail::factorise<Z, N>(
      {to_integers(a, scale)}, [&](std::size_t k, const Elimination<Z, N>& stage) {
        const Z& pivot = stage.entries(k, k);
        result.diagonal[k] = {pivot, stage.denominator * scale};
        for (std::size_t j = k + 1; j < n; ++j) result.upper[k][j] = {stage.entries(k, j), pivot};
      });
  return result;
}

}  // namespace lsqed
