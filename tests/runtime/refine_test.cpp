// Fits in machine words, against the exact path.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <limits>
#include <random>
#include <vector>

#include <lsqed/runtime/fit.hpp>

#include "everywhere.hpp"
#include "runtime/refine/refinement.hpp"
#include "runtime/refine/rounded.hpp"
#include "runtime/sources.hpp"

namespace lsqed::runtime::refine {
namespace {

struct Problem {
  std::size_t features;
  std::vector<double> cells;  ///< x by columns.
  std::vector<double> y;

  MatrixView<double> x() const { return column_major(cells.data(), y.size(), features); }
  double& at(std::size_t i, std::size_t j) { return cells[j * y.size() + i]; }

  auto with_rows(const Model& model, auto use) const {
    const Sources all = sources(x(), y);
    return use(Rows({all.data(), all.size()}, y.size(), model, 1 + y.size() % 3));
  }
};

const std::vector<Model>& models() {
  static const std::vector<Model> all{ordinary, Intercept::none, ridge(Rational(1, 3)),
                                      ridge(250, Intercept::penalised)};
  return all;
}

testing::AssertionResult holds(const Bounded& figure, double unit, const BigRational& truth) {
  if (!std::isfinite(figure.radius)) return testing::AssertionSuccess();
  const BigRational centre = BigRational(figure.value.high) + BigRational(figure.value.low);
  const BigRational error = magnitude(truth / BigRational(unit) - centre);
  if (error <= BigRational(figure.radius)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << as<double>(error) << " is over " << figure.radius;
}

void expect_true_bounds(const Refinement& got, const NormalEquations<dynamic, BigInteger>& want) {
  const std::size_t y = want.sums().target();
  const double unit = square(got.y_unit());
  for (std::size_t k = 0; k < got.size(); ++k) {
    EXPECT_TRUE(holds(got.parameter(k), got.unit(k), want.coefficient(k, y))) << k;
    const BigRational per_y(got.unit(k) / got.y_unit());
    EXPECT_TRUE(holds(got.inverse_diagonal(k), 1, want.inverse_diagonal(k) / square(per_y))) << k;
  }
  const BigRational squares = BigRational(want.cost()) * 2 * want.sums().rows();
  const BigRational residuals = want.squared_residuals();
  EXPECT_TRUE(holds(got.penalised_squares(), unit, squares));
  EXPECT_TRUE(holds(got.penalty(), unit, squares - residuals));
  if (residuals.sign() == 0) return;
  EXPECT_TRUE(holds(got.total_squares(), unit, residuals / (1 - BigRational(*want.r_squared()))));
}

/// Checks each stage of each kind, and returns how many kinds were possible.
int check_bounds(const Problem& problem, const Model& model) {
  const NormalEquations<dynamic, BigInteger> want({moments(problem.x(), problem.y), model});
  return problem.with_rows(model, [&](const Rows& rows) {
    int possible = 0;
    for (const Gram kind : {Gram::plain, Gram::long_sums}) {
      Refinement got(*kernel::best_panel_loops(), rows, model, kind);
      if (!got.is_possible()) continue;
      EXPECT_TRUE(want.unique());
      ++possible;
      if (kind == Gram::long_sums) {
        got.improve_from_sums();
        expect_true_bounds(got, want);
      }
      for (int pass = 0; pass < 2; ++pass) {
        got.improve_from_rows();
        expect_true_bounds(got, want);
      }
    }
    return possible;
  });
}

void expect_exact_answers(const Problem& problem, const Model& model) {
  const Fit want = fit(moments(problem.x(), problem.y), model);
  kernel::everywhere([&] { return fit(problem.x(), problem.y, model); },
                     [&](const Fit& got) { EXPECT_TRUE(got == want); });
  kernel::everywhere([&] { return coefficients(problem.x(), problem.y, model); },
                     [&](const Coefficients& got) {
                       EXPECT_TRUE(got.w == want.w && got.b == want.b && got.unique == want.unique);
                     });
}

class Refined : public testing::Test {
 protected:
  void SetUp() override {
    if (kernel::best_panel_loops() == nullptr) GTEST_SKIP() << "no fused multiply-add";
  }

  double normal() { return std::normal_distribution{}(random); }
  int between(int low, int high) { return std::uniform_int_distribution{low, high}(random); }

  /// y = Σ x / 2 + 3 + noise.
  Problem drawn(std::size_t rows, std::size_t features, const std::function<double()>& value,
                double noise = 1) {
    Problem problem{features, std::vector<double>(rows * features), std::vector<double>(rows, 3)};
    for (std::size_t i = 0; i < rows; ++i) {
      for (std::size_t j = 0; j < features; ++j) {
        problem.at(i, j) = value();
        problem.y[i] += problem.at(i, j) / 2;
      }
      problem.y[i] += noise * normal();
    }
    return problem;
  }
  Problem gaussian(std::size_t rows, std::size_t features, double noise = 1) {
    return drawn(rows, features, [&] { return normal(); }, noise);
  }

  /// Checks the bounds and the answers, around each size at which a loop changes.
  static int check_each_size(const std::function<Problem(std::size_t, std::size_t)>& make) {
    int possible = 0;
    std::size_t turn = 0;
    for (const std::size_t features : {1U, 2U, 4U, 5U, 16U}) {
      for (const std::size_t rows : {19U, 48U, 257U, 512U, 800U}) {
        if (features == 16 && rows != 257) continue;
        SCOPED_TRACE(testing::Message() << rows << " by " << features);
        const Problem problem = make(rows, features);
        for (const Model* model : {&ordinary, &models()[1 + ++turn % 3]}) {
          possible += check_bounds(problem, *model);
          expect_exact_answers(problem, *model);
        }
      }
    }
    return possible;
  }

  /// Moves parameter k to `miss` units in its last place from a tie, by changing two of the y.
  static void bring_near_tie(Problem& problem, const Model& model, std::size_t k, double miss) {
    const auto exact = [&] { return minimum(moments(problem.x(), problem.y), model).theta[k]; };
    problem.y[0] = 0;
    problem.y[1] = 0;
    const auto low = as<double>(exact());
    const BigRational spacing(std::nextafter(low, HUGE_VAL) - low);
    const BigRational target = BigRational(low) + spacing / 2 + spacing * BigRational(miss);
    for (const std::size_t row : {0U, 1U}) {
      const BigRational at_zero = exact();
      problem.y[row] = 1;
      problem.y[row] = as<double>((target - at_zero) / (exact() - at_zero));
    }
  }

  std::mt19937_64 random{5};
};

constexpr int every_case = 84;

TEST_F(Refined, Ordinary) {
  EXPECT_EQ(check_each_size([&](auto m, auto n) { return gaussian(m, n); }), every_case);
}

TEST_F(Refined, HeavyTails) {
  const auto lognormal = [&] { return std::exp(4 * normal()); };
  EXPECT_EQ(check_each_size([&](auto m, auto n) { return drawn(m, n, lognormal); }), every_case);
}

TEST_F(Refined, Timestamps) {
  const auto time = [&] { return 1.7e9 + 1e3 * normal(); };
  EXPECT_GT(check_each_size([&](auto m, auto n) { return drawn(m, n, time); }), every_case / 2);
}

TEST_F(Refined, TimestampsWithOneThatCannotBeShiftedExactly) {
  check_each_size([&](std::size_t m, std::size_t n) {
    Problem problem = drawn(m, n, [&] { return 1.7e9 + 1e7 * normal(); });
    problem.at(1, 0) = 0.1;
    problem.y[3] = -1e9 / 3;
    return problem;
  });
}

TEST_F(Refined, IllConditionedUpToSingular) {
  for (int round = 0; round < 3; ++round) {
    const int possible = check_each_size([&](std::size_t m, std::size_t n) {
      Problem problem = gaussian(m, n, std::ldexp(1, -between(0, 30)));
      const int gap = between(4, 32);
      for (std::size_t i = 0; i < m; ++i)
        problem.at(i, 0) = problem.at(i, n - 1) + std::ldexp(normal(), -gap);
      return problem;
    });
    EXPECT_GT(possible, every_case / 2);
    EXPECT_LT(possible, every_case);
  }
}

// The solution is next to zero, so that the error of the gradient's own sums is all that is left.
TEST_F(Refined, NothingLeftToFit) {
  for (int gap = 8; gap <= 18; ++gap) {
    Problem problem = gaussian(500, 2);
    for (std::size_t i = 0; i < 250; ++i) {
      problem.at(i, 0) = problem.at(i, 1) + std::ldexp(normal(), -gap);
      for (const std::size_t j : {0U, 1U}) problem.at(499 - i, j) = problem.at(i, j);
      problem.y[499 - i] = -problem.y[i];
    }
    EXPECT_EQ(check_bounds(problem, ordinary), 2);
  }
}

// Equal terms round the same way each time, so that their errors add up.
TEST_F(Refined, FewDistinctValues) {
  check_each_size([&](auto m, auto n) {
    return drawn(m, n, [&] { return between(0, 3) == 0 ? 0.1 : 0.7; }, 1e-9);
  });
}

TEST_F(Refined, ExactAndAlmostExactFits) {
  check_each_size([&](auto m, auto n) { return gaussian(m, n, 0); });
  for (const double slope : {2.0, 0.1}) {
    check_each_size([&](std::size_t m, std::size_t n) {
      Problem problem = gaussian(m, n);
      for (std::size_t i = 0; i < m; ++i) problem.y[i] = slope * problem.at(i, 0);
      return problem;
    });
  }
}

TEST_F(Refined, ValuesThatUnderflowOrOverflow) {
  for (const int x_size : {-1060, -520, -402, -398, 0, 396, 400, 1000}) {
    for (const int y_size : {-1060, -398, 0, 394, 1000}) {
      for (const std::size_t features : {2U, 5U}) {
        Problem problem = gaussian(300, features);
        for (double& cell : problem.cells) cell = std::ldexp(cell, x_size);
        for (double& y : problem.y) y = std::ldexp(y, y_size);
        for (std::size_t i = 256; i < 300; ++i)  // A whole panel whose squares vanish.
          problem.at(i, 0) = std::ldexp(normal(), -between(520, 1074));
        for (const Model& model : {ordinary, ridge(std::ldexp(1, x_size))}) {
          check_bounds(problem, model);
          expect_exact_answers(problem, model);
        }
      }
    }
  }
}

TEST_F(Refined, ValuesThatAreNotFiniteAreNamed) {
  for (const double bad : {std::numeric_limits<double>::quiet_NaN(), HUGE_VAL, -HUGE_VAL}) {
    for (const std::size_t place : {0U, 299U, 700U, 1799U}) {
      Problem problem = drawn(300, 6, [&] { return 100 + normal(); });
      problem.cells[place] = bad;
      EXPECT_THROW(coefficients(problem.x(), problem.y), NonFinite);
      EXPECT_THROW(fit(problem.x(), problem.y, ridge(1)), NonFinite);
    }
  }
}

// The closest of these are beyond double-double, so that rounding its value alone goes wrong.
TEST_F(Refined, NearTies) {
  int settled = 0, left = 0;
  for (int depth = 4; depth <= 100; depth += 2) {
    for (const std::size_t features : {1U, 3U, 6U}) {
      const double offset = depth % 3 == 0 ? 1000 : 0;
      Problem problem = drawn(60, features, [&] { return offset + normal(); });
      const Model& model = models()[static_cast<std::size_t>(between(0, 3))];
      const std::size_t k = random() % parameter_count(features, model.intercept());
      bring_near_tie(problem, model, k, std::ldexp(between(0, 1) - 0.5, -depth));
      expect_exact_answers(problem, model);
      const bool quick = problem.with_rows(
          model, [&](const Rows& rows) { return refine::coefficients(rows, model).has_value(); });
      ++(quick ? settled : left);
    }
  }
  EXPECT_GT(settled, 15);
  EXPECT_GT(left, 90);
}

// Otherwise the answers above could all have come from the exact path.
TEST_F(Refined, SettlesEveryCommonKindOfData) {
  const std::function<double()> kinds[] = {
      [&] { return normal(); }, [&] { return std::exp(3 * normal()); },
      [&] { return 1.7e9 + 1e3 * normal(); }, [&] { return between(0, 1); }};
  for (const auto& kind : kinds) {
    for (const std::size_t features : {1U, 3U, 12U, 40U}) {
      const Problem problem = drawn(1000, features, kind);
      for (const Model& model : {ordinary, ridge(0.5)}) {
        const Fit want = fit(moments(problem.x(), problem.y), model);
        problem.with_rows(model, [&](const Rows& rows) {
          const auto got = refine::coefficients(rows, model);
          EXPECT_TRUE(got && got->w == want.w && got->b == want.b) << features;
          EXPECT_TRUE(refine::fit(rows, model) == want) << features;
        });
      }
    }
  }
}

TEST_F(Refined, ArithmeticKeepsTheTruthWithinItsRadius) {
  const auto draw = [&] {
    const double radius = between(0, 1) * std::ldexp(1, -between(3, 110));
    const Bounded number{two_sum(1 + std::abs(normal()), std::ldexp(normal(), -53)), radius};
    const BigRational centre = BigRational(number.value.high) + BigRational(number.value.low);
    return std::pair{number, centre + BigRational(radius) * (2 * between(0, 1) - 1)};
  };
  for (int trial = 0; trial < 2000; ++trial) {
    const auto [a, true_a] = draw();
    const auto [b, true_b] = draw();
    EXPECT_TRUE(holds(a + b, 1, true_a + true_b));
    EXPECT_TRUE(holds(a - b, 1, true_a - true_b));
    EXPECT_TRUE(holds(a * b, 1, true_a * true_b));
    EXPECT_TRUE(holds(a / b, 1, true_a / true_b));
    EXPECT_TRUE(holds(sqrt(a * a), 1, true_a));
  }
  EXPECT_EQ(nearest({{1, 0x1p-54}, 0x1p-55}, 4), 4);
  EXPECT_FALSE(nearest({{1, -0x1p-55}, 0x1p-55}, 4));  // Doubles are closer below a power of two.
  EXPECT_FALSE(nearest({{1, 0x1p-53}, 0}, 1));
  EXPECT_FALSE(nearest({}, 1));
}

}  // namespace
}  // namespace lsqed::runtime::refine
