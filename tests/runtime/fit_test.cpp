// Every route to a fit, against plain rationals, bit for bit.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfenv>
#include <cmath>
#include <functional>
#include <random>
#include <vector>

#include <lsqed/runtime/fit.hpp>

#include "plain_rationals.hpp"
#include "runtime/solve/certified.hpp"
#include "runtime/sources.hpp"

namespace lsqed::runtime {
namespace {

#define EXPECT_BITS(a, b) \
  EXPECT_EQ(std::bit_cast<std::uint64_t>(a), std::bit_cast<std::uint64_t>(b)) << (a) << " " << (b)

struct Problem {
  std::size_t features;
  std::vector<double> cells;  ///< x by rows.
  std::vector<double> targets;

  MatrixView<double> x() const { return row_major(cells.data(), targets.size(), features); }
  MatrixView<double> y() const { return column(targets.data(), targets.size()); }
  double& at(std::size_t i, std::size_t j) { return cells[i * features + j]; }
  Moments moments() const { return runtime::moments(x(), y()); }
};

plain::Answer solve_plainly(const Problem& problem, Intercept intercept) {
  plain::Matrix columns(parameter_count(problem.features, intercept));
  for (std::size_t j = 0; j < columns.size(); ++j)
    for (std::size_t i = 0; i < problem.targets.size(); ++i)
      columns[j].emplace_back(j < problem.features ? problem.x()(i, j) : 1);
  return plain::solve(columns, {problem.targets.begin(), problem.targets.end()});
}

void expect_statistics(const Fit& got, const plain::Answer& want, const Problem& problem,
                       Intercept intercept) {
  const std::size_t m = problem.targets.size();
  EXPECT_BITS(got.cost, plain::nearest(want.squared_residuals / (2 * m)));

  const plain::Row y(problem.targets.begin(), problem.targets.end());
  const mpq_class sum = plain::dot(y, plain::Row(m, intercept == Intercept::fitted ? 1 : 0));
  const mpq_class total = plain::dot(y, y) - sum * sum / m;
  ASSERT_EQ(got.r_squared.has_value(), total != 0);
  if (total != 0) {
    EXPECT_BITS(*got.r_squared, plain::nearest(1 - want.squared_residuals / total));
  }

  ASSERT_EQ(got.residual_sd.has_value(), m > want.rank);
  ASSERT_EQ(got.standard_errors.has_value(), m > want.rank && got.unique);
  if (m == want.rank) return;
  const mpq_class variance = want.squared_residuals / (m - want.rank);
  EXPECT_BITS(*got.residual_sd, plain::nearest(variance, true));
  for (std::size_t k = 0; k < want.theta.size() && got.unique; ++k) {
    EXPECT_BITS(k < problem.features ? got.standard_errors->w[k] : got.standard_errors->b,
                plain::nearest(variance * want.inverse_diagonal[k], true));
  }
}

void expect_right(const Problem& problem, Intercept intercept = Intercept::fitted) {
  const plain::Answer want = solve_plainly(problem, intercept);
  const Moments data = problem.moments();
  const Minimum exact = minimum(data, intercept);
  const Fit got = fit(data, intercept);
  std::fesetround(problem.targets.size() % 2 == 0 ? FE_TONEAREST : FE_UPWARD);
  const Coefficients quick = coefficients(problem.x(), problem.y(), intercept);
  std::fesetround(FE_TONEAREST);

  EXPECT_TRUE(fit(problem.x(), problem.y(), intercept) == got);
  ASSERT_EQ(got.rank, want.rank);
  EXPECT_EQ(got.unique, want.rank == want.theta.size());
  EXPECT_EQ(quick.unique, got.unique);
  EXPECT_EQ(exact.flat.size(), want.theta.size() - want.rank);
  for (std::size_t k = 0; k < want.theta.size(); ++k) {
    EXPECT_EQ(mpq_class(exact.theta[k].numerator().mpz(), exact.theta[k].denominator().mpz()),
              want.theta[k]);
    EXPECT_BITS(k < problem.features ? got.w[k] : got.b, plain::nearest(want.theta[k]));
    EXPECT_BITS(k < problem.features ? quick.w[k] : quick.b, plain::nearest(want.theta[k]));
  }
  expect_statistics(got, want, problem, intercept);
}

class Fits : public testing::Test {
 protected:
  double normal() { return std::normal_distribution{}(random); }
  int between(int low, int high) { return std::uniform_int_distribution{low, high}(random); }

  static Problem filled(std::size_t rows, std::size_t features,
                        const std::function<double()>& value) {
    Problem problem{features, std::vector<double>(rows * features), std::vector<double>(rows)};
    for (double& cell : problem.cells) cell = value();
    for (double& target : problem.targets) target = value();
    return problem;
  }
  Problem gaussian(std::size_t rows, std::size_t features) {
    return filled(rows, features, [&] { return normal(); });
  }
  Problem integers(std::size_t rows, std::size_t features) {
    return filled(rows, features, [&] { return between(-9, 9); });
  }

  /// At sizes on both sides of each change of method.
  void for_each_size(const std::function<Problem(std::size_t rows, std::size_t features)>& make) {
    for (const std::size_t features : {1U, 1U, 1U, 1U, 2U, 3U, 5U, 8U, 13U}) {
      for (const Intercept intercept : {Intercept::fitted, Intercept::none}) {
        SCOPED_TRACE(features);
        expect_right(make(features + static_cast<std::size_t>(between(2, 20)), features),
                     intercept);
      }
    }
  }

  std::mt19937_64 random{3};
};

TEST_F(Fits, Ordinary) {
  for_each_size([&](auto rows, auto features) { return gaussian(rows, features); });
}

TEST_F(Fits, NearlySingular) {
  for_each_size([&](auto rows, auto features) {
    Problem problem = gaussian(rows, features);
    const int gap = between(3, 52);
    for (std::size_t i = 0; i < rows; ++i)
      problem.at(i, 0) = (features == 1 ? 1 : problem.at(i, 1)) + std::ldexp(normal(), -gap);
    return problem;
  });
}

TEST_F(Fits, PerfectWithExactZeros) {
  for_each_size([&](auto rows, auto features) {
    Problem problem = integers(rows, features);
    for (std::size_t i = 0; i < rows; ++i) problem.targets[i] = 2.5 * problem.at(i, 0);
    return problem;
  });
}

TEST_F(Fits, PerfectButForRounding) {
  for_each_size([&](auto rows, auto features) {
    Problem problem = gaussian(rows, features);
    for (std::size_t i = 0; i < rows; ++i) problem.targets[i] = 0.1 * problem.at(i, 0);
    return problem;
  });
}

// Each weight is the mean of two neighbouring doubles, or misses it by far less than any estimate
// can tell.
TEST_F(Fits, TiesAndNearTies) {
  for (const double miss : {0.0, 0x1p-90, -0x1p-130, 0x1p-400}) {
    for_each_size([&](auto, std::size_t features) {
      Problem problem = filled(4 * features, features, [] { return 0; });
      for (std::size_t j = 0; j < features; ++j) {
        const double low = normal();
        const double targets[] = {2 * low, 2 * std::nextafter(low, 9), miss, 0};
        for (std::size_t i = 0; i < 4; ++i) {
          problem.at(4 * j + i, j) = i < 2 ? 1 : -1;
          problem.targets[4 * j + i] = targets[i];
        }
      }
      return problem;
    });
  }
}

TEST_F(Fits, MagnitudesFarApart) {
  const auto wild = [&] { return std::ldexp(normal(), between(-300, 300)); };
  for (const std::size_t features : {1U, 1U, 1U, 2U, 4U, 6U})
    expect_right(filled(12, features, wild));
  for (const int exponent : {-1060, -530, -390, 390, 1000}) {  // Results that overflow or vanish.
    for (const std::size_t features : {1U, 5U}) {
      Problem problem = gaussian(9, features);
      for (double& cell : problem.cells) cell = std::ldexp(cell, -exponent / 2);
      for (double& target : problem.targets) target = std::ldexp(target, exponent);
      expect_right(problem);
    }
  }
}

TEST_F(Fits, Singular) {
  for_each_size([&](auto rows, std::size_t features) {
    Problem problem = integers(rows, features);
    for (std::size_t i = 0; i < rows; ++i) {
      problem.at(i, features / 2) =
          features < 3 ? 0.25 : problem.at(i, 0) / 8 - problem.at(i, features - 1);
      if (features > 5) problem.at(i, 1) = 0;
    }
    return problem;
  });
  for_each_size([&](auto, std::size_t features) { return gaussian(1 + features / 3, features); });
  expect_right(filled(3, 14, [] { return 0; }), Intercept::none);
}

TEST_F(Fits, LinesAtEveryOffset) {
  for (int trial = 0; trial < 1500; ++trial) {
    Problem problem = gaussian(4 + static_cast<std::size_t>(trial % 2), 1);
    for (double& cell : problem.cells) cell += 1 << trial % 21;
    expect_right(problem);
  }
}

TEST_F(Fits, ALineWhoseValuesJumpAfterTheFirstBlock) {
  for (const int jump : {-40, 1, 2, 9, 40, 600}) {
    Problem line = gaussian(1700, 1);
    for (std::size_t i = 1100; i < 1300; ++i) line.at(i, 0) = std::ldexp(line.at(i, 0), jump);
    expect_right(line);
  }
  Problem line = gaussian(1700, 1);
  line.at(1200, 0) = std::nan("");
  EXPECT_THROW(coefficients(line.x(), line.y()), NonFinite);
}

TEST_F(Fits, LongColumnsOnThreads) {
  for (const std::size_t features : {1U, 4U}) {
    const Problem problem = gaussian(40'000, features);
    const Fit want = fit(problem.moments());
    for (const unsigned threads : {1U, 3U}) {
      const auto got = coefficients(problem.x(), problem.y(), Intercept::fitted, {threads});
      EXPECT_TRUE(got.w == want.w && got.b == want.b);
    }
  }
}

TEST_F(Fits, EqualTheHeaderLibrarysOnWideSingularData) {
  Problem problem = integers(40, 24);
  for (std::size_t i = 0; i < 40; ++i) problem.at(i, 20) = 1 - problem.at(i, 3);
  const Moments data = problem.moments();
  EXPECT_TRUE(runtime::fit(data) == lsqed::fit<double>(data));
  EXPECT_TRUE(runtime::fit(data).dependent == (Vector<std::size_t>{3, 20, 24}));
}

TEST_F(Fits, EqualTheHeaderLibrarysWithTooFewRows) {
  Problem problem = integers(9, 24);
  for (std::size_t i = 0; i < 9; ++i) {
    problem.at(i, 2) = problem.at(i, 1);
    for (std::size_t j = 0; j < 24; ++j)  // No flat direction can move column 5.
      if (i == 0 && j != 5) problem.at(i, j) = 0;
  }
  problem.at(0, 5) = 1;
  const Moments data = problem.moments();
  const Fit got = runtime::fit(data, Intercept::none);
  EXPECT_TRUE(got == lsqed::fit<double>(data, Intercept::none));
  EXPECT_EQ(got.dependent.size(), 23U);
}

TEST_F(Fits, ShortFractionsAreGuessedAndChecked) {
  Problem problem = integers(40, 15);
  for (std::size_t i = 0; i < 40; ++i) {
    problem.targets[i] = 7 * problem.at(i, 0) - 5 * problem.at(i, 1);
    problem.at(i, 0) *= 3;
  }
  const auto guessed = solve::certified_fit(problem.moments(), 128);
  EXPECT_TRUE(guessed == lsqed::fit<double>(problem.moments()));

  // Two rows whose residuals cancel, and then two that miss by less than the intervals can show.
  for (const double miss : {0.0, 0x1p-300}) {
    for (std::size_t j = 0; j < 15; ++j)
      for (const std::size_t i : {0U, 1U, 2U}) problem.at(i, j) = 0;
    std::ranges::copy(std::array{1.0, -1.0, miss}, problem.targets.begin());
    EXPECT_EQ(solve::certified_fit(problem.moments(), 128).has_value(), miss == 0);
    expect_right(problem);
  }
}

// Otherwise the tests above would pass on the exact route alone.
TEST_F(Fits, OrdinaryDataNeedsNoExactSolution) {
  const Problem problem = gaussian(200, 30);
  const Moments data = problem.moments();
  EXPECT_TRUE(solve::certified_fit(data, 128) == lsqed::fit<double>(data));

  const Problem line = gaussian(200, 1);
  const auto columns = sources(line.x(), line.y());
  const auto sums = kernel::Estimate::of({columns.data(), columns.size()}, 200, 1);
  if (!sums) GTEST_SKIP() << "this processor has no fused multiply-add";
  EXPECT_TRUE(solve::certified_line(*sums));
}

TEST(KnownTraps, Timestamps) {
  const Problem problem{1, {1.7e9, 1.7e9 + 1, 1.7e9 + 2}, {1, 3, 5}};
  const Fit got = fit(problem.moments());
  EXPECT_EQ(got.w[0], 2);
  EXPECT_EQ(got.b, 1 - 3.4e9);
  EXPECT_BITS(got.cost, 0.0);
  EXPECT_EQ(coefficients(problem.x(), problem.y()).w[0], 2);
}

TEST(KnownTraps, ColumnsThatOtherSolversDropOrSolveAlone) {
  const auto expect = [](const Problem& problem, const Vector<double>& w, double b) {
    const Fit got = fit(problem.moments());
    EXPECT_TRUE(got.w == w && got.b == b && got.unique);
    expect_right(problem);
  };
  expect({2, {1e7, 0, 2e7, 1, 3e7, 1, 4e7, 0}, {2, 8, 9, 5}}, {1e-7, 5}, 1);
  expect({1, {1000, 2000, 3000}, {5, 9, 13}}, {0.004}, 1);
  expect({2, {1, 0, 0, 1, 1, 1, 2, 1}, {3, 4, 6, 8}}, {2, 3}, 1);
  expect({1, {50000, 60000}, {3, 5}}, {0.0002}, -7);
}

TEST(KnownTraps, ConstantFeature) {
  const Problem problem{1, {0.1, 0.1, 0.1}, {1, 2, 4}};
  EXPECT_TRUE(fit(problem.moments()).dependent == (Vector<std::size_t>{0, 1}));
  expect_right(problem);
}

TEST(KnownTraps, BadInputIsRefused) {
  const Problem empty{20, {}, {}}, infinite{1, {1, 2, HUGE_VAL}, {1, 2, 3}};
  EXPECT_THROW(fit(empty.moments()), Error);
  EXPECT_THROW(coefficients(empty.x(), empty.y()), Error);
  EXPECT_THROW(coefficients(infinite.x(), infinite.y()), NonFinite);
}

}  // namespace
}  // namespace lsqed::runtime
