// Least squares from a textbook, in GMP's rationals and MPFR's rounding. It shares no code with
// lsqed, and works from the rows.
#pragma once

#include <gmpxx.h>
#include <mpfr.h>

#include <cstddef>
#include <vector>

namespace plain {

using Row = std::vector<mpq_class>;
using Matrix = std::vector<Row>;

/// At 8,000 bits the first rounding cannot disturb the second, in problems of these sizes.
inline double nearest(const mpq_class& value, bool root = false) {
  mpfr_t wide;
  mpfr_init2(wide, 8000);
  mpfr_set_q(wide, value.get_mpq_t(), MPFR_RNDN);
  if (root) mpfr_sqrt(wide, wide, MPFR_RNDN);
  const double result = mpfr_get_d(wide, MPFR_RNDN);
  mpfr_clear(wide);
  return result;
}

inline mpq_class dot(const Row& a, const Row& b) {
  mpq_class sum;
  for (std::size_t k = 0; k < a.size(); ++k) sum += a[k] * b[k];
  return sum;
}

/// The product of every vector of a with every one of b.
inline Matrix products(const Matrix& a, const Matrix& b) {
  Matrix all(a.size());
  for (std::size_t i = 0; i < a.size(); ++i)
    for (const Row& other : b) all[i].push_back(dot(a[i], other));
  return all;
}

/// Gauss–Jordan on the leading square of a semidefinite system. Returns the rank, and leaves
/// solutions with zero for the free unknowns in the further columns.
inline std::size_t reduce(Matrix& a) {
  std::size_t rank = 0;
  for (std::size_t k = 0; k < a.size(); ++k) {
    const mpq_class pivot = a[k][k];
    if (pivot == 0) continue;
    ++rank;
    for (mpq_class& entry : a[k]) entry /= pivot;
    for (std::size_t i = 0; i < a.size(); ++i) {
      const mpq_class factor = a[i][k];
      for (std::size_t j = k; j < a[i].size() && i != k; ++j) a[i][j] -= factor * a[k][j];
    }
  }
  return rank;
}

struct Answer {
  Row theta;  ///< Of least norm.
  std::size_t rank;
  mpq_class squared_residuals;
  Row inverse_diagonal;  ///< Meaningful at full rank.
};

inline Answer solve(const Matrix& columns, const Row& y) {
  const std::size_t n = columns.size();
  const Matrix gram = products(columns, columns);
  Matrix system = gram;
  for (std::size_t i = 0; i < n; ++i) {
    system[i].push_back(dot(columns[i], y));
    for (std::size_t j = 0; j < n; ++j) system[i].emplace_back(i == j ? 1 : 0);
  }
  Answer answer{{}, reduce(system), 0, {}};
  for (std::size_t i = 0; i < n; ++i) {
    answer.theta.push_back(system[i][n]);
    answer.inverse_diagonal.push_back(system[i][n + 1 + i]);
  }
  if (answer.rank < n) {  // θ = G λ with G² λ = c.
    system = products(gram, gram);
    for (std::size_t i = 0; i < n; ++i) system[i].push_back(dot(columns[i], y));
    reduce(system);
    Row lambda;
    for (const Row& row : system) lambda.push_back(row[n]);
    answer.theta = products({lambda}, gram)[0];
  }
  for (std::size_t row = 0; row < y.size(); ++row) {
    mpq_class residual = y[row];
    for (std::size_t i = 0; i < n; ++i) residual -= answer.theta[i] * columns[i][row];
    answer.squared_residuals += residual * residual;
  }
  return answer;
}

}  // namespace plain
