#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <vector>

#include <lsqed/runtime/forecast.hpp>

namespace lsqed::runtime {
namespace {

TEST(Forecast, ThePathToDrawFollowsTheExactOne) {
  const std::vector<double> x{1, 2, 4, 7}, y{3, -1, 4, 10};
  const Moments data = moments(column(x.data(), x.size()), column(y.data(), y.size()));
  const std::vector<std::uint64_t> steps{0, 1, 2, 7, 40};
  // One rate that creeps, one that zigzags and one that diverges.
  for (const BigRational& alpha : {BigRational(1, 1000), BigRational(1, 10), BigRational(1, 2)}) {
    Forecast forecast(data, {5, -3}, alpha);
    const auto path = forecast.path({steps.begin(), steps.end()}, {1, 0});
    for (std::size_t n = 0; n < steps.size(); ++n) {
      const Position exact = forecast.after(steps[n]);
      const auto cost = as<double>(forecast.minimum().cost + path[n].excess_cost);
      EXPECT_NEAR(cost, exact.cost, 1e-12 * exact.cost);
      for (std::size_t k = 0; k < 2; ++k) {
        EXPECT_NEAR(as<double>(forecast.destination()[k] + path[n].error[1 - k]), exact.theta[k],
                    1e-12 * (1 + std::abs(exact.theta[k])));
      }
    }
  }
}

TEST(Forecast, RoundsTheStepsTakenInRationals) {
  const std::vector<double> x{1, 2, 4, 7}, y{3, -1, 4, 10};
  const Moments data = moments(x, y);
  for (const BigRational& alpha : {BigRational(1, 1000), BigRational(1, 10), BigRational(1, 2)}) {
    Forecast forecast(data, {5, -3}, alpha);
    BigRational w = 5;
    BigRational b = -3;
    for (std::uint64_t steps = 0; steps <= 60; ++steps) {
      const Position position = forecast.after(steps);
      ASSERT_EQ(position.theta[0], as<double>(w)) << steps;
      ASSERT_EQ(position.theta[1], as<double>(b)) << steps;
      BigRational dw = 0;
      BigRational db = 0;
      for (std::size_t i = 0; i < x.size(); ++i) {
        const BigRational error = w * BigRational(x[i]) + b - BigRational(y[i]);
        dw += error * BigRational(x[i]);
        db += error;
      }
      w -= alpha * dw / x.size();
      b -= alpha * db / x.size();
    }
  }
}

}  // namespace
}  // namespace lsqed::runtime
