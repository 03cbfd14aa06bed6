#include "runtime/solve/exact.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/solve/modular.hpp"

namespace lsqed::runtime::solve {
namespace {

/// The minimisers solve B θ = c, where B holds the independent rows of the normal equations.
/// The one of least norm lies in the span of those rows: θ = Bᵀλ with B Bᵀ λ = c.
Vector<BigRational> least_norm_by_rows(const Equations& equations) {
  const Moments& data = equations.sums();
  const std::size_t n = equations.size(), rank = equations.rank();
  BigInteger common = 1;
  for (std::size_t j = 0; j < n; ++j) common = common * missing_factor(common, data.scale(j));

  std::vector<Vector<BigInteger>> rows;
  Symmetric<BigInteger> system(rank + 1);
  for (std::size_t k = 0; k < n; ++k) {
    if (!equations.independent(k)) continue;
    const std::size_t i = rows.size();
    auto& row = rows.emplace_back(n);
    for (std::size_t j = 0; j < n; ++j) row[j] = data.scaled()(k, j) * (common / data.scale(j));
    for (std::size_t j = 0; j <= i; ++j) {
      for (std::size_t t = 0; t < n; ++t)  // In place, since `dot` allocates for each term.
        mpz_addmul(system(i, j).mpz().get_mpz_t(), row[t].mpz().get_mpz_t(),
                   rows[j][t].mpz().get_mpz_t());
    }
    system(rank, i) = data.scaled()(k, data.target());
    // The corner is not wanted. This much makes Hadamard's bound cover Cramer's numerators.
    system(rank, rank) += magnitude(system(rank, i));
  }
  const auto [swept, denominator] =
      sweep_modular(system, rank, rank, Wanted::regressions).elimination;

  Vector<BigInteger> numerators(n);
  for (std::size_t i = 0; i < rank; ++i) numerators = numerators + swept(rank, i) * rows[i];
  Vector<BigRational> theta(n);
  for (std::size_t j = 0; j < n; ++j)
    theta[j] = {numerators[j] * common, denominator * data.scale(data.target())};
  return theta;
}

/// True of repeated columns and of indicators that sum to one, but not of too few rows.
bool is_cheap_to_project(const Minimum& minimum) {
  std::size_t bits = 0;
  for (const auto& direction : minimum.flat)
    for (const BigRational& entry : direction)
      bits = std::max(bits, entry.numerator().bit_length() + entry.denominator().bit_length());
  return bits * minimum.flat.size() <= 1024;
}

Equations exact_equations(Quadratic quadratic, Wanted wanted) {
  constexpr std::size_t largest_direct = 12;
  if (quadratic.size() <= largest_direct) return Equations(std::move(quadratic));
  auto [swept, independent] =
      sweep_modular(quadratic.sums().scaled(), quadratic.size(), quadratic.rank_bound(), wanted);
  return {std::move(quadratic), std::move(swept), independent};
}

}  // namespace

Fit exact_fit(Quadratic quadratic) {
  if (quadratic.rank_bound() >= quadratic.size()) {
    return rounded_fit<double>(exact_equations(std::move(quadratic), Wanted::inverse_diagonal),
                               least_norm_minimum);
  }
  // Too few rows leave many flat directions, of long numbers. A fit shows only the first, and asks
  // of the others only which parameters they move.
  return rounded_fit<double>(exact_equations(std::move(quadratic), Wanted::one_dependence),
                             [](const Equations& equations) {
                               Minimum result = basic_minimum(equations);
                               result.theta = least_norm_by_rows(equations);
                               return result;
                             });
}

Minimum exact_minimum(Quadratic quadratic) {
  return least_norm_minimum(exact_equations(std::move(quadratic), Wanted::regressions));
}

Minimum least_norm_minimum(const Equations& equations) {
  Minimum result = basic_minimum(equations);
  if (result.unique()) return result;
  result.theta = is_cheap_to_project(result) ? result.theta - result.flat_part(result.theta)
                                             : least_norm_by_rows(equations);
  return result;
}

}  // namespace lsqed::runtime::solve
