#include "runtime/solve/exact.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/shares.hpp"
#include "runtime/solve/modular.hpp"

namespace lsqed::runtime::solve {
namespace {

constexpr std::size_t largest_direct = 12;

/// The same as `basic_minimum`, which would spend nearly all its time on greatest common divisors.
Minimum minimum_of_basis(const Equations& equations) {
  if (equations.size() <= largest_direct) return basic_minimum(equations);
  const auto regression_of = [&](std::size_t column) {
    Vector<BigInteger> numerators(equations.size());
    BigInteger denominator = 1;
    for (std::size_t k = 0; k < equations.size(); ++k) {
      if (!equations.independent(k)) continue;
      auto [top, bottom] = equations.coefficient(k, column);
      numerators[k] = std::move(top);
      denominator = std::move(bottom);  // The same for each.
    }
    return in_lowest_terms(std::move(numerators), std::move(denominator));
  };
  std::vector<std::size_t> dependent;
  for (std::size_t k = 0; k < equations.size(); ++k)
    if (!equations.independent(k)) dependent.push_back(k);
  const auto directions = [&](std::size_t first, std::size_t end) {
    std::vector<Vector<BigRational>> some;
    for (std::size_t i = first; i < end; ++i) {
      some.push_back(regression_of(dependent[i]));
      some.back()[dependent[i]] = -1;
    }
    return some;
  };

  Minimum result{regression_of(equations.sums().target()),
                 equations.cost(),
                 {},
                 equations.quadratic().intercept()};
  const std::size_t limbs = equations.cost().denominator.bit_length() / 64;
  const unsigned threads = threads_for(dependent.size() * equations.rank() * square(limbs));
  for (auto& direction : joined(in_shares(dependent.size(), 1, threads, directions)))
    result.flat.push_back(std::move(direction));
  return result;
}

/// The minimisers solve B θ = c, where B holds a basis of the rows of the normal equations.
/// The one of least norm lies in the span of those rows: θ = Bᵀλ with B Bᵀ λ = c.
Vector<BigRational> least_norm_by_rows(const Moments& data, const Vector<bool>& in_basis) {
  const std::size_t n = in_basis.size();
  const auto rank = static_cast<std::size_t>(std::ranges::count(in_basis, true));
  BigInteger common = 1;
  for (std::size_t j = 0; j < n; ++j) common = common * missing_factor(common, data.scale(j));

  std::vector<Vector<BigInteger>> rows;
  Symmetric<BigInteger> system(rank + 1);
  const auto multiply_rows = [&](std::size_t i, std::size_t j) {
    for (std::size_t t = 0; t < n; ++t)  // In place, since `dot` allocates for each term.
      mpz_addmul(system(i, j).mpz().get_mpz_t(), rows[i][t].mpz().get_mpz_t(),
                 rows[j][t].mpz().get_mpz_t());
  };
  for (std::size_t k = 0; k < n; ++k) {
    if (!in_basis[k]) continue;
    const std::size_t i = rows.size();
    auto& row = rows.emplace_back(n);
    for (std::size_t j = 0; j < n; ++j) row[j] = data.scaled()(k, j) * (common / data.scale(j));
    multiply_rows(i, i);
    system(rank, i) = data.scaled()(k, data.target());
    // The corner is not wanted. This much makes Hadamard's bound cover Cramer's numerators.
    system(rank, rank) += magnitude(system(rank, i));
  }
  require_feasible_sweep(system, rank, rank, Wanted::regressions);
  for (std::size_t i = 0; i < rank; ++i)
    for (std::size_t j = 0; j < i; ++j) multiply_rows(i, j);
  const auto [swept, denominator] =
      sweep_modular(system, rank, rank, Wanted::regressions).elimination;

  Vector<BigInteger> numerators(n);
  for (std::size_t i = 0; i < rank; ++i) numerators = numerators + swept(rank, i) * rows[i];
  return in_lowest_terms(common * numerators, denominator * data.scale(data.target()));
}

Vector<BigRational> least_norm_by_rows(const Equations& equations) {
  Vector<bool> in_basis(equations.size());
  for (std::size_t k = 0; k < equations.size(); ++k) in_basis[k] = equations.independent(k);
  return least_norm_by_rows(equations.sums(), in_basis);
}

bool has_few_rows(const Quadratic& quadratic) {
  return quadratic.size() > largest_direct && quadratic.rank_bound() < quadratic.size();
}

/// Too few rows are nearly always independent, and then no elimination is needed to find a basis.
std::optional<Vector<BigRational>> least_norm_of_few_rows(const Quadratic& quadratic) {
  const auto basis =
      basis_of_rank(quadratic.sums().scaled(), quadratic.size(), quadratic.rank_bound());
  if (!basis) return std::nullopt;
  return least_norm_by_rows(quadratic.sums(), *basis);
}

/// True of repeated columns and of indicators that sum to one, but not of too few rows.
bool is_cheap_to_project(const Minimum& minimum) {
  const std::size_t rank = minimum.theta.size() - minimum.flat.size();
  if (minimum.flat.size() > rank && rank != 0) return false;
  std::size_t bits = 0;
  for (const auto& direction : minimum.flat)
    for (const BigRational& entry : direction)
      bits = std::max(bits, entry.numerator().bit_length() + entry.denominator().bit_length());
  return bits * minimum.flat.size() <= 1024;
}

Equations exact_equations(Quadratic quadratic, Wanted wanted) {
  if (quadratic.size() <= largest_direct) return Equations(std::move(quadratic));
  auto [swept, independent] =
      sweep_modular(quadratic.sums().scaled(), quadratic.size(), quadratic.rank_bound(), wanted);
  return {std::move(quadratic), std::move(swept), independent};
}

/// The equations and the minimum of too few rows. Either of its two eliminations may be refused,
/// and that comes before both.
std::pair<Equations, Minimum> solve_few_rows(Quadratic quadratic, Wanted wanted) {
  require_feasible_sweep(quadratic.sums().scaled(), quadratic.size(), quadratic.rank_bound(),
                         wanted);
  auto theta = least_norm_of_few_rows(quadratic);
  Equations equations = exact_equations(std::move(quadratic), wanted);
  Minimum minimum = minimum_of_basis(equations);
  minimum.theta = theta ? std::move(*theta) : least_norm_by_rows(equations);
  return {std::move(equations), std::move(minimum)};
}

}  // namespace

// A factor that one numerator shares with the denominator also divides the product of them all. So
// one long gcd, of that product, leaves each of them only a short one.
Vector<BigRational> in_lowest_terms(Vector<BigInteger> numerators, BigInteger denominator) {
  BigInteger of_all = denominator;
  for (const BigInteger& numerator : numerators) of_all = gcd(of_all, numerator);
  denominator = denominator / of_all;
  BigInteger product = 1;
  for (BigInteger& numerator : numerators) {
    if (numerator.sign() == 0) continue;
    mpz_divexact(numerator.mpz().get_mpz_t(), numerator.mpz().get_mpz_t(),
                 of_all.mpz().get_mpz_t());
    product = product * numerator % denominator;
  }
  const BigInteger of_some = gcd(product, denominator);
  Vector<BigRational> result(numerators.size());
  for (std::size_t k = 0; k < numerators.size(); ++k) {
    if (numerators[k].sign() == 0) continue;
    const BigInteger common = gcd(numerators[k], of_some);
    result[k] = BigRational::of_coprime(numerators[k] / common, denominator / common);
  }
  return result;
}

Fit exact_fit(Quadratic quadratic) {
  if (!has_few_rows(quadratic)) {
    return rounded_fit<double>(exact_equations(std::move(quadratic), Wanted::inverse_diagonal),
                               least_norm_minimum);
  }
  // Too few rows leave many flat directions, of long numbers. A fit shows only the first, and asks
  // of the others only which parameters they move.
  auto solved = solve_few_rows(std::move(quadratic), Wanted::one_dependence);
  return rounded_fit<double>(
      solved.first, [&](const Equations& /*equations*/) { return std::move(solved.second); });
}

Minimum exact_minimum(Quadratic quadratic) {
  if (has_few_rows(quadratic))
    return solve_few_rows(std::move(quadratic), Wanted::regressions).second;
  return least_norm_minimum(exact_equations(std::move(quadratic), Wanted::regressions));
}

Vector<BigRational> least_norm_minimiser(Quadratic quadratic) {
  if (!has_few_rows(quadratic)) return exact_minimum(std::move(quadratic)).theta;
  if (auto theta = least_norm_of_few_rows(quadratic)) return std::move(*theta);
  return least_norm_by_rows(exact_equations(std::move(quadratic), Wanted::one_dependence));
}

Minimum least_norm_minimum(const Equations& equations) {
  Minimum result = minimum_of_basis(equations);
  if (result.unique()) return result;
  result.theta = is_cheap_to_project(result) ? result.theta - result.flat_part(result.theta)
                                             : least_norm_by_rows(equations);
  return result;
}

}  // namespace lsqed::runtime::solve
