// Fits in machine words, against the exact path.
#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "refined.hpp"

namespace lsqed::runtime::refine {
namespace {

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

TEST_F(Refined, SettlesPerfectFits) {
  for (const std::size_t features : {1U, 3U, 12U, 40U}) {
    for (const std::size_t rows : {features + 1, std::size_t{700}}) {
      Problem doubled = gaussian(rows, features);
      for (std::size_t i = 0; i < rows; ++i) doubled.y[i] = -2 * doubled.at(i, 0);
      expect_settled(doubled.x(), doubled.y);
      expect_exact_answers(doubled, Intercept::none);
      expect_exact_answers(doubled, ridge(0x1p-200));
    }
    for (const double offset : {0.0, 1.7e9}) {
      const Problem whole =
          with_weights(drawn(700, features, [&] { return offset + between(-999, 999); }, 0), 4);
      expect_settled(whole.x(), whole.y);
      expect_settled(whole.x(), whole.response());
      expect_exact_answers(whole, ordinary);
    }
  }
}

// In each, the prediction for one row rounds to its y, or would if subnormals were flushed.
TEST_F(Refined, OneRowSpoilsAPerfectFit) {
  struct Row {
    double first, second, y;
  };
  constexpr double tiny = std::numeric_limits<double>::denorm_min();
  for (const Row row : {Row{1, 0x1p-200, 0.75}, Row{0x1p-200, 1, 1}, Row{0.1, 0, 0.75 * 0.1},
                        Row{tiny, 0, tiny}, Row{0, 0x1p-1040, 0}, Row{0, 0, 0x1p-1040}}) {
    for (const std::size_t place : {0U, 298U, 299U}) {
      Problem problem = drawn(300, 5, [&] { return between(-99, 99); });
      for (std::size_t i = 0; i < 300; ++i)
        problem.y[i] = 0.75 * problem.at(i, 0) + problem.at(i, 1);
      const auto is_perfect = [&] {
        return fits_every_row(*kernel::best_panel_loops(), problem.rows(ordinary),
                              {0.75, 1, 0, 0, 0}, 0);
      };
      EXPECT_TRUE(is_perfect());
      problem.at(place, 0) = row.first;
      problem.at(place, 1) = row.second;
      problem.y[place] = row.y;
      EXPECT_FALSE(is_perfect());
      expect_exact_answers(problem, ordinary);
    }
  }
}

// The intercept and the idle weights are of the size of the rounding errors in y.
TEST_F(Refined, SettlesFitsWithNoNoiseButRounding) {
  const auto noiseless = [&](std::size_t m, std::size_t n) {
    Problem problem = gaussian(m, n);
    for (std::size_t i = 0; i < m; ++i)
      problem.y[i] = 0.1 * problem.at(i, 0) + 0.7 * problem.at(i, n / 2);
    return problem;
  };
  for (const std::size_t features : {1U, 3U, 12U, 40U}) {
    const Problem problem = with_weights(noiseless(1000, features), 2);
    expect_settled(problem.x(), problem.y);
    expect_settled(problem.x(), problem.response());
  }
  check_each_size([&](auto m, auto n) { return with_weights(noiseless(m, n), 2); });
}

TEST_F(Refined, Weights) {
  EXPECT_EQ(check_each_size([&](auto m, auto n) { return with_weights(gaussian(m, n), 2); }),
            every_case);
  EXPECT_GT(check_each_size([&](auto m, auto n) { return with_weights(gaussian(m, n), 60); }),
            every_case / 2);
  const auto time = [&] { return 1.7e9 + 1e3 * normal(); };
  check_each_size([&](auto m, auto n) { return with_weights(drawn(m, n, time), 10); });
  // Equal terms round the same way each time, and these weights leave the most to the sums.
  check_each_size([&](std::size_t m, std::size_t n) {
    Problem problem = drawn(m, n, [&] { return between(0, 3) == 0 ? 0.1 : 0.7; }, 1e-9);
    problem.weights.assign(m, 3.9);
    return problem;
  });
}

TEST_F(Refined, WeightsOfExtremeSizeOnRowsThatMakeUpForThem) {
  for (const int size : {-1074, -1030, -1022, -700, 399, 401, 1020}) {
    for (const std::size_t features : {2U, 5U}) {
      Problem problem = with_weights(gaussian(40, features), 1);
      problem.weights[2] = std::ldexp(1, size);
      problem.at(2, 0) = std::ldexp(1.3, -size / 2);
      expect_exact_answers(problem, Intercept::none);
      expect_exact_answers(problem, ordinary);
      for (double& weight : problem.weights) weight = std::ldexp(between(1, 3), size);
      expect_exact_answers(problem, ordinary);
    }
  }
}

TEST_F(Refined, BadWeightsAndBadValuesOfNoWeightAreNamed) {
  for (const std::size_t features : {1U, 6U}) {
    Problem problem = with_weights(gaussian(300, features), 1);
    for (const double bad : {std::numeric_limits<double>::quiet_NaN(), HUGE_VAL, -1.0, -1e-320}) {
      problem.weights[299] = bad;
      EXPECT_THROW(coefficients(problem.x(), problem.response()), BadValue);
      EXPECT_THROW(fit(problem.x(), problem.response()), BadValue);
    }
    problem.weights[299] = 0;
    problem.at(299, 0) = HUGE_VAL;
    EXPECT_THROW(coefficients(problem.x(), problem.response()), NonFinite);
    EXPECT_THROW(fit(problem.x(), problem.response()), NonFinite);
  }
}

TEST_F(Refined, LongIntegers) {
  constexpr std::int64_t now = 1'700'000'000'123'456'789, second = 1'000'000'000;
  const auto times = [&](std::int64_t start, std::int64_t unit, std::int64_t count) {
    std::vector<std::int64_t> all(300);
    for (auto& time : all)
      time = start + unit * std::uniform_int_distribution<std::int64_t>(0, count)(random);
    return all;
  };
  for (const std::size_t others : {0U, 6U}) {
    const Problem rest = gaussian(300, others);
    const auto day = times(now, 1, 86'400 * second);
    expect_settled(side_by_side(day, rest.x()), rest.y);
    expect_settled(side_by_side(day, rest.x()), times(-now, 1, second));
    expect_settled(side_by_side(times(now / second * second, second, 100'000'000), rest.x()),
                   rest.y);

    constexpr auto least = std::numeric_limits<std::int64_t>::min();
    constexpr auto most = std::numeric_limits<std::int64_t>::max();
    for (auto column : {day, times(now, 1, now / 10), times(least, 1, 99), times(most, -1, 9999)}) {
      for (const Model& model : models())
        expect_exact_answers(side_by_side(column, rest.x()), rest.y, model);
      column[1] = column[0] > 0 ? least : most;
      expect_exact_answers(side_by_side(column, rest.x()), rest.y, ordinary);
    }
  }
}

TEST_F(Refined, ValuesThatUnderflowOrOverflow) {
  for (const int x_size : {-1060, -520, -356, -352, 0, 345, 350, 1000}) {
    for (const int y_size : {-1060, -352, 0, 343, 1000}) {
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
      if (depth % 4 == 0) problem = with_weights(problem, 3);
      const Model& model = models()[static_cast<std::size_t>(between(0, 3))];
      const std::size_t k = random() % parameter_count(features, model.intercept());
      bring_near_tie(problem, model, k, std::ldexp(between(0, 1) - 0.5, -depth));
      expect_exact_answers(problem, model);
      ++(refine::coefficients(problem.rows(model), model) ? settled : left);
    }
  }
  EXPECT_GT(settled, 15);
  EXPECT_GT(left, 90);
}

TEST_F(Refined, SettlesEveryCommonKindOfData) {
  const std::function<double()> kinds[] = {
      [&] { return normal(); }, [&] { return std::exp(3 * normal()); },
      [&] { return 1.7e9 + 1e3 * normal(); }, [&] { return between(0, 1); }};
  for (const auto& kind : kinds) {
    for (const std::size_t features : {1U, 3U, 12U, 40U}) {
      const Problem problem = with_weights(drawn(1000, features, kind), 8);
      for (const Model& model : {ordinary, ridge(0.5)}) {
        expect_settled(problem.x(), problem.y, model);
        expect_settled(problem.x(), problem.response(), model);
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
