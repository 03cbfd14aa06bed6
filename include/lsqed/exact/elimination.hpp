#pragma once

#include <cstddef>
#include <utility>

#include <lsqed/exact/matrix.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed {

/// Fraction-free elimination on a symmetric matrix. The current matrix is entries / denominator;
/// every entry is a minor of the original, so each division is exact and no gcd is needed.
template <ExactInteger Z, std::size_t N>
struct Elimination {
  Symmetric<Z, N> entries;
  Z denominator = 1;

  /// Clears column k from the rows after it, which leaves the Schur complement there.
  constexpr void eliminate(std::size_t k) { pivot(k, k + 1); }

  /// Clears column k from every row (the sweep operator). For a swept set S and any other
  /// column j, entries (S, S) then hold −A⁻¹, (S, j) the regression of j on S, and (j, j) its
  /// residual sum of squares.
  constexpr void sweep(std::size_t k) {
    Z corner = -denominator;
    pivot(k, 0);
    entries(k, k) = std::move(corner);
  }

 private:
  constexpr void pivot(std::size_t k, std::size_t first) {
    auto& a = entries;
    for (std::size_t i = first; i < a.size(); ++i)
      for (std::size_t j = first; j <= i; ++j)
        if (i != k && j != k) a(i, j) = (a(k, k) * a(i, j) - a(i, k) * a(k, j)) / denominator;
    denominator = a(k, k);
  }
};

/// The least positive integer whose product with every entry is an integer.
template <ExactInteger Z, std::size_t N>
constexpr Z common_denominator(const Vector<BasicRational<Z>, N>& values) {
  Z common = 1;
  for (const auto& value : values) common = common * missing_factor(common, value.denominator());
  return common;
}

/// factor · A, for a factor that clears the denominators.
template <ExactInteger Z, std::size_t N>
constexpr Symmetric<Z, N> to_integers(const Symmetric<BasicRational<Z>, N>& a, const Z& factor) {
  Symmetric<Z, N> result(a.size());
  for (std::size_t i = 0; i < a.entries.size(); ++i)
    result.entries[i] = a.entries[i].numerator() * (factor / a.entries[i].denominator());
  return result;
}

}  // namespace lsqed
