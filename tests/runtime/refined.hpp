// Data for the fits in machine words, and checks of their bounds and answers.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include <lsqed/runtime/fit.hpp>

#include "everywhere.hpp"
#include "runtime/refine/refinement.hpp"
#include "runtime/refine/rounded.hpp"

namespace lsqed::runtime::refine {

struct Problem {
  std::size_t features;
  std::vector<double> cells;  ///< x by columns.
  std::vector<double> y;
  std::vector<double> weights{};

  MatrixView<double> x() const { return column_major(cells.data(), y.size(), features); }
  double& at(std::size_t i, std::size_t j) { return cells[j * y.size() + i]; }

  Response response() const { return weights.empty() ? Response(y) : Response(y, weights); }
  Moments sums() const { return moments(x(), response()); }
  FitInput rows(const Model& model) const {
    return {x(), response(), model, {static_cast<unsigned>(1 + y.size() % 3)}};
  }
};

inline const std::vector<Model>& models() {
  static const std::vector<Model> all{ordinary, Intercept::none, ridge(Rational(1, 3)),
                                      ridge(250, Intercept::penalised)};
  return all;
}

inline testing::AssertionResult holds(const Bounded& figure, double unit,
                                      const BigRational& truth) {
  if (!std::isfinite(figure.radius)) return testing::AssertionSuccess();
  const BigRational centre = BigRational(figure.value.high) + BigRational(figure.value.low);
  const BigRational error = magnitude(truth / BigRational(unit) - centre);
  if (error <= BigRational(figure.radius)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << as<double>(error) << " is over " << figure.radius;
}

inline void expect_true_bounds(const Refinement& got,
                               const NormalEquations<dynamic, BigInteger>& want) {
  const std::size_t y = want.sums().target();
  const double unit = square(got.y_unit());
  for (std::size_t k = 0; k < got.size(); ++k) {
    EXPECT_TRUE(holds(got.parameter(k), got.unit(k), want.coefficient(k, y))) << k;
    const BigRational per_y(got.unit(k) / got.y_unit());
    EXPECT_TRUE(holds(got.inverse_diagonal(k), 1, want.inverse_diagonal(k) / square(per_y))) << k;
  }
  const BigRational squares =
      BigRational(want.cost()) * 2 * BigRational(want.quadratic().total_weight());
  const BigRational residuals = want.squared_residuals();
  EXPECT_TRUE(holds(got.penalised_squares(), unit, squares));
  EXPECT_TRUE(holds(got.penalty(), unit, squares - residuals));
  if (residuals.sign() == 0) return;
  EXPECT_TRUE(holds(got.total_squares(), unit, residuals / (1 - BigRational(*want.r_squared()))));
}

/// Checks each stage of each kind, and returns how many kinds were possible.
inline int check_bounds(const Problem& problem, const Model& model) {
  const NormalEquations<dynamic, BigInteger> want({problem.sums(), model});
  const FitInput rows = problem.rows(model);
  const kernel::PanelLoops& loops = *kernel::best_panel_loops();
  EXPECT_TRUE(holds(total_weight(loops, rows).value().sum, 1, want.quadratic().total_weight()));
  int possible = 0;
  for (const Gram kind : {Gram::plain, Gram::long_sums}) {
    Refinement got(loops, rows, model, kind);
    if (!got.is_possible()) continue;
    EXPECT_TRUE(want.unique());
    ++possible;
    if (kind == Gram::long_sums) {
      got.improve_from_sums();
      expect_true_bounds(got, want);
    }
    for (const auto pass :
         {Residuals::two_doubles, Residuals::three_doubles, Residuals::three_doubles}) {
      got.improve_from_rows(pass);
      expect_true_bounds(got, want);
    }
  }
  return possible;
}

/// The signs of zeros too.
bool same_bits(const auto& a, const auto& b) {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  return bits(a.b) == bits(b.b) && std::ranges::equal(a.w, b.w, {}, bits, bits);
}

inline void expect_exact_answers(const Columns& x, const Response& y, const Model& model) {
  const Fit want = fit(moments(x, y), model);
  kernel::everywhere([&] { return fit(x, y, model); },
                     [&](const Fit& got) { EXPECT_TRUE(got == want && same_bits(got, want)); });
  kernel::everywhere([&] { return coefficients(x, y, model); },
                     [&](const Coefficients& got) {
                       EXPECT_TRUE(same_bits(got, want) && got.unique == want.unique);
                     });
}

inline void expect_exact_answers(const Problem& problem, const Model& model) {
  expect_exact_answers(problem.x(), problem.response(), model);
}

/// Without the exact path, from which all other answers could have come.
inline void expect_settled(const Columns& x, const Response& y, const Model& model = ordinary) {
  const Fit want = fit(moments(x, y), model);
  const FitInput rows(x, y, model, {});
  const auto got = refine::coefficients(rows, model);
  EXPECT_TRUE(got && same_bits(*got, want)) << x.columns();
  EXPECT_TRUE(refine::fit(rows, model) == want) << x.columns();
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

  /// Weights that span 2^±spread. Every seventh is zero.
  Problem with_weights(Problem problem, int spread) {
    for (std::size_t i = 0; i < problem.y.size(); ++i)
      problem.weights.push_back(
          i % 7 == 6 ? 0 : std::ldexp(1 + std::abs(normal()), between(-spread, spread)));
    return problem;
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
    const auto exact = [&] { return minimum(problem.sums(), model).theta[k]; };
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

inline constexpr int every_case = 84;

}  // namespace lsqed::runtime::refine
