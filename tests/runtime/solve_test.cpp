// The solvers under the conditions that real data almost never creates.
#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "plain_rationals.hpp"
#include "runtime/solve/enclosure.hpp"
#include "runtime/solve/exact.hpp"
#include "runtime/solve/modular.hpp"

namespace lsqed::runtime {
namespace {

// At a precision so low that the errors are large, and with entries as wrong as is allowed.
TEST(SolutionEnclosure, HoldsTheTruth) {
  std::mt19937_64 random(4);
  const auto between = [&](int low, int high) {
    return std::uniform_int_distribution{low, high}(random);
  };
  int enclosed = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const auto n = static_cast<std::size_t>(between(1, 5));
    const auto precision = static_cast<std::size_t>(between(16, 40));
    const int error = 1 << between(0, 8);
    plain::Matrix columns(n + 1);
    for (auto& column : columns)
      for (int i = 0; i < 6; ++i) column.emplace_back(between(-400, 400) / 1024.0);
    const mpq_class one = mpz_class(1) << precision;
    Symmetric<BigInteger> sums(n + 1);
    for (std::size_t i = 0; i <= n; ++i)
      for (std::size_t j = 0; j <= i; ++j)
        sums(i, j).mpz() = mpz_class(plain::dot(columns[i], columns[j]) * one) +
                           (error - 1) * (2 * between(0, 1) - 1);
    const auto bounds = solve::enclose(sums, n, precision, error);
    if (!bounds) continue;
    ++enclosed;
    const auto truth = plain::solve({columns.begin(), columns.end() - 1}, columns.back());
    const auto holds = [&](const solve::FixedInterval& interval, const mpq_class& value) {
      return interval.low <= value * one && value * one <= interval.high;
    };
    EXPECT_TRUE(holds(bounds->squared_residuals, truth.squared_residuals));
    for (std::size_t k = 0; k < n; ++k) {
      EXPECT_TRUE(holds(bounds->solution[k], truth.theta[k]));
      EXPECT_TRUE(holds(bounds->inverse_diagonal[k], truth.inverse_diagonal[k]));
    }
  }
  EXPECT_GT(enclosed, 150);
}

TEST(Modular, SurvivesPrimesThatHideAPivot) {
  mpz_class prime = mpz_class(1) << 61, pivot = 1;  // The first that a matrix of this size uses.
  for (int k = 0; k < 3; ++k) {
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    pivot *= prime;
  }
  Symmetric<BigInteger> a(3);
  a.entries = {BigInteger(pivot), 1, 2, 3, -4, 50};
  Elimination<BigInteger, dynamic> want{a};
  want.sweep(0);
  want.sweep(1);
  const auto [got, independent] = solve::sweep_modular(a, 2, 3, solve::Wanted::inverse_diagonal);
  EXPECT_TRUE(independent[0] && independent[1]);
  want.entries(1, 0) = 0;  // The one entry that is not computed.
  EXPECT_TRUE(got.entries == want.entries && got.denominator == want.denominator);
}

TEST(Exact, ManyFractionsAreReducedAsEachWouldBe) {
  std::mt19937_64 random(6);
  const auto smooth = [&] {
    BigInteger product = 1;
    for (auto count = random() % 30; count != 0; --count) product = product * (1 + random() % 40);
    return product;
  };
  for (int trial = 0; trial < 300; ++trial) {
    const BigInteger shared = smooth(), denominator = shared * smooth();
    Vector<BigInteger> numerators(random() % 6);
    for (BigInteger& top : numerators)
      top = shared * smooth() * (static_cast<int>(random() % 3) - 1);
    const Vector<BigRational> got = solve::in_lowest_terms(numerators, denominator);
    for (std::size_t k = 0; k < numerators.size(); ++k)
      EXPECT_TRUE(got[k] == BigRational(numerators[k], denominator));
  }
}

// Wide enough for the primes to be put together by halves. Repeated rows, and rows of zeros, leave
// a rank that one prime cannot show.
TEST(Exact, TooFewRowsGiveTheMinimumOfPlainElimination) {
  constexpr std::size_t rows = 14, features = 17;
  std::mt19937_64 random(7);
  for (const std::size_t distinct : {rows, std::size_t{5}, std::size_t{0}}) {
    std::vector<double> cells(rows * features), y(rows);
    for (std::size_t k = 0; k < cells.size() && distinct != 0; ++k)
      cells[k] = k < distinct * features ? std::lognormal_distribution(0.0, 5.0)(random)
                                         : cells[k - distinct * features];
    for (double& value : y) value = std::normal_distribution{}(random);
    const Moments data = moments(row_major(cells.data(), rows, features), y);
    for (const Intercept intercept : {Intercept::fitted, Intercept::none}) {
      const solve::Equations equations({data, intercept});
      const Minimum want = lsqed::minimum(equations), got = minimum(data, intercept);
      EXPECT_TRUE(got.theta == want.theta && got.cost == want.cost && got.flat == want.flat);
      EXPECT_TRUE(solve::least_norm_minimiser({data, intercept}) == want.theta);
      EXPECT_TRUE(fit(data, intercept) ==
                  rounded_fit<double>(equations, [&](const auto&) { return Minimum(want); }));
    }
  }
}

}  // namespace
}  // namespace lsqed::runtime
