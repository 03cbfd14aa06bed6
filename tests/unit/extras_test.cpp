// Weights, ridge and update rules, against values worked by hand.

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include <lsqed/lsqed.hpp>

#include "refuses.hpp"

namespace lsqed {
namespace {

using Column = std::vector<double>;

constexpr std::array two_x{1.0, 2.0};
constexpr std::array two_y{3.0, 5.0};

TEST(Weights, GiveTheWorkedFit) {
  const Column x{1, 2, 4}, y{1, 3, 2}, u{1, 2, 3};
  const auto line = fit(x, weighted(y, u));
  EXPECT_EQ(line.w, 1.0 / 53);
  EXPECT_EQ(line.b, 112.0 / 53);
}

TEST(Weights, OfZeroGiveNoDegreeOfFreedom) {
  const Column x{1, 2, 3, 4, 5}, y{1, 3, 2, 5, 9}, u{1, 2, 3, 1, 0};
  const auto line = fit(x, weighted(y, u));
  EXPECT_EQ(line.w, 0.825);
  EXPECT_EQ(line.b, 0.45);
  const auto errors = line.standard_errors.value_or(Parameters<double>{});
  EXPECT_NEAR(errors.w, 0.713924, 5e-7);
  EXPECT_NEAR(errors.b, 1.945829, 5e-7);
}

TEST(Weights, ThatMeanNothingAreRefused) {
  const auto fit_with = [](const Column& u) { return [u] { fit(two_x, weighted(two_y, u)); }; };
  EXPECT_THAT(fit_with({1, -1}), refuses("weight"));
  EXPECT_THAT(fit_with({0, 0}), refuses("weight"));
  EXPECT_THAT(fit_with({1}), refuses("weight"));
  EXPECT_THAT(fit_with({1, std::numeric_limits<double>::infinity()}), refuses("finite"));
  EXPECT_THAT([] { inverse_variance(0.0); }, refuses("uncertainty"));
}

TEST(Ridge, LeavesBAloneUnlessAsked) {
  const auto usual = fit(two_x, two_y, ridge(1));
  EXPECT_EQ(usual.w, 2.0 / 3);
  EXPECT_EQ(usual.b, 3);
  const auto with_b = fit(two_x, two_y, ridge(1, Intercept::penalised));
  EXPECT_EQ(with_b.w, 5.0 / 3);
  EXPECT_EQ(with_b.b, 1);
  EXPECT_THAT([] { ridge(-1); }, refuses("negative"));
}

auto after(std::size_t steps, const UpdateRule<>& rule) {
  return descend(two_x, two_y, 0.0, 0.0, 0.125, {.steps = steps, .rule = rule});
}

TEST(UpdateRules, TakeTheWorkedSteps) {
  EXPECT_DOUBLE_EQ(after(2, {.momentum = 0.9}).w, 2.00859375);
  EXPECT_DOUBLE_EQ(after(2, {.momentum = 0.9}).b, 1.23515625);
  EXPECT_DOUBLE_EQ(after(1, {.momentum = 0.9, .nesterov = true}).w, 1.54375);
  EXPECT_DOUBLE_EQ(after(1, {.momentum = 0.9, .nesterov = true}).b, 0.95);
  EXPECT_EQ(after(1, {.batch = 1}).w, 0.375);
  EXPECT_THAT([] { after(1, {.momentum = 1}); }, refuses("momentum"));
}

TEST(UpdateRules, WithDecayConvergeToARidge) {
  const auto end = after(10'000, {.momentum = 0.5, .decay = 0.5});
  EXPECT_EQ(end.outcome, Outcome::converged);
  EXPECT_NEAR(end.w, 2.0 / 3, 1e-8);
}

constexpr char readings[] = "x,y,u,sigma\n1,1,1,1\n2,3,2,0.5\n4,2,3,0.5\n";

TEST(Weights, AreReadByTheCompiler) {
  constexpr auto by_weight = read_table<readings, "x", "y", weights_in("u")>();
  constexpr auto by_sigma = read_table<readings, "x", "y", sigma_in("sigma")>();
  EXPECT_EQ(fit(by_weight.x, by_weight.y).w, 1.0 / 53);
  const Column x{1, 2, 4}, y{1, 3, 2}, u{1, 4, 4};
  EXPECT_EQ(fit(by_sigma.x, by_sigma.y).w, fit(x, weighted(y, u)).w);
}

}  // namespace
}  // namespace lsqed
