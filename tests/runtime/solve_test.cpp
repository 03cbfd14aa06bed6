// The solvers under the conditions that real data almost never creates.
#include <gtest/gtest.h>

#include <random>

#include "plain_rationals.hpp"
#include "runtime/solve/enclosure.hpp"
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

}  // namespace
}  // namespace lsqed::runtime
