#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include <lsqed/exact/text.hpp>
#include <lsqed/lsqed.hpp>

#include "refuses.hpp"

namespace lsqed {
namespace {

using Column = std::vector<double>;
using Rows = std::vector<Column>;

TEST(Model, MatchesAWorkedExample) {
  const Column x{1, 2}, y{3, 5};
  EXPECT_EQ(prediction(2.0, 2, 1), 5);
  EXPECT_EQ(cost(x, y, 0, 0), 8.5);
  EXPECT_EQ(gradient(x, y, 0, 0), (Parameters<double>{-6.5, -4}));
  const auto first = step(x, y, 0, 0, 0.125);
  EXPECT_EQ(first, (Parameters<double>{0.8125, 0.5}));
  EXPECT_EQ(step(x, y, first.w, first.b, 0.125), (Parameters<double>{1.27734375, 0.78515625}));
  EXPECT_EQ(step(x, y, 0, 0, 0.125, Intercept::none), (Parameters<double>{0.8125, 0}));
}

TEST(Model, NeverDividesAsIntegers) {
  EXPECT_EQ(cost(std::array{1, 2, 3}, std::array{3, 5, 7}, 0, 0), Rational(83, 6));
}

TEST(Model, SlicesPassThroughAnyPoint) {
  const std::array x{1, 2, 4}, y{3, 4, 9};
  const auto along_w = objective(moments(x, y)).slice(0, {100, 7});
  EXPECT_EQ(along_w.cost(3), cost(x, y, 3, 7));
  EXPECT_EQ(along_w.slope(3), gradient(x, y, 3, 7).w);
}

TEST(Fit, GivesItsStatistics) {
  const auto line = fit(Column{0, 1, 2, 3}, Column{1, 3, 2, 6});
  EXPECT_EQ(line.w, 1.4);
  EXPECT_EQ(line.b, 0.9);
  EXPECT_EQ(line.cost, 0.525);
  EXPECT_EQ(line.r_squared, 0.7);
  EXPECT_DOUBLE_EQ(*line.residual_sd, std::sqrt(2.1));
  EXPECT_DOUBLE_EQ(line.standard_errors->w, std::sqrt(0.42));
  EXPECT_DOUBLE_EQ(line.standard_errors->b, std::sqrt(1.47));
}

TEST(Fit, TakesAnyFiniteDoubles) {
  const double big = std::numeric_limits<double>::max(),
               tiny = std::numeric_limits<double>::denorm_min();
  const auto plane =
      fit(Rows{{big, tiny}, {tiny, -big}, {1, 3}, {-big, 0}}, Column{big, tiny, 1, -big});
  EXPECT_EQ(plane.w, (Vector<double>{1, 0}));
  EXPECT_EQ(plane.b, 0);
}

TEST(Fit, RoundsFloatDataToFloat) {
  const auto line = fit(std::array{0.0F, 3.0F}, std::array{0.0F, 1.0F});
  testing::StaticAssertTypeEq<decltype(line.w), float>();
  EXPECT_EQ(line.w, 1.0F / 3);
  EXPECT_FALSE(line.residual_sd);
}

TEST(Fit, FormsPowersExactly) {
  const Column x{1e8, 1e8 + 1, 1e8 + 2, 1e8 + 3};
  const auto cubic = fit(powers<3>(x), Column{0, 1, 8, 27});
  EXPECT_EQ(cubic.w, (Vector<double, 3>{3e16, -3e8, 1}));
  EXPECT_EQ(cubic.b, -1e24);
}

TEST(Fit, ReportsAFlatDirection) {
  const auto constant = fit(Column{2, 2}, Column{4, 6});
  EXPECT_FALSE(constant.unique);
  EXPECT_EQ((Parameters<double>{constant.w, constant.b}), (Parameters<double>{2, 1}));
  EXPECT_EQ(constant.flat_direction, (Parameters<double>{0.5, -1}));
  EXPECT_FALSE(constant.standard_errors);

  const auto zero = fit(Column{0, 0}, Column{4, 6});
  EXPECT_EQ(zero.flat_direction, (Parameters<double>{-1, 0}));
  EXPECT_EQ(zero.b, 5);

  const auto twice = fit(Rows{{1, 5, 2}, {2, 3, 4}, {3, 4, 6}, {4, 0, 8}}, Column{5, 10, 15, 20});
  EXPECT_EQ(twice.w, (Vector<double>{1, 0, 2}));
  EXPECT_EQ(twice.dependent, (Vector<std::size_t>{0, 2}));
  EXPECT_EQ(fit(Rows{{1, 2, 3}}, Column{1}).rank, 1U);
}

TEST(Model, RefusesBadInput) {
  const Column two{1, 2};
  EXPECT_THAT([] { fit(Column{}, Column{}); }, refuses("no rows"));
  EXPECT_THAT([] { minimum(Moments<>{}); }, refuses("no rows"));
  EXPECT_THAT([&] { cost(two, Column{1}, 0, 0); }, refuses("different lengths"));
  EXPECT_THAT([&] { fit(Rows{{1, 2}, {3}}, two); }, refuses("numbers of features"));
  EXPECT_THAT([&] { gradient(Rows{{1, 2}, {3, 4}}, two, Column{1}, 0); },
              refuses("one entry for each"));
  EXPECT_THAT([&] { fit(two, Column{1, std::nan("")}); }, refuses("NaN"));
  EXPECT_THAT([&] { cost(Column{1, HUGE_VAL}, two, 0, 0); }, refuses("infinite"));
  EXPECT_THAT([&] { descend(two, two, 0, 0, -0.1); }, refuses("positive"));
}

TEST(Moments, MergeAcrossScales) {
  Moments<> sums = moments(std::array{decimal("0.1")}, std::array{3});
  sums += moments(std::array{0.25}, std::array{Rational(1, 3)});
  EXPECT_THROW(sums.add(0.001, std::nan("")), Error);
  EXPECT_EQ(sums, Moments<>(Sums<>{2, {7, 20}, {10, 3}, {29, 400}, {23, 60}, {82, 9}}));
}

TEST(Descent, SaysWhyItStopped) {
  const Column x{100, 200}, y{3, 5};
  EXPECT_EQ(descend(x, y, 0, 0, 0.01).outcome, Outcome::diverged);
  EXPECT_EQ(descend(x, y, 0, 0, 1e-5).outcome, Outcome::out_of_steps);
  const auto run = descend(x, y, 0, 0, 7e-5, {.steps = 2'000'000, .digits = 3});
  EXPECT_EQ(run.outcome, Outcome::converged);
  EXPECT_NEAR(run.b, 1, 0.005);
}

TEST(Descent, AStepLostToRoundingIsNotConvergence) {
  const auto run = descend(Column{1, 2}, Column{3, 5}, 7, 7, 1e-30);
  EXPECT_EQ(run.outcome, Outcome::out_of_steps);
  EXPECT_EQ(run.steps, 0U);
}

TEST(Descent, RefusesOnlyAStepThatCouldOverflow) {
  const std::array x{1e12F, 2e12F}, y{3e13F, 5e13F};
  EXPECT_EQ(descend(x, y, 0.0F, 1e15F, 1e-25F, {.steps = 5}).steps, 5U);
  EXPECT_THAT([&] { descend(x, y, 1e15F, 0.0F, 1e-25F); }, refuses("overflow"));
}

TEST(ErrorDecay, EnclosesExactDescent) {
  const auto sums = moments(std::array{1, 2, 4}, std::array{3, 4, 9});
  const auto j = objective(sums);
  const auto best = minimum(sums).theta;
  const Rational alpha(1, 5);
  decltype(j.c) theta(2);
  for (std::uint64_t steps = 0; steps < 40; ++steps, theta = j.step(theta, alpha)) {
    const auto left = error_after(j.hessian, alpha, best, steps, 10);
    EXPECT_LE(largest_magnitude(best - theta - left.centre), left.radius);
    EXPECT_LT(left.radius, Rational(1, 256));
  }
}

}  // namespace
}  // namespace lsqed
