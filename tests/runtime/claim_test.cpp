// Judgements from intervals, against the exact minimum.
#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <vector>

#include <lsqed/model/accuracy.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/runtime/claim.hpp>

namespace lsqed::runtime {
namespace {

/// One tiny value makes the exact fractions long.
Moments with_long_minimum() {
  std::mt19937_64 random(8);
  std::normal_distribution normal;
  constexpr std::size_t rows = 30, features = 6;
  std::vector<double> cells(rows * features), y(rows);
  for (double& cell : cells) cell = normal(random);
  for (double& cell : y) cell = normal(random);
  for (std::size_t j = 0; j < features; ++j) cells[j] *= 1e-300;
  return moments(row_major(cells.data(), rows, features), y);
}

/// Returns whether the judgement came from intervals.
bool check(const Quadratic& quadratic, const Minimum& exact, const Vector<BigRational>& claim,
           int digits) {
  const Judgement got = judge(quadratic, claim, std::vector(claim.size(), digits));
  const Accuracy accuracy(quadratic.sums(), exact.theta);
  EXPECT_EQ(got.holds, accuracy.accepts(claim, digits));
  for (std::size_t k = 0; k < claim.size(); ++k)
    EXPECT_EQ(got.digits[k], accuracy.correct_digits(k, claim[k], std::max(digits, 17)));
  EXPECT_TRUE(as<double>(got.minimiser) == as<double>(exact.theta));
  EXPECT_EQ(as<double>(got.least_cost), as<double>(exact.cost));
  EXPECT_EQ(as<double>(got.excess_cost), as<double>(objective(quadratic).cost(claim) - exact.cost));
  return got.minimiser != exact.theta;
}

TEST(Judge, GivesTheExactVerdictWithoutTheExactMinimum) {
  for (const Model& model : {ordinary, ridge(0.5, Intercept::none)}) {
    const Quadratic quadratic(with_long_minimum(), model);
    const Minimum exact = minimum(quadratic);
    const Vector<BigRational> rounded = as<BigRational>(as<double>(exact.theta));
    EXPECT_TRUE(check(quadratic, exact, rounded, 8));
    EXPECT_TRUE(check(quadratic, exact, rounded, 40));
    EXPECT_TRUE(check(quadratic, exact, BigRational(2) * rounded, 3));

    // On either side of the tolerance, closer than any interval that is tried.
    const BigRational edge =
        exact.theta[0] + Accuracy(quadratic.sums(), exact.theta).tolerance(0, 8);
    for (const int side : {-1, 0, 1}) {
      Vector<BigRational> claim = rounded;
      claim[0] = edge + BigRational(side * 1e-300);
      EXPECT_FALSE(check(quadratic, exact, claim, 8));
    }
  }
}

}  // namespace
}  // namespace lsqed::runtime
