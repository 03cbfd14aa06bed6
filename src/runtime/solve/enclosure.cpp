// With u the unit and δ the error of an entry, the dot products being exact:
//   L Lᵀ is within δ + 3u of the true A in each entry, and L W within u of I.
// Let dᵢ be the squared norm of column i of W, and ω = Σ dᵢ. If ε = 8n(δ + 3u)ω is small, then A
// is positive definite and (A⁻¹)ᵢᵢ is within ε dᵢ of dᵢ. The solution is judged by its residual.
#include "runtime/solve/enclosure.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace lsqed::runtime::solve {
namespace {

using Numbers = std::vector<mpz_class>;
using Triangle = std::vector<Numbers>;

/// sum −= a · b, over the length of a.
void subtract_dot(mpz_class& sum, std::span<const mpz_class> a, const mpz_class* b) {
  for (std::size_t i = 0; i < a.size(); ++i)
    mpz_submul(sum.get_mpz_t(), a[i].get_mpz_t(), b[i].get_mpz_t());
}

/// The rows of L.
std::optional<Triangle> cholesky(const Symmetric<BigInteger>& a, std::size_t n,
                                 std::size_t precision) {
  Triangle l(n);
  mpz_class rest;
  for (std::size_t i = 0; i < n; ++i) {
    l[i].reserve(i + 1);
    for (std::size_t j = 0; j <= i; ++j) {
      rest = a(i, j).mpz() << precision;
      subtract_dot(rest, l[i], l[j].data());
      if (j == i && rest <= 0) return std::nullopt;
      l[i].push_back(j == i ? mpz_class(sqrt(rest)) : mpz_class(rest / l[j][j]));
    }
  }
  return l;
}

/// The columns of W ≈ L⁻¹, each from the diagonal down.
Triangle invert(const Triangle& l, std::size_t precision) {
  Triangle w(l.size());
  mpz_class rest;
  for (std::size_t j = 0; j < l.size(); ++j) {
    w[j].reserve(l.size() - j);
    for (std::size_t i = j; i < l.size(); ++i) {
      rest = i == j ? 1 : 0;
      rest <<= 2 * precision;
      subtract_dot(rest, w[j], &l[i][j]);
      w[j].emplace_back(rest / l[i][i]);
    }
  }
  return w;
}

/// WᵀW b.
Numbers apply_inverse(const Triangle& w, const BigInteger* b, std::size_t precision) {
  Numbers half(w.size()), x(w.size());
  for (std::size_t j = 0; j < w.size(); ++j)
    for (std::size_t i = j; i < w.size(); ++i) half[i] -= w[j][i - j] * b[j].mpz();
  for (std::size_t j = 0; j < w.size(); ++j) {
    subtract_dot(x[j], w[j], &half[j]);
    x[j] >>= 2 * precision;
  }
  return x;
}

}  // namespace

std::optional<SolutionEnclosure> enclose(const Symmetric<BigInteger>& sums, std::size_t n,
                                         std::size_t precision, const mpz_class& error) {
  const auto l = cholesky(sums, n, precision);
  if (!l) return std::nullopt;
  const Triangle w = invert(*l, precision);
  const mpz_class one = mpz_class(1) << precision;
  const auto times = [&](const mpz_class& a, const mpz_class& b) -> mpz_class {
    return (a * b >> precision) + 1;  // Rounded up, as bounds must be.
  };

  Numbers d(n);
  mpz_class omega;
  for (std::size_t i = 0; i < n; ++i) {
    subtract_dot(d[i], w[i], w[i].data());
    d[i] = -d[i] >> precision;
    omega += d[i] + 1;
  }
  const mpz_class epsilon = times(8 * n * (error + 3), omega);
  if (epsilon > one / 256) return std::nullopt;

  const std::size_t y = sums.size() - 1;
  const Numbers x = apply_inverse(w, &sums(y, 0), precision);
  // The residual r = b − Ax, and the squares that x leaves: c − x·(b + r).
  mpz_class largest, size = one, squares = sums(y, y).mpz() << 2 * precision;
  for (std::size_t i = 0; i < n; ++i) {
    const mpz_class b = sums(y, i).mpz() << precision;
    mpz_class r = b;
    for (std::size_t j = 0; j < n; ++j)
      mpz_submul(r.get_mpz_t(), sums(i, j).mpz().get_mpz_t(), x[j].get_mpz_t());
    largest = std::max<mpz_class>(largest, abs(r));
    size += abs(x[i]);
    squares -= x[i] * (b + r);
  }
  squares >>= 2 * precision;
  const mpz_class rho = (largest >> precision) + 1 + times(error, size);  // No true |rᵢ| is more.

  // By Cauchy–Schwarz, xᵢ errs by at most √((A⁻¹)ᵢᵢ · rᵀA⁻¹r), and rᵀA⁻¹r ≤ (1 + ε) ω n ρ².
  SolutionEnclosure result;
  for (std::size_t i = 0; i < n; ++i) {
    const mpz_class radius = times(2 * sqrt(d[i] * omega * n), rho);
    result.solution.push_back({x[i] - radius, x[i] + radius});
    const mpz_class margin = times(epsilon, d[i]) + 2;
    result.inverse_diagonal.push_back({d[i] - margin, d[i] + margin});
  }
  const mpz_class margin = times(times(error, size), size) + 1;
  const mpz_class excess = times(times(2 * n * omega, rho), rho);
  result.squared_residuals = {std::max<mpz_class>(0, squares - margin - excess), squares + margin};
  return result;
}

}  // namespace lsqed::runtime::solve
