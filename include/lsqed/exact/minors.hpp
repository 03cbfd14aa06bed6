#pragma once

#include <bit>
#include <cstddef>

#include <lsqed/exact/matrix.hpp>
#include <lsqed/exact/vector.hpp>

// Cramer's rule, for a few unknowns. Unlike elimination it never branches on a value, so it runs
// on polynomials. Each function looks at the first n rows and columns only.

namespace lsqed {

/// A set of rows or columns, one to a bit.
using IndexSet = unsigned;

constexpr IndexSet first_indices(std::size_t n) { return (1U << n) - 1; }

/// The determinant of some rows and as many columns, expanded along the first of the rows.
template <Ring T, std::size_t N>
constexpr T minor_of(const Symmetric<T, N>& a, IndexSet rows, IndexSet columns) {
  if (rows == 0) return T(1);
  const auto i = static_cast<std::size_t>(std::countr_zero(rows));
  const IndexSet other_rows = rows & (rows - 1);
  if (other_rows == 0) return a(i, static_cast<std::size_t>(std::countr_zero(columns)));
  T sum{};
  bool negative = false;
  for (std::size_t j = 0; j < a.size(); ++j) {
    if ((columns >> j & 1U) == 0) continue;
    const T term = a(i, j) * minor_of(a, other_rows, columns & ~(1U << j));
    if (negative)
      sum -= term;
    else
      sum += term;
    negative = !negative;
  }
  return sum;
}

template <Ring T, std::size_t N>
constexpr T determinant(const Symmetric<T, N>& a, std::size_t n) {
  return minor_of(a, first_indices(n), first_indices(n));
}

/// Entry (i, j) of the inverse, times the determinant.
template <Ring T, std::size_t N>
constexpr T cofactor(const Symmetric<T, N>& a, std::size_t n, std::size_t i, std::size_t j) {
  const T rest = minor_of(a, first_indices(n) & ~(1U << i), first_indices(n) & ~(1U << j));
  return T((i + j) % 2 == 0 ? 1 : -1) * rest;
}

/// The inverse, times the determinant.
template <Ring T, std::size_t N>
constexpr Symmetric<T, N> adjugate(const Symmetric<T, N>& a) {
  Symmetric<T, N> result(a.size());
  for (std::size_t i = 0; i < a.size(); ++i)
    for (std::size_t j = 0; j <= i; ++j) result(i, j) = cofactor(a, a.size(), i, j);
  return result;
}

}  // namespace lsqed
