#include <algorithm>
#include <utility>

#include "runtime/spectrum/eigenvectors.hpp"

// Householder's reduction, then the implicit QL iteration. Eigen has both, but not at a precision
// chosen at run time without an allocation for every operation. The n³ work is in fixed point.

namespace lsqed::runtime {
namespace {

constexpr int coupling_noise = 4096;  ///< In units of the last place.
constexpr int most_sweeps = 200;
constexpr std::size_t small_basis = 20;

/// result = (a·x + b·y) / 2^bits.
void combine(mpz_class& result, const mpz_class& a, const mpz_class& x, const mpz_class& b,
             const mpz_class& y, std::size_t bits) {
  mpz_mul(result.get_mpz_t(), a.get_mpz_t(), x.get_mpz_t());
  mpz_addmul(result.get_mpz_t(), b.get_mpz_t(), y.get_mpz_t());
  mpz_tdiv_q_2exp(result.get_mpz_t(), result.get_mpz_t(), bits);
}

/// v −= factor · u, over the length of u.
void subtract_multiple(FixedVector& v, const mpz_class& factor, const FixedVector& u,
                       std::size_t bits) {
  mpz_class term;
  for (std::size_t i = 0; i < u.size(); ++i) {
    term = factor * u[i];
    term >>= bits;
    v[i] -= term;
  }
}

/// Clears row k to the left of (k, k−1) by the reflection I − 2uuᵀ, and returns u.
FixedVector reflect(FixedMatrix& a, std::size_t k, std::size_t bits) {
  FixedVector u(a[k].begin(), a[k].begin() + static_cast<std::ptrdiff_t>(k));
  if (std::all_of(u.begin(), u.end() - 1, [](const mpz_class& x) { return x == 0; })) return {};
  const mpz_class length = sqrt(inner_product(u, u));
  a[k][k - 1] = u.back() < 0 ? length : mpz_class(-length);
  u.back() -= a[k][k - 1];
  const mpz_class norm = sqrt(inner_product(u, u) << 2 * bits);
  for (mpz_class& entry : u) entry = (entry << 2 * bits) / norm;

  FixedVector p(k);
  for (std::size_t i = 0; i < k; ++i) p[i] = inner_product(u, a[i]) >> (bits - 1);
  subtract_multiple(p, inner_product(u, p) >> bits, u, bits);
  mpz_class change;
  for (std::size_t i = 0; i < k; ++i)
    for (std::size_t j = 0; j <= i; ++j) {
      combine(change, u[i], p[j], p[i], u[j], bits);
      a[i][j] -= change;
      a[j][i] = a[i][j];
    }
  return u;
}

/// Leaves the tridiagonal form in a, and returns the basis in which the matrix has that form.
Basis tridiagonalise(FixedMatrix& a, std::size_t bits) {
  const std::size_t n = a.size();
  FixedMatrix mirrors(n);
  for (std::size_t size = n; size > 2; --size) mirrors[size - 1] = reflect(a, size - 1, bits);
  Basis basis{FixedMatrix(n, FixedVector(n)), bits};
  for (std::size_t j = 0; j < n; ++j) {
    FixedVector& row = basis.rows[j];
    row[j] = mpz_class(1) << bits;
    for (std::size_t k = j + 1; k < n; ++k)
      subtract_multiple(row, inner_product(mirrors[k], row) >> (bits - 1), mirrors[k], bits);
  }
  return basis;
}

/// Turns rows i and i + 1 by an angle.
void rotate(Basis& basis, std::size_t i, const mpf_class& cosine, const mpf_class& sine) {
  const mpz_class c(cosine << basis.bits);
  const mpz_class s(sine << basis.bits);
  const mpz_class minus_s = -s;
  mpz_class first, second;
  for (std::size_t j = 0; j < basis.rows.size(); ++j) {
    mpz_class& x = basis.rows[i][j];
    mpz_class& y = basis.rows[i + 1][j];
    combine(first, c, x, minus_s, y, basis.bits);
    combine(second, s, x, c, y, basis.bits);
    x.swap(first);
    y.swap(second);
  }
}

/// In floating point, where the bulge that carries the shift cannot underflow.
struct Tridiagonal {
  std::vector<mpf_class> diagonal;
  std::vector<mpf_class> coupling;  ///< Entry (i, i + 1), and a last zero.

  /// The end of the block that begins at `first`: couplings at the level of noise divide blocks.
  std::size_t block_end(std::size_t first) const {
    while (abs(coupling[first]) > coupling_noise) ++first;
    return first;
  }

  mpf_class wilkinson_shift(std::size_t first) const {
    const mpf_class g = (diagonal[first + 1] - diagonal[first]) / (2 * coupling[first]);
    const mpf_class r = sqrt(g * g + 1);
    return diagonal[first] - coupling[first] / (g + (g < 0 ? -1 : 1) * r);
  }

  /// Makes diagonal[first] an eigenvalue. Giving up on one only widens the bounds.
  void deflate(std::size_t first, Basis* basis) {
    for (int sweeps = 0; sweeps < most_sweeps && block_end(first) != first; ++sweeps)
      sweep(first, wilkinson_shift(first), basis);
  }

  /// One QL step, which turns the basis too if there is one.
  void sweep(std::size_t first, const mpf_class& shift, Basis* basis) {
    const std::size_t last = block_end(first);
    auto& d = diagonal;
    auto& e = coupling;
    const mp_bitcnt_t precision = d[0].get_prec();
    mpf_class sine(1, precision), cosine(1, precision), moved(0, precision);
    mpf_class bulge(0, precision), kept(0, precision);
    mpf_class r(0, precision);
    mpf_class g = d[last] - shift;
    for (std::size_t below = last; below > first; --below) {
      const std::size_t i = below - 1;
      bulge = sine * e[i];
      kept = cosine * e[i];
      r = sqrt(bulge * bulge + g * g);  // Not zero, since no coupling in a block is.
      e[i + 1] = r;
      sine = bulge / r;
      cosine = g / r;
      g = d[i + 1] - moved;
      r = (d[i] - g) * sine + 2 * cosine * kept;
      moved = sine * r;
      d[i + 1] = g + moved;
      g = cosine * r - kept;
      if (basis != nullptr) rotate(*basis, i, cosine, sine);
    }
    d[first] -= moved;
    e[first] = g;
    e[last] = 0;
  }
};

}  // namespace

Basis fine_eigenvectors(FixedMatrix a, std::size_t bits) {
  const std::size_t n = a.size();
  Basis basis = tridiagonalise(a, bits);
  Tridiagonal t;
  for (std::size_t i = 0; i < n; ++i) {
    t.diagonal.emplace_back(a[i][i], bits + 2);
    t.coupling.emplace_back(i + 1 < n ? a[i + 1][i] : mpz_class(), bits + 2);
  }
  for (std::size_t first = 0; first < n; ++first) {
    // Turning a large basis is the dear part. With the eigenvalue as shift, one sweep does for
    // three.
    if (n > small_basis && t.block_end(first) != first) {
      Tridiagonal values_only = t;
      values_only.deflate(first, nullptr);
      t.sweep(first, values_only.diagonal[first], &basis);
    }
    t.deflate(first, &basis);
  }
  return basis;
}

}  // namespace lsqed::runtime
