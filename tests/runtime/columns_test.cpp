// The forms in which callers have their data.
#include <gtest/gtest.h>

#include <Eigen/Core>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <span>
#include <vector>

#include <lsqed/runtime/fit.hpp>

namespace {

namespace rt = lsqed::runtime;
using lsqed::BigRational;

TEST(Columns, EveryFormGivesTheSameFit) {
  Eigen::MatrixXd all(6, 4);
  all << 1, 5, 12, 1, 2, 3, 9, 2, 4, 4, 14, 0, 7, 1, 10, 3, 3, 8, 2, 1, 9, 9, 9, 1;
  const Eigen::MatrixXd x = all.topLeftCorner(5, 2);
  const Eigen::VectorXd y = all.col(2).head(5);
  const std::vector<std::vector<double>> rows{{1, 5}, {2, 3}, {4, 4}, {7, 1}, {3, 8}};
  const std::vector<std::array<float, 2>> arrays{{1, 5}, {2, 3}, {4, 4}, {7, 1}, {3, 8}};
  const std::vector<double> targets{12, 9, 14, 10, 2}, second{5, 3, 4, 1, 8};
  const int first[] = {1, 2, 4, 7, 3};
  const rt::Fit want = lsqed::fit(rows, targets);

  EXPECT_TRUE(rt::fit(x, y) == want);
  EXPECT_TRUE(rt::fit(Eigen::Matrix<double, -1, -1, Eigen::RowMajor>(x), y) == want);
  EXPECT_TRUE(rt::fit(all.topLeftCorner(5, 2), all.col(2).head(5)) == want);
  EXPECT_TRUE(rt::fit(Eigen::MatrixXd(x.transpose()).transpose(), targets) == want);
  EXPECT_TRUE(rt::fit(Eigen::MatrixXf(x.cast<float>()), std::span(targets)) == want);
  EXPECT_TRUE(rt::fit(rows, targets) == want);
  EXPECT_TRUE(rt::fit(arrays, targets) == want);
  EXPECT_TRUE(rt::coefficients(rt::side_by_side(first, second), y).w == want.w);

  const std::vector<double> u{1, 2, 0, 3, 1};
  const rt::Fit with_weights = lsqed::fit(rows, lsqed::weighted(targets, u), lsqed::ridge(2));
  EXPECT_TRUE(rt::fit(x, rt::weighted(y, all.col(3).head(5)), lsqed::ridge(2)) == with_weights);
  EXPECT_TRUE(rt::coefficients(x, lsqed::weighted(targets, u), lsqed::ridge(2)).w ==
              with_weights.w);
}

TEST(Columns, ThatDoNotMatchAreRefused) {
  const std::vector<double> two{1, 2}, three{1, 2, 4};
  const std::vector<std::vector<double>> ragged{{1, 2}, {3}}, none;
  EXPECT_THROW(rt::fit(two, three), lsqed::Error);
  EXPECT_THROW(rt::fit(ragged, two), lsqed::Error);
  EXPECT_THROW(rt::fit(none, std::vector<double>{}), lsqed::Error);
  EXPECT_THROW(rt::side_by_side(two, three), lsqed::Error);
  EXPECT_THROW(rt::coefficients(two, rt::weighted(two, three)), lsqed::Error);
  const std::vector<std::int64_t> long_weights{1, (1LL << 53) + 1};
  EXPECT_THROW(rt::fit(two, rt::weighted(two, long_weights)), rt::BadValue);
}

TEST(Columns, NanosecondsSurvive) {
  constexpr std::int64_t start = 1'700'000'000'000'000'001;
  const std::vector<std::int64_t> times{start, start + 1, start + 2};
  const std::vector<double> y{1, 3, 5};
  EXPECT_EQ(rt::coefficients(times, y).w[0], 2);
  EXPECT_EQ(rt::fit(times, y).w[0], 2);
  EXPECT_TRUE(rt::minimum(rt::moments(times, y)).theta[1] == BigRational(1 - 2 * start));
}

TEST(Columns, IntegersOfEveryLengthAreExact) {
  using Limits = std::numeric_limits<std::int64_t>;
  std::mt19937_64 random(6);
  for (const std::size_t features : {1U, 9U}) {
    std::vector rows(700, std::vector<std::int64_t>(features));
    std::vector<std::int64_t> y;
    std::vector<double> u;
    for (auto& row : rows) {
      for (std::size_t j = 0; j < features; ++j)
        row[j] = static_cast<std::int64_t>(random()) >> (3 * j);
      y.push_back(static_cast<std::int64_t>(random()) >> 9);
      u.push_back(static_cast<double>(random() % 7) / 3);
    }
    rows[0][0] = Limits::min();
    rows[1][0] = Limits::max();
    rt::Accumulator one_by_one(features);
    for (std::size_t i = 0; i < y.size(); ++i) one_by_one.add(rows[i], lsqed::Weighted{y[i], u[i]});
    const auto want = lsqed::moments<lsqed::BigInteger>(rows, lsqed::weighted(y, u));
    EXPECT_TRUE(rt::moments(rows, rt::weighted(y, u), {2}) == want);
    EXPECT_TRUE(one_by_one.moments() == want);
    EXPECT_TRUE(rt::fit(rows, y) == fit(lsqed::moments<lsqed::BigInteger>(rows, y)));
  }
}

TEST(Accumulator, ASlidingWindowForgetsExactly) {
  std::mt19937_64 random(7);
  std::normal_distribution normal;
  Eigen::MatrixXd x(60, 2);
  Eigen::VectorXd y(60);
  for (double& cell : x.reshaped()) cell = normal(random);
  for (double& cell : y) cell = normal(random);
  x(3, 0) = 1e300;
  y[4] = 5e-324;
  constexpr int width = 10;
  rt::Accumulator window(2);
  window.add(x.topRows(width), y.head(width));
  for (int i = 0; i + width < 60; ++i) {
    EXPECT_TRUE(window.moments() == rt::moments(x.middleRows(i, width), y.segment(i, width)));
    window.add(x.row(i + width), y[i + width]);
    window.remove({x(i, 0), x(i, 1)}, y[i]);
  }
  window.remove(x.bottomRows(width), y.tail(width));
  EXPECT_TRUE(window.moments() == rt::Moments(2));
}

TEST(Accumulator, RefusesBadRowsAndImpossibleRemovals) {
  rt::Accumulator sums(1);
  EXPECT_THROW(sums.remove(1.0, 2.0), lsqed::Error);
  sums.add(1, 2);
  sums.add(2.0, 3.0F);
  const rt::Moments before = sums.moments();
  const std::vector<double> three{1, 2, 3};
  EXPECT_THROW(sums.add(std::nan(""), 1.0), rt::NonFinite);
  EXPECT_THROW(sums.add(1.0, lsqed::Weighted{1.0, -1.0}), rt::BadValue);
  EXPECT_THROW(sums.add(three, 1.0), lsqed::Error);
  EXPECT_THROW(sums.remove(three, three), lsqed::Error);
  EXPECT_THROW(sums.remove(1.0, lsqed::Weighted{2.0, 0.0}), lsqed::Error);
  EXPECT_TRUE(sums.moments() == before);
  sums.remove(7.0, 2.0);
  EXPECT_THROW(sums.moments(), lsqed::Error);
}

/// The header's templates cannot take this, so a call that compiles has found the library's.
struct NotDeduced : lsqed::Model {
  operator rt::Moments() const { return rt::moments(std::array{1, 2}, std::array{3, 5}); }
};

TEST(UnqualifiedCalls, FindTheRunTimeLibrary) {
  EXPECT_EQ(fit(NotDeduced{}).w[0], 2);
  EXPECT_TRUE(minimum(NotDeduced{}).theta[1] == 1);
}

}  // namespace
