#include "runtime/spectrum/modes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include <lsqed/exact/rounding.hpp>

#include "runtime/work.hpp"

namespace lsqed::runtime {
namespace {

/// A guess in units of the last place of the fixed-point matrix.
struct Pair {
  mpz_class value;  ///< The Rayleigh quotient, cut off.
  mpz_class residual;
  FixedVector vector;
};

Pair measure(const FixedMatrix& a, FixedVector q, std::size_t vector_bits) {
  FixedVector image;
  for (const FixedVector& row : a) image.push_back(inner_product(row, q));
  const mpz_class squared_length = inner_product(q, q);
  mpz_class value;
  if (squared_length != 0) value = inner_product(q, image) / squared_length;
  for (std::size_t i = 0; i < q.size(); ++i) image[i] -= value * q[i];
  return {value, (sqrt(inner_product(image, image)) >> vector_bits) + 1, std::move(q)};
}

/// Kahan: in order, the eigenvalues are within √2 ‖AQ − QΛ‖ / σ_min(Q) of the guesses.
mpz_class common_radius(const std::vector<Pair>& pairs) {
  mpz_class squares;
  for (const Pair& pair : pairs) squares += pair.residual * pair.residual;
  return 2 * (sqrt(squares) + 1);
}

/// Kato and Temple: an eigenvalue that is alone within a gap of the Rayleigh quotient is within
/// residual² / gap of it.
mpz_class own_radius(const std::vector<Pair>& pairs, std::size_t i, const mpz_class& common) {
  if (pairs.size() == 1) return common;
  mpz_class gap = pairs.back().value - pairs.front().value;
  if (i > 0) gap = pairs[i].value - pairs[i - 1].value;
  if (i + 1 < pairs.size()) gap = std::min<mpz_class>(gap, pairs[i + 1].value - pairs[i].value);
  gap -= common + 1;
  if (gap <= common + 1) return common;
  return std::min<mpz_class>(common, 2 * pairs[i].residual * pairs[i].residual / gap + 2);
}

}  // namespace

Modes modes(const Hessian& hessian, std::size_t bits) {
  const std::size_t n = hessian.size();
  constexpr double products_per_cube = 8;
  require_feasible(
      products_per_cube * std::pow(n, 3) * work_of_product(bits),
      "lsqed: the eigenvalues would take ten minutes or more, for so many features and "
      "so large a condition number; use fewer features, or rescale them");
  const std::int64_t shift =
      static_cast<std::int64_t>(bits) - binary_order(fraction<BigInteger>(hessian.trace())) - 1;
  FixedMatrix a(n, FixedVector(n));
  for (std::size_t i = 0; i < n; ++i)
    for (std::size_t j = 0; j <= i; ++j) {
      const auto entry = shifted(fraction<BigInteger>(hessian(i, j)), shift);
      a[i][j] = (entry.numerator / entry.denominator).mpz();
      a[j][i] = a[i][j];
    }

  Basis basis = bits <= rough_bits ? rough_eigenvectors(a, bits) : fine_eigenvectors(a, bits);
  if (!nearly_orthonormal(basis)) fail("lsqed: the search for eigenvectors broke down");
  std::vector<Pair> pairs;
  for (FixedVector& q : basis.rows) pairs.push_back(measure(a, std::move(q), basis.bits));
  std::ranges::sort(pairs, [](const Pair& x, const Pair& y) { return x.value < y.value; });

  // Cutting the entries off moved the matrix by less than n units.
  const mpz_class cut(n);
  const mpz_class common = common_radius(pairs);
  const auto exact = [&](const mpz_class& units) {
    return BigRational(shifted(Fraction<BigInteger>{BigInteger(units)}, -shift));
  };
  Modes result{{}, basis.bits};
  for (std::size_t i = 0; i < n; ++i)
    result.ascending.push_back({exact(pairs[i].value), std::move(pairs[i].vector),
                                exact(pairs[i].residual + 2 * cut),
                                exact(own_radius(pairs, i, common) + cut)});
  return result;
}

std::size_t working_precision(std::size_t bits) {
  if (bits > 1'000'000) fail("lsqed: this answer needs more than a million bits of precision");
  return (bits + 65) / 64 * 64 - 2;
}

std::size_t bits_in(const BigRational& value) {
  return static_cast<std::size_t>(
      std::max<std::int64_t>(0, binary_order(fraction<BigInteger>(value))));
}

}  // namespace lsqed::runtime
